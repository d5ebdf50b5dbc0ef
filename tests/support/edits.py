"""Changes a saved project as a student would, a few blocks at a time."""

import itertools
import xml.etree.ElementTree as ET

from support.blocks import stack_text, value_block


def parsed(path):
    root = ET.parse(path).getroot()
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    return root


class Edited:
    """A block is named by its type, and by its place among those of that type in the file."""

    def __init__(self, path):
        self.root = parsed(path)
        self.ids = itertools.count(1000)

    def __str__(self):
        return ET.tostring(self.root, encoding="unicode")

    def find(self, block_type, place):
        return self.root.findall(f".//block[@type='{block_type}']")[place]

    def built(self, blocks):
        return ET.fromstring(stack_text(blocks, self.ids))

    def fill(self, block, socket, value):
        block.find(f"value[@name='{socket}']")[:] = [self.built([value_block(value)])]
        return self

    def plug(self, block_type, socket, value, place=0):
        return self.fill(self.find(block_type, place), socket, value)

    def define(self, variable, value):
        declarations = self.root.iterfind(".//block[@type='var_declare']")
        (block,) = [block for block in declarations if block.findtext("field") == variable]
        return self.fill(block, "VALUE", value)

    def choose(self, block_type, field, choice, place=0):
        self.find(block_type, place).find(f"field[@name='{field}']").text = choice
        return self

    def insert(self, statement, before, place=0):
        old, new = self.find(before, place), self.built([statement])
        self.holder(old)[:] = [new]
        ET.SubElement(new, "next").append(old)
        return self

    def remove(self, block_type, place=0):
        old = self.find(block_type, place)
        self.holder(old)[:] = old.findall("next/block")
        return self

    def replace(self, block_type, statement, place=0):
        old, new = self.find(block_type, place), self.built([statement])
        new.extend(old.findall("next"))
        self.holder(old)[:] = [new]
        return self

    def holder(self, block):
        return next(node for node in self.root.iter() if block in list(node))
