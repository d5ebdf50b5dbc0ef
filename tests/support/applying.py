"""Applies an edit of kernel.cl as the editor does, and tells which blocks it has touched."""

import json
from xml.etree import ElementTree

from support.server import shared_server


def code_of(project):
    """The reply of /api/generate."""
    return shared_server().json("POST", "/api/generate", project)


def apply_source(project, source):
    request = json.dumps({"source": source, "project": project})
    return shared_server().json("POST", "/api/import", request)


def apply_changes(project, *changes):
    """Each change is a piece of kernel.cl, and the text that replaces its last occurrence."""
    source = code_of(project)["kernel"]
    for old, new in changes:
        assert old in source, source
        source = new.join(source.rsplit(old, 1))
    return apply_source(project, source)


def tree_of(xml):
    root = ElementTree.fromstring(xml)
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    return root


def blocks_by_id(xml):
    """For each block: all that its own element says, and the socket that its stack is in."""
    found = {}
    waiting = [(block, None) for block in tree_of(xml)]
    while waiting:
        block, place = waiting.pop()
        own = []
        for part in block:
            if part.tag in ("value", "statement", "next"):
                inner = place if part.tag == "next" else (block.get("id"), part.get("name"))
                waiting += [(each, inner) for each in part]
            else:
                own.append((part.tag, sorted(part.attrib.items()), part.text or ""))
        assert block.get("id") not in found
        found[block.get("id")] = (block.tag, block.attrib, sorted(own), place)
    return found


def touched(before, after):
    """The ids of the blocks that are gone or differ."""
    old, new = blocks_by_id(before), blocks_by_id(after)
    return {key for key in old if old[key] != new.get(key)}


def order_of(xml, ids):
    """These blocks' ids, as a reader meets them from top to bottom."""
    order = []
    waiting = list(reversed(tree_of(xml)))
    while waiting:
        block = waiting.pop()
        order.append(block.get("id"))
        parts = sorted(block, key=lambda part: (part.tag == "next", part.get("name", "")))
        inner = [each for part in parts for each in sorted(part, key=lambda each: each.tag)]
        waiting += reversed([each for each in inner if each.tag in ("block", "shadow")])
    return [key for key in order if key in ids]
