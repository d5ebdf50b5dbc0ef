"""The catalogue, as the binary under test has it."""

import functools
import json

from support.product import blockcl


@functools.cache
def categories():
    return json.loads(blockcl("blocks", "--json").stdout)["categories"]


def entries():
    return {entry["type"]: entry for category in categories() for entry in category["blocks"]}


def functions():
    return {
        item["name"]: item for category in categories() for item in category.get("functions", [])
    }


def parts(entry):
    return [part for key, row in entry.items() if key.startswith("args") for part in row]


def functions_called(entry, fields):
    """The built-in functions that a block with these fields stands for."""
    fields = {
        **{part["name"]: part["options"][0][1] for part in parts(entry) if "options" in part},
        **fields,
    }

    def called(meaning):
        if "cases" in meaning:
            return called(
                meaning["cases"].get(fields.get(meaning["field"]))
                or meaning["cases"].get("otherwise", {})
            )
        name = meaning.get("function", "")
        inner = [
            called(operand) for operand in meaning.get("operands", []) if isinstance(operand, dict)
        ]
        return {fields[name[1:]] if name.startswith("$") else name}.union(*inner) - {""}

    return called(entry["meaning"])
