#!/usr/bin/env python3
"""Joins the files of blocks/ into the catalogue that the binary holds.

Usage: link-catalogue.py OUTPUT DEPFILE

The output has one entry a line, so that a compile need parse only those that its project uses. A
line is a kind, a name and JSON, with tabs between them. The kinds are `block`, `function`,
`reserved` for a name that a function takes in OpenCL C, and last `whole`, for the catalogue as the
editor gets it.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

FOLDER = Path(__file__).resolve().parents[1] / "blocks"

Key = TypeVar("Key")
Entry = dict[str, Any]


def unique(pairs: list[tuple[Key, Any]]) -> dict[Key, Any]:
    names = [name for name, _ in pairs]
    if len(set(names)) < len(names):
        sys.exit(f"blocks/: {max(names, key=names.count)} is there twice")
    return dict(pairs)


def read(name: str) -> Any:
    return json.loads((FOLDER / f"{name}.json").read_bytes(), object_pairs_hook=unique)


def expand_options(block: Entry, functions: list[Entry], shared: Entry) -> None:
    """A dropdown may name a shared list of options, or a group of the category's functions."""
    for part in (part for key in block if key.startswith("args") for part in block[key]):
        name = part.get("options")
        if isinstance(name, str):
            group = [each for each in functions if each.get("group") == name]
            own = [[each.get("label", each["name"]), each["name"]] for each in group]
            part["options"] = shared.get(name, []) + own
            if not part["options"]:
                sys.exit(f"blocks/: there are no options named {name}")


def entries() -> Iterator[tuple[tuple[str, str], Any]]:
    index = read("index")
    categories = [read(name) for name in index["categories"]]
    spellings: set[str] = set()
    for category in categories:
        functions = category.get("functions", [])
        for function in functions:
            spellings |= {each.get("device") for each in function.get("overloads", [function])}
            yield ("function", function["name"]), function
        for block in category["blocks"]:
            expand_options(block, functions, index["options"])
            yield ("block", block["type"]), block
    for name in sorted({re.split("[({]", spelling)[0] for spelling in spellings if spelling}):
        yield ("reserved", name), None
    yield ("whole", ""), {"categories": categories, "words": index["words"]}


def main(output: str, depfile: str) -> None:
    lines = [
        f"{kind}\t{name}\t{json.dumps(value, ensure_ascii=False, separators=(',', ':'))}\n"
        for (kind, name), value in unique(list(entries())).items()
    ]
    Path(output).write_text("".join(lines), "utf-8")
    sources = [str(path).replace(" ", "\\ ") for path in FOLDER.glob("*.json")]
    Path(depfile).write_text(f"{output}: {' '.join(sources)}\n", "utf-8")


main(*sys.argv[1:])
