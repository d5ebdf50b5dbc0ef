"""Blocks for the layouts of arrays of records."""

from support import blocks as b

LAYOUTS = ["aos", "soa", "soa16"]


def layout_parameter(text="layout", value="aos"):
    return b.Block("layout_parameter", {"NAME": text, "VALUE": value})


def laid_out(layout, *arguments, **options):
    """An array with a fixed layout, or that of the parameter of this name."""
    block = b.array(*arguments, **options)
    block.fields["LAYOUT"] = layout
    return block
