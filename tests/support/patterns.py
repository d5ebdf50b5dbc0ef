"""The pattern blocks. A source is an array's name, or a map."""

from support.blocks import Block


def whole(source):
    return (
        Block("array_whole", {"ARRAY": source}).as_shadow() if isinstance(source, str) else source
    )


def each(name, source, value):
    return Block("pattern_each", {"X": name}, SOURCE=whole(source), VALUE=value)


def each_pair(first, second, value):
    sockets = {"SOURCE": whole(first), "SECOND": whole(second), "VALUE": value}
    return Block("pattern_each_pair", {"X": "x", "Y": "y"}, **sockets)


def positions(array):
    return Block("pattern_indices", {"SOURCE": array})


def set_all(target, source):
    return Block("pattern_map", {"TARGET": target}, SOURCE=whole(source))


def total(kind, fields, source, how, start):
    """`how` is an operator's name, or a formula of a and b."""
    if isinstance(how, str):
        return Block(kind, {**fields, "OP": how}, SOURCE=whole(source))
    fields = {**fields, "A": "a", "B": "b"}
    return Block(f"{kind}_by", fields, SOURCE=whole(source), VALUE=how, START=start)


def reduce(target, source, how="ADD", start=0):
    return total("pattern_reduce", {"TARGET": target}, source, how, start)


def scan(target, source, how="ADD", start=0, kind="INCLUSIVE"):
    return total("pattern_scan", {"TARGET": target, "KIND": kind}, source, how, start)


def keep(target, count, source, test):
    fields = {"X": "x", "TARGET": target, "COUNT": count}
    return Block("pattern_filter", fields, SOURCE=whole(source), VALUE=test)


def histogram(target, source, place):
    return Block(
        "pattern_histogram", {"X": "x", "TARGET": target}, SOURCE=whole(source), VALUE=place
    )


def sort(target, source, key, order="ASCENDING", along=None):
    fields = {"X": "x", "SOURCE": source, "TARGET": target, "ORDER": order}
    if along is None:
        return Block("pattern_sort", fields, VALUE=key)
    return Block("pattern_sort_pairs", {**fields, "VALUES": along[0], "MOVED": along[1]}, VALUE=key)


def transpose(target, source):
    return Block("pattern_transpose", {"TARGET": target, "SOURCE": source})


def stencil(target, source, value, edge="NEAREST"):
    return Block("pattern_stencil", {"TARGET": target, "SOURCE": source, "EDGE": edge}, VALUE=value)


def cell(row, column):
    return Block("pattern_neighbour", ROW=row, COLUMN=column)


def product(target, left, right, step=None, start=0):
    fields = {"TARGET": target, "SOURCE": left, "SECOND": right}
    if step is None:
        return Block("pattern_product", fields)
    fields |= {"TOTAL": "total", "X": "x", "Y": "y"}
    return Block("pattern_product_by", fields, VALUE=step, START=start)
