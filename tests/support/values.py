"""Blocks for vectors, records, pointers, assignments and raw text."""

from support.blocks import Block, array, name, numbered

OPERATORS = {
    "=": "NONE",
    "+=": "ADD",
    "-=": "MINUS",
    "*=": "MULTIPLY",
    "/=": "DIVIDE",
    "//=": "QUOTIENT",
    "%=": "REMAINDER",
    "&=": "BIT_AND",
    "|=": "BIT_OR",
    "^=": "BIT_XOR",
    "<<=": "SHIFT_LEFT",
    ">>=": "SHIFT_RIGHT",
}


def named(value):
    """Here a string is a name."""
    return name(value) if isinstance(value, str) else value


def put(target, operator, value, block_type="assign"):
    return Block(block_type, {"OP": OPERATORS[operator]}, TARGET=named(target), VALUE=named(value))


def after_putting(target, operator, value):
    return put(target, operator, value, "assign_value")


def step(target, form):
    """The form is "x++", "++x", "x--" or "--x"."""
    fields = {"OP": "ADD" if "+" in form else "MINUS", "RESULT": "OLD" if form[0] == "x" else "NEW"}
    return Block("increment", fields, TARGET=named(target))


def comma(first, value):
    return Block("comma", FIRST=first, VALUE=named(value))


def vector(type_name, *parts):
    return Block(
        "vector_make",
        {"TYPE": type_name},
        {"items": len(parts)},
        **numbered("PART", map(named, parts)),
    )


def lanes(value, text):
    return Block("vector_lanes", {"LANES": text}, VECTOR=named(value))


def apply(block_type, function, *arguments):
    return Block(block_type, {"FUNCTION": function}, **dict(zip("XYZ", map(named, arguments))))


def convert(value, type_name, rounding="DEFAULT", saturation="WRAP"):
    fields = {"TYPE": type_name, "ROUNDING": rounding, "SATURATION": saturation}
    return Block("math_convert_mode", fields, VALUE=named(value))


def reinterpret(value, type_name):
    return Block("math_reinterpret", {"TYPE": type_name}, VALUE=named(value))


def size_of(type_name):
    return Block("type_size", {"TYPE": type_name})


def load(function, offset, source):
    return Block("vector_load", {"FUNCTION": function}, OFFSET=offset, SOURCE=named(source))


def unload(function, value, offset, target):
    return Block(
        "vector_store",
        {"FUNCTION": function},
        VALUE=named(value),
        OFFSET=offset,
        TARGET=named(target),
    )


def constant_array(text, type_name, sizes, numbers):
    return Block(
        "constant_array", {"NAME": text, "TYPE": type_name, "NUMBERS": numbers}, SHAPE=sizes
    )


def takes_constant(text, type_name, rank=1):
    return Block("kernel_constant_parameter", {"NAME": text, "RANK": rank, "TYPE": type_name})


def record(text, *fields):
    return Block("record_define", {"NAME": text}, FIELDS=fields)


def has(text, type_name, sizes=None):
    if sizes is None:
        return Block("record_field", {"NAME": text, "TYPE": type_name})
    return Block("record_array_field", {"NAME": text, "TYPE": type_name}, SHAPE=sizes)


def new(text, *values):
    return Block(
        "record_new",
        {"RECORD": text},
        {"items": len(values)},
        **numbered("ARG", map(named, values)),
    )


def zeros(text):
    return Block("record_zero", {"RECORD": text})


def field(value, text, *indices):
    if not indices:
        return Block("record_get", {"FIELD": text}, RECORD=named(value))
    return Block(
        "record_get_element",
        {"FIELD": text},
        {"items": len(indices)},
        RECORD=named(value),
        **numbered("INDEX", indices),
    )


def pointer(text, value):
    return Block("pointer_declare", {"NAME": text}, VALUE=named(value))


def address(target):
    return Block("pointer_address", TARGET=named(target))


def at(value):
    return Block("pointer_value", POINTER=named(value))


def repoint(value, type_name):
    return Block("pointer_cast", {"TYPE": type_name}, POINTER=named(value))


def takes_pointer(text, type_name):
    return Block("pointer_parameter", {"NAME": text, "TYPE": type_name})


def local_variable(text, type_name):
    return Block("local_variable", {"NAME": text, "TYPE": type_name})


def atomic_at(function, target, value, block_type="atomic_change_at"):
    return Block(block_type, {"FUNCTION": f"atomic_{function}"}, TARGET=named(target), VALUE=value)


def group_copy(text, count, source, target, stride=None):
    sockets = {"COUNT": count, "FROM": named(source), "TO": named(target)}
    if stride is None:
        return Block("group_copy", {"NAME": text}, **sockets)
    return Block("group_copy_strided", {"NAME": text}, STRIDE=stride, **sockets)


def wait_for_copy(text):
    return Block("group_copy_wait", {"COPY": text})


def takes_image(text, access="READ", pixel="float4", rank=2):
    return Block("image_parameter", {"RANK": rank, "NAME": text, "TYPE": pixel, "ACCESS": access})


def sampler(edge="pixels_edge", blending="nearest"):
    return Block("sampler", {"EDGE": f"sampler_{edge}", "FILTER": f"sampler_{blending}"})


def pixel(image, position, how=None):
    return Block(
        "image_read",
        {"IMAGE": image},
        POSITION=named(position),
        SAMPLER=named(how) or sampler().as_shadow(),
    )


def set_pixel(image, position, value):
    return Block("image_write", {"IMAGE": image}, POSITION=named(position), VALUE=named(value))


def image_property(image, text):
    return Block("image_property", {"FUNCTION": f"get_image_{text}", "IMAGE": image})


def unroll(*body, times=None):
    if times is None:
        return Block("loop_unroll", DO=body)
    return Block("loop_unroll_by", TIMES=times, DO=body)


def group_hint(sizes, hint="reqd_work_group_size"):
    return Block("kernel_group_hint", {"HINT": hint}, SHAPE=sizes)


def starting_at(items, first):
    return Block("launch_offset", ITEMS=items, FIRST=first)


def raw(text):
    return Block("raw_statement", {"TEXT": text})


def raw_value(text, type_name):
    return Block("raw_value", {"TYPE": type_name, "TEXT": text})


def raw_definition(text, side="DEVICE"):
    return Block("raw_definition", {"SIDE": side, "TEXT": text})


def extension(text):
    return Block("extension_enable", {"NAME": text})


def unset(text, type_name):
    return Block("var_unset", {"NAME": text, "TYPE": type_name})


def unset_array(text, type_name, sizes):
    return array(text, type_name, sizes, Block("fill_unset"))


def group(*body):
    return Block("scope_group", DO=body)


def null(type_name, space="GLOBAL"):
    return Block("pointer_null", {"TYPE": type_name, "SPACE": space})


def hint(text, qualifier="VOLATILE"):
    return Block("memory_hint", {"VAR": text, "HINT": qualifier})


def print_part(text, *values):
    return Block(
        "print_format_part", {"FORMAT": text}, {"items": len(values)}, **numbered("VALUE", values)
    )
