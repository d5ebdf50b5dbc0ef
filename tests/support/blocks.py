"""A compact way to write block XML.

    project(declare("x", 2), show(name("x") + 1))

A Python number becomes a number block and a string a text block.
"""

import itertools
import re
from xml.sax.saxutils import escape as escape_markup

SUFFIX = {1: "", 2: "_2d", 3: "_3d"}
AXES = {1: ["I"], 2: ["ROW", "COLUMN"], 3: ["LAYER", "ROW", "COLUMN"]}


def escape(text):
    escaped = escape_markup(str(text), {'"': "&quot;"})
    return "".join(f"&#{ord(c)};" if ord(c) < 32 and c != "\n" else c for c in escaped)


def attributes_text(attributes):
    return "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())


def arithmetic(operator, swapped=False):
    def build(self, other):
        left, right = (other, self) if swapped else (self, other)
        return Block("math_arithmetic", {"OP": operator}, A=left, B=right)

    return build


class Block:
    """Sockets are keyword arguments: a block or a plain value, a list for a stack, or None."""

    def __init__(self, block_type, fields=None, mutation=None, **sockets):
        self.attributes = {"type": block_type}
        self.fields = fields or {}
        self.mutation = mutation
        self.sockets = sockets
        self.comment = None
        self.arguments = []
        self.tag = "block"

    def set(self, **attributes):
        self.attributes.update({key.replace("_", "-"): v for key, v in attributes.items()})
        return self

    def commented(self, text):
        self.comment = text
        return self

    def as_shadow(self):
        self.tag = "shadow"
        return self

    __add__, __radd__ = arithmetic("ADD"), arithmetic("ADD", True)
    __sub__, __rsub__ = arithmetic("MINUS"), arithmetic("MINUS", True)
    __mul__, __rmul__ = arithmetic("MULTIPLY"), arithmetic("MULTIPLY", True)
    __truediv__, __rtruediv__ = arithmetic("DIVIDE"), arithmetic("DIVIDE", True)
    __pow__ = arithmetic("POWER")

    def __floordiv__(self, other):
        return Block("math_quotient", DIVIDEND=self, DIVISOR=other)

    def __mod__(self, other):
        return Block("math_modulo", DIVIDEND=self, DIVISOR=other)

    def __neg__(self):
        return Block("math_negate", VALUE=self)

    def opening(self, ids):
        """Everything but <next> and the closing tag."""
        attributes = {**self.attributes, "id": self.attributes.get("id") or f"b{next(ids)}"}
        parts = [f"<{self.tag}{attributes_text(attributes)}>"]
        if self.mutation is not None:
            arguments = "".join(f'<arg name="{escape(text)}"/>' for text in self.arguments)
            parts.append(f"<mutation{attributes_text(self.mutation)}>{arguments}</mutation>")
        for key, value in self.fields.items():
            text, target = value if isinstance(value, tuple) else (value, None)
            reference = attributes_text({"id": target} if target else {})
            parts.append(f'<field name="{key}"{reference}>{escape(text)}</field>')
        if self.comment:
            parts.append(f"<comment>{escape(self.comment)}</comment>")
        for key, content in self.sockets.items():
            if isinstance(content, (list, tuple)):
                parts.append(f'<statement name="{key}">{stack_text(content, ids)}</statement>')
            elif content is not None:
                parts.append(
                    f'<value name="{key}">{stack_text([value_block(content)], ids)}</value>'
                )
        return "".join(parts)


def value_block(value):
    if isinstance(value, Block):
        return value
    if isinstance(value, bool):
        return Block("logic_boolean", {"BOOL": str(value).upper()})
    if isinstance(value, str):
        return Block("text", {"TEXT": value}).as_shadow()
    return number(value).as_shadow()


def stack_text(blocks, ids):
    closings = "</next>".join(f"</{block.tag}>" for block in reversed(blocks))
    return "<next>\n".join(block.opening(ids) for block in blocks) + closings


def project(*blocks, loose=()):
    """The statements form one stack. Definitions and `loose` blocks stand below it."""
    ids = itertools.count(1)
    definitions = [
        block
        for block in blocks
        if re.search("_define$|^procedures_def|^raw_def|^extension", block.attributes["type"])
    ]
    stacks = [[block for block in blocks if block not in definitions]]
    stacks += [[block] for block in [*definitions, *loose]]
    for index, stack in enumerate(filter(None, stacks)):
        stack[0].attributes = {"x": 0, "y": 1000 * index, **stack[0].attributes}
    body = "\n".join(stack_text(stack, ids) for stack in stacks)
    return f'<xml xmlns="https://developers.google.com/blockly/xml">\n{body}\n</xml>\n'


def here(block):
    """Marks the block on which a diagnostic is expected."""
    return value_block(block).set(id="here")


def numbered(prefix, values):
    return {f"{prefix}{index}": value for index, value in enumerate(values)}


# Values


def number(text):
    return Block("math_number", {"NUM": text})


def name(text, target=None):
    return Block("var_get", {"VAR": (text, target)})


def compare(left, operator, right):
    names = {"==": "EQ", "!=": "NEQ", "<": "LT", "<=": "LTE", ">": "GT", ">=": "GTE"}
    return Block("logic_compare", {"OP": names[operator]}, A=left, B=right)


def logic(left, operator, right):
    return Block("logic_operation", {"OP": operator.upper()}, A=left, B=right)


def negation(condition):
    return Block("logic_negate", BOOL=condition)


def choice(condition, first, second):
    return Block("logic_ternary", IF=condition, THEN=first, ELSE=second)


def cast(value, type_name):
    return Block("math_convert", {"TYPE": type_name}, VALUE=value)


def call(function, *arguments):
    suffix = "" if len(arguments) == 1 else f"_{len(arguments)}"
    return Block("math_function" + suffix, {"FUNCTION": function}, **dict(zip("XYZ", arguments)))


def bits(left, operator, right):
    names = {"&": "BIT_AND", "|": "BIT_OR", "^": "BIT_XOR", "<<": "SHIFT_LEFT", ">>": "SHIFT_RIGHT"}
    return Block("math_bits", {"OP": names[operator]}, A=left, B=right)


def complement(value):
    return Block("math_complement", VALUE=value)


def random(kind, seed, draw, low, high):
    return Block(
        "math_random", {"FUNCTION": f"random_{kind}"}, LOW=low, HIGH=high, SEED=seed, DRAW=draw
    )


def join(*parts):
    return Block("text_join", mutation={"items": len(parts)}, **numbered("ADD", parts))


def work_item(function="get_global_id", dimension=0):
    return Block("work_item", {"FUNCTION": function, "DIMENSION": dimension})


# Arrays


def index_sockets(indices):
    return dict(zip(["INDEX"] if len(indices) == 1 else AXES[len(indices)], indices))


def shape(*sizes):
    sockets = zip(["LAYERS", "ROWS", "COLUMNS"][-len(sizes) :], sizes)
    return Block("shape" + SUFFIX[len(sizes)], **dict(sockets))


def same_as(array_name):
    return Block("shape_of", {"ARRAY": array_name})


def size(array_name, query="length"):
    return Block("array_size", {"QUERY": query, "ARRAY": array_name})


def formula(indices, value):
    names = indices.split()
    return Block(
        "fill_formula" + SUFFIX[len(names)], dict(zip(AXES[len(names)], names)), VALUE=value
    )


def random_fill(low, high, seed):
    return Block("fill_random", LOW=low, HIGH=high, SEED=seed)


def array(text, type_name, sizes, fill=None, role="array"):
    fields = {"ROLE": role, "NAME": text, "TYPE": type_name}
    return Block("array_declare", fields, SHAPE=sizes, FILL=fill or Block("fill_zeros").as_shadow())


def element(array_name, *indices):
    return Block(
        "array_get" + SUFFIX[len(indices)], {"ARRAY": array_name}, **index_sockets(indices)
    )


def store(array_name, indices, value):
    return Block(
        "array_set" + SUFFIX[len(indices)],
        {"ARRAY": array_name},
        **index_sockets(indices),
        VALUE=value,
    )


# Statements


def use_device(kind):
    return Block("device_use", {"DEVICE": kind})


def parameter(text, value, type_name="auto"):
    return Block("parameter_declare", {"NAME": text, "TYPE": type_name}, VALUE=value)


def declare(text, value, type_name="auto"):
    return Block("var_declare", {"NAME": text, "TYPE": type_name}, VALUE=value)


def assign(text, value):
    return Block("var_set", {"VAR": text}, VALUE=value)


def change(text, delta):
    return Block("var_change", {"VAR": text}, DELTA=delta)


def when(*branches):
    """Conditions and bodies in turn, then perhaps an else."""
    sockets = {**numbered("IF", branches[0:-1:2]), **numbered("DO", branches[1::2])}
    if len(branches) % 2:
        sockets["ELSE"] = branches[-1]
    return Block(
        "controls_if",
        mutation={"elseif": len(branches) // 2 - 1, "else": len(branches) % 2},
        **sockets,
    )


def count(text, first, limit, *body, step=1, operator="LT"):
    return Block(
        "loop_count", {"NAME": text, "OP": operator}, FROM=first, TO=limit, BY=step, DO=body
    )


def repeat(times, *body):
    return Block("controls_repeat_ext", TIMES=times, DO=body)


def loop(condition, *body, mode="WHILE"):
    return Block("controls_whileUntil", {"MODE": mode}, BOOL=condition, DO=body)


def jump(flow):
    return Block("controls_flow_statements", {"FLOW": flow.upper()})


def show(value):
    return Block("text_print", TEXT=value)


def show_arrays(*names):
    arrays = [Block("array_whole", {"ARRAY": text}).as_shadow() for text in names]
    return Block("array_print", mutation={"items": len(names)}, **numbered("ARRAY", arrays))


def printf(text, *values):
    return Block(
        "print_format", {"FORMAT": text}, {"items": len(values)}, **numbered("VALUE", values)
    )


def parallel(indices, sizes, *body):
    names = indices.split()
    return Block(
        "parallel_for" + SUFFIX[len(names)],
        dict(zip(AXES[len(names)], names)),
        SHAPE=sizes,
        DO=body,
    )


def takes(text, type_name, rank=0):
    if rank == 0:
        return Block("kernel_value_parameter", {"NAME": text, "TYPE": type_name})
    return Block("kernel_array_parameter", {"NAME": text, "RANK": rank, "TYPE": type_name})


def kernel(text, parameters, *body):
    return Block("kernel_define", {"NAME": text}, PARAMETERS=parameters, BODY=body)


def launch(text, items, *arguments, group=None, fit="EXACTLY"):
    return Block(
        "kernel_launch",
        {"KERNEL": text, "FIT": fit},
        {"items": len(arguments)},
        ITEMS=items,
        GROUP=Block("group_automatic").as_shadow() if group is None else group,
        **numbered("ARG", arguments),
    )


def constant(text, value, type_name="auto"):
    return Block("constant_declare", {"NAME": text, "TYPE": type_name}, VALUE=value)


def numbers(text):
    return Block("fill_list", {"NUMBERS": text})


def add_to(array_name, indices, delta):
    block_type = "array_change" + SUFFIX[len(indices)]
    return Block(block_type, {"ARRAY": array_name}, **index_sockets(indices), DELTA=delta)


def swap(first, second):
    return Block("array_swap", {"A": first, "B": second})


def do_while(condition, *body):
    return Block("loop_do", DO=body, CONDITION=condition)


def for_loop(text, first, condition, following, *body):
    return Block(
        "loop_for", {"NAME": text}, FIRST=first, CONDITION=condition, NEXT=following, DO=body
    )


def stop():
    return Block("kernel_return")


def local_array(text, type_name, sizes):
    return Block("local_array", {"NAME": text, "TYPE": type_name}, SHAPE=sizes)


def takes_local(text, type_name):
    return Block("kernel_local_parameter", {"NAME": text, "TYPE": type_name})


def barrier(memory="local"):
    return Block("barrier", {"FUNCTION": f"barrier_{memory}"})


def atomic(function, array_name, index, value, block_type="atomic_change"):
    fields = {"FUNCTION": f"atomic_{function}", "ARRAY": array_name}
    return Block(block_type, fields, VALUE=value, INDEX=index)


def compare_exchange(array_name, index, expected, value):
    sockets = {"INDEX": index, "VALUE": value, "EXPECTED": expected}
    return Block("atomic_compare_exchange", {"ARRAY": array_name}, **sockets)


def matches(actual, expected, tolerance=0):
    return Block("array_compare", {"ACTUAL": actual, "EXPECTED": expected}, TOLERANCE=tolerance)


def require(condition, message):
    return Block("require", CONDITION=condition, MESSAGE=message)


def function(text, result, parameters, *body):
    return Block(
        "function_define", {"NAME": text, "TYPE": result}, PARAMETERS=parameters, BODY=body
    )


def invoke(text, *arguments, block_type="function_call"):
    return Block(
        block_type, {"FUNCTION": text}, {"items": len(arguments)}, **numbered("ARG", arguments)
    )


def do(text, *arguments):
    return invoke(text, *arguments, block_type="function_do")


def returns(value):
    return Block("function_return", VALUE=value)


def switch(value, *cases):
    return Block("logic_switch", VALUE=value, CASES=cases)


def case(value, *body, end="LEAVE"):
    """A value of None makes the default."""
    if value is None:
        return Block("switch_default", {"END": end}, DO=body)
    return Block("switch_case", {"END": end}, VALUE=value, DO=body)
