"""docs/blocks.md is written from the catalogue. Accept a change with UPDATE_GOLDEN=1."""

import json
import os
import re

from support.product import ROOT, blockcl

HEADING = """# Block reference

This page is generated from the catalogue in blocks/. Capitals are a block's fields and sockets.
"""


def appearance(entry):
    rows = []
    while f"message{len(rows)}" in entry:
        names = [part.get("name", "") for part in entry.get(f"args{len(rows)}", [])]
        rows.append(
            re.sub(r"%(\d+)", lambda hole: names[int(hole[1]) - 1], entry[f"message{len(rows)}"])
        )
    if "repeat" in entry:
        rows.append(entry["repeat"]["socket"] + "0 …")
    return " ".join(" ".join(rows).split())


def signature_text(overload):
    text = f"`{overload['signature']}`"
    if "types" in overload:
        text += " of " + ", ".join(overload["types"])
    if overload.get("lanes", [1]) != [1]:
        text += ", lanes " + ", ".join(map(str, overload["lanes"]))
    elif "lanes" in overload:
        text += ", no vectors"
    return text


def function_row(function):
    overloads = function.get("overloads", [function])
    sides = " and ".join(side for side in ("host", "device") if side in overloads[0])
    signatures = "; ".join(dict.fromkeys(map(signature_text, overloads)))
    return [f"`{function['name']}`", signatures, sides, function["help"]]


def table(titles, rows):
    lines = [titles, ["---"] * len(titles), *rows]
    return "".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines
    )


def test_the_block_reference_is_current():
    catalogue = json.loads(blockcl("blocks", "--json").stdout)
    words = [[f"`{word}`", meaning] for word, meaning in catalogue["words"].items()]
    parts = [HEADING, table(["In a signature", "Stands for"], words)]
    for category in catalogue["categories"]:
        rows = [
            [f"`{entry['type']}`", appearance(entry), entry["tooltip"]]
            for entry in category["blocks"]
        ]
        parts += [f"## {category['name']}\n", table(["Type", "Reads", "Does"], rows)]
        if "functions" in category:
            parts.append(
                table(
                    ["Function", "Signature", "Runs on", "Gives"],
                    map(function_row, category["functions"]),
                )
            )
    page = ROOT / "docs" / "blocks.md"
    if os.environ.get("UPDATE_GOLDEN"):
        page.write_text("\n".join(parts))
    assert page.read_text() == "\n".join(parts)
