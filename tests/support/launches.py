"""Launches described once, so that blockcl and Oclgrind are given the very same ones."""

import xml.etree.ElementTree as tree
from dataclasses import dataclass

import numpy as np

from support import blocks as b
from support import host as h


@dataclass(eq=False)
class Array:
    """Global memory. It holds zeros unless `values` has a number for each element."""

    name: str
    type: str
    length: int
    element_bytes: int
    values: np.ndarray = None


@dataclass(eq=False)
class SubBuffer:
    name: str
    whole: Array
    first: int
    length: int


@dataclass
class LocalList:
    length: int
    element_bytes: int


@dataclass
class Launch:
    """Sizes begin with dimension 0. An argument is one of the classes above, or a NumPy number."""

    kernel: str
    items: list
    group: list
    arguments: list

    @property
    def sub_buffers(self):
        return [each for each in dict.fromkeys(self.memories) if isinstance(each, SubBuffer)]

    @property
    def memories(self):
        return [each for each in self.arguments if isinstance(each, (Array, SubBuffer))]

    @property
    def arrays(self):
        return list(dict.fromkeys(getattr(each, "whole", each) for each in self.memories))


def shape_of(sizes):
    return sizes[0] if len(sizes) == 1 else b.shape(*reversed(sizes))


def declaration_of(array):
    fill = None if array.values is None else b.numbers(" ".join(map(str, array.values)))
    return b.array(array.name, array.type, array.length, fill)


def blocks_of(launch):
    """Only a buffer can have sub-buffers, so such an array goes through one."""
    buffers = {part.whole: f"{part.whole.name}_buffer" for part in launch.sub_buffers}

    def argument(value):
        if isinstance(value, LocalList):
            return value.length
        if isinstance(value, np.generic):
            return value.item()
        return b.name(buffers.get(value, value.name))

    sizes = dict(items=shape_of(launch.items), group=shape_of(launch.group))
    return [
        *map(declaration_of, launch.arrays),
        *[h.buffer(name, array.type, array.length) for array, name in buffers.items()],
        *[h.write(array.name, name) for array, name in buffers.items()],
        *[h.sub_buffer(p.name, p.length, buffers[p.whole], p.first) for p in launch.sub_buffers],
        b.launch(
            launch.kernel, sizes["items"], *map(argument, launch.arguments), group=sizes["group"]
        ),
        *[h.read(name, array.name) for array, name in buffers.items()],
        *[b.show_arrays(array.name) for array in launch.arrays],
    ]


def with_host(imported_xml, launches):
    """An imported project, with a host that makes these launches and prints their arrays.

    It makes those from the parameter `first` up to, but not including, `last`.
    """
    chosen = [
        b.when(
            b.logic(
                b.compare(b.name("first"), "<=", index),
                "and",
                b.compare(b.name("last"), ">", index),
            ),
            blocks_of(launch),
        )
        for index, launch in enumerate(launches)
    ]
    limits = b.parameter("first", 0), b.parameter("last", len(launches))
    return with_host_blocks(imported_xml, *limits, *chosen)


def with_host_blocks(imported_xml, *blocks):
    root = tree.fromstring(b.project(*blocks).replace(' id="b', ' id="host'))
    for stack in tree.fromstring(imported_xml):
        if not any(block.get("type") == "kernel_launch" for block in stack.iter()):
            root.append(stack)
    tree.register_namespace("", "https://developers.google.com/blockly/xml")
    return tree.tostring(root, encoding="unicode")


def kernels_by_block(xml):
    """The name of the kernel or function that each block is in, by the block's id."""
    return {
        block.get("id"): stack.findtext("{*}field[@name='NAME']", "")
        for stack in tree.fromstring(xml)
        for block in stack.iter()
    }
