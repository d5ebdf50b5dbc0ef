"""What real kernels do, each with the mistakes that can be planted in it.

An idiom takes a kernel of random_kernels.py and the name of a fault, or None, and gives statements.
A planted fault always happens, and brings no fault of another code with it.

The idioms keep off the ground where blockcl's rules differ from Oclgrind's: stores of values that
only happen to be equal, volatile reads beside atomics, stores to different lanes of one vector, a
number with only some of its bytes set, a vector that is gathered from set and unset lanes, and a
pointer that leaves a sub-buffer but not its buffer.
"""

from support.launches import SubBuffer
from support.random_kernels import BYTES, FIELDS, FULL_BARRIER, NUMBERS

RACE, BOUNDS, UNSET = "race", "out-of-bounds", "uninitialised"
DIVERGENCE, MISALIGNED = "barrier-divergence", "misaligned"
IDIOMS, FAULTS = [], []
# Oclgrind tells a work-item's group by dividing its global index, and so can miss these races of a
# single work-item unless the groups lie along the last dimension.
NEED_STACKED_GROUPS = {"late_writer_in_one_group", "read_after_barrier", "reset_by_one"}


def idiom(**faults):
    def register(function):
        IDIOMS.append(function)
        FAULTS.extend((function, name, code) for name, code in faults.items())
        return function

    return register


def lines(*statements):
    return "\n".join(statements)


def when(test, *statements):
    return lines(f"if ({test}) {{", *statements, "}")


def count(name, limit, *statements):
    return lines(f"for (int {name} = 0; {name} < {limit}; {name}++) {{", *statements, "}")


@idiom(early_read=RACE, early_write=RACE, two_writers=RACE, other_group=RACE, one_stray_read=RACE)
def exchange(k, fault):
    m, t = k.memory("global" if fault == "other_group" else None), k.fresh("t")
    read = m.read(k.partner())
    if fault == "other_group":
        read = k.take(f"{m.name}[(i + {k.size}) % {k.items}]", m.kind)
    return lines(
        m.filled() if fault else "",
        count(
            *(t, k.pick(2, "one + 1")),
            m.write("l / 2", "l") if fault == "two_writers" else m.write("l"),
            m.read("l") if fault != "two_writers" else "",
            when(k.somebody(), m.read(k.partner())) if fault == "one_stray_read" else "",
            m.barrier_unless(fault == "early_read"),
            read,
            m.barrier_unless(fault == "early_write"),
        ),
    )


@idiom(write_among_readers=RACE, writer_in_each_group=RACE, late_writer_in_one_group=RACE)
def broadcast(k, fault):
    """Many readers, of which one writes later. One remembered reader would not show the race."""
    m = k.memory(None if fault in (None, "write_among_readers") else "global", length=1)
    if fault == "writer_in_each_group":
        return when("l == 0", k.assign(f"{m.name}[0]", m.kind, "g + 1"))
    if fault == "late_writer_in_one_group":
        writer = f"i == {k.rng.randrange(k.items)}"
        place = f"{m.name}[0]"
        return lines(k.take(place, m.kind), FULL_BARRIER, when(writer, k.assign(place, m.kind, 9)))
    return lines(
        when(f"l == {k.rng.randrange(k.size)}", m.write(0)),
        m.barrier(),
        m.read(0),
        m.barrier_unless(fault),
        when(k.somebody(), m.write(0, "acc + 1")),
    )


@idiom(no_barrier=RACE, wrong_partner=RACE, barrier_in_test=DIVERGENCE)
def reduction(k, fault):
    m, step = k.memory(kind=k.pick("int", "uint", "float", "long", "int4")), k.fresh("step")
    partner = "l + 1" if fault == "wrong_partner" else f"l + {step}"
    first = 1 << (k.size - 1).bit_length() - 1
    return lines(
        m.write("l"),
        m.barrier(),
        f"for (int {step} = {first}; {step} > 0; {step} {k.pick('/= 2', '>>= 1')}) {{",
        when(
            f"l < {step} && l + {step} < {k.size}",
            f"{m.at('l')} += {m.at(partner)};",
            m.barrier() if fault == "barrier_in_test" else "",
        ),
        m.barrier_unless(fault == "no_barrier") if fault != "barrier_in_test" else "",
        "}",
        when("l == 0", m.read(0)),
    )


def atomic_change(k, place):
    """The result is the same in any order."""
    name = k.pick("inc", "dec", "add", "sub", "max", "min", "or", "xor")
    return f"atomic_{name}(&{place}{'' if name in ('inc', 'dec') else ', in[i]'});"


@idiom(early_atomic=RACE, early_read=RACE, plain_update=RACE, never_zeroed=UNSET, bad_bin=BOUNDS)
def histogram(k, fault):
    space = "local" if fault in ("never_zeroed", "bad_bin") else None
    m = k.memory(space, k.pick("int", "uint"), 2)
    change = atomic_change(k, m.at(k.pick("l % 2", "(l + in[g]) % 2")))
    if fault == "plain_update":
        change = lines(change, when(k.somebody(), f"{m.at(0)} += 1;"))
    if fault == "bad_bin":
        change = lines(change, when(k.somebody(), atomic_change(k, f"{m.start}[one + 1]")))
    return lines(
        m.filled() if fault == "early_atomic" else "",
        when("l < 2", m.write("l", 0)) if fault != "never_zeroed" else "",
        m.barrier_unless(fault == "early_atomic"),
        change,
        m.barrier_unless(fault == "early_read"),
        m.read("l % 2"),
    )


@idiom(read_after_barrier=RACE, reset_by_one=RACE)
def global_counter(k, fault):
    """A barrier does not wait for the atomics of other groups."""
    m, own = k.memory("global", "int", 1), k.memory(kind="int")
    return lines(
        when(k.somebody(), f"{m.name}[0] = 77;") if fault == "reset_by_one" else "",
        FULL_BARRIER,
        atomic_change(k, f"{m.name}[0]"),
        # A work-item's own accesses are in order, whether atomic or not.
        own.write("l"),
        atomic_change(k, own.at("l")),
        own.read("l"),
        FULL_BARRIER,
        when(k.somebody(), k.take(f"{m.name}[0]", "int")) if fault == "read_after_barrier" else "",
    )


@idiom(plain_first_read=RACE)
def compare_and_swap(k, fault):
    m, seen, old = k.memory(kind="uint", length=1), k.fresh("seen"), k.fresh("old")
    first = m.at(0) if fault else k.pick("0", f"atomic_add(&{m.at(0)}, 0)")
    return lines(
        m.filled(),
        f"uint {old}, {seen} = {first};",
        "do {",
        f"{old} = {seen};",
        f"{seen} = atomic_cmpxchg(&{m.at(0)}, {old}, {old} + in[i]);",
        f"}} while ({seen} != {old});",
        m.barrier(),
        m.read(0),
    )


@idiom(early_read=RACE, two_values=RACE, value_of_group=RACE, early_raise=RACE)
def flag(k, fault):
    m = k.memory("global" if fault == "value_of_group" else None, k.pick(*NUMBERS), 1)
    if fault == "value_of_group":
        return f"{m.name}[0] = g + 1;"
    value = k.pick("1", "one", "7")
    everywhere = f"{k.memory('global', 'int', 1).name}[0] = {value};"
    return lines(
        m.filled() if fault == "early_raise" else "",
        when("l == 0", f"{m.at(0)} = 0;"),
        m.barrier_unless(fault == "early_raise"),
        when(k.some(), f"{m.at(0)} = {value};", everywhere),
        when(f"l == {k.size - 1} || l == 0", f"{m.at(0)} = 2;") if fault == "two_values" else "",
        m.barrier_unless(fault == "early_read"),
        m.read(0),
    )


def group_copy(k, target, source, length, stride=1):
    """The statements that start it and that wait for it."""
    event = k.fresh("e")
    call = f"async_work_group_copy({target}, {source}, {length}, 0)"
    if stride > 1:
        call = f"async_work_group_strided_copy({target}, {source}, {length}, {stride}, 0)"
    return f"event_t {event} = {call};", f"wait_group_events(1, &{event});"


def copied_memories(k, stride):
    kind = k.pick(*NUMBERS, "int2", "float4")
    return k.memory("local", kind), k.memory("global", kind, k.size * stride)


def barrier_during_copy(k, fault):
    """It orders nothing. But Oclgrind copies at the wait, and so would miss an earlier race."""
    return "" if fault in ("source_just_written", "no_barrier") else k.pick("", FULL_BARRIER)


def too_far(k, memory, stride):
    return f"{memory.start} + (g == {k.groups - 1}) * {stride}"


@idiom(
    read_before_wait=RACE,
    source_just_written=RACE,
    past_the_source=BOUNDS,
    too_short=UNSET,
    not_by_all=DIVERGENCE,
    own_arguments=DIVERGENCE,
)
def copy_in(k, fault):
    stride = 1 if fault == "too_short" else k.pick(1, 1, 2, 3)
    tile, source = copied_memories(k, stride)
    place = too_far(k, source, stride) if fault == "past_the_source" else source.start
    length = {"too_short": k.size - 1, "own_arguments": f"{k.size} - l % 2"}.get(fault, k.size)
    start, wait = group_copy(k, tile.start, place, length, stride)
    if fault == "not_by_all":
        return when(k.some(), start, wait)
    return lines(
        tile.filled() if fault in ("read_before_wait", "own_arguments") else "",
        source.write(f"l * {stride}"),
        source.barrier_unless(fault == "source_just_written"),
        start,
        barrier_during_copy(k, fault),
        tile.read("l") if fault == "read_before_wait" else "acc += 1u;",
        wait,
        tile.read(k.partner()),
    )


@idiom(no_barrier=RACE, write_before_wait=RACE, same_target=RACE, past_the_target=BOUNDS)
def copy_out(k, fault):
    stride = k.pick(1, 1, 2, 3)
    tile, target = copied_memories(k, stride)
    places = {"same_target": target.name, "past_the_target": too_far(k, target, stride)}
    start, wait = group_copy(k, places.get(fault, target.start), tile.start, k.size, stride)
    return lines(
        tile.filled() if fault else "",
        tile.write("l", "i"),
        tile.barrier_unless(fault == "no_barrier"),
        start,
        barrier_during_copy(k, fault),
        tile.write("l") if fault == "write_before_wait" else tile.read(k.partner()),
        wait,
        *([] if fault else [FULL_BARRIER, target.read(f"({k.partner()}) * {stride}")]),
    )


@idiom(same_field=RACE, whole_and_field=RACE, unset_field=UNSET, past_the_field=BOUNDS)
def record_fields(k, fault):
    """Two work-items share each record."""
    kind = "Item" if fault == "past_the_field" else k.pick(*FIELDS)
    m = k.memory("local" if fault == "unset_field" else None, kind, k.size // 2)
    mine, yours = k.rng.sample(list(FIELDS[kind]), 2)

    def store(name):
        return k.assign(f"{m.at('l / 2')}.{name}", FIELDS[kind][name], "l")

    second = {
        "same_field": store(mine),
        "whole_and_field": m.write("l / 2", "l"),
        "unset_field": "",
    }
    copy = k.fresh("r")
    return lines(
        m.filled() if fault not in (None, "unset_field") else "",
        when("l % 2 == 0", store(mine), "} else {", second.get(fault, store(yours))),
        m.barrier(),
        # The copy has unset fields too, which nothing uses.
        f"{kind} {copy} = {m.at(f'({k.partner()}) / 2')};",
        k.take(f"{copy}.{mine}", FIELDS[kind][mine]),
        k.take(f"{copy}.{yours}", FIELDS[kind][yours]),
        k.take(f"{m.at(0)}.parts[one + 1]", "short") if fault == "past_the_field" else "",
    )


@idiom(overlap=RACE, early_load=RACE, load_past_the_end=BOUNDS, store_past_the_end=BOUNDS)
def vector_loads(k, fault):
    lane, lanes = k.pick("uchar", "short", "int", "float"), k.pick(2, 3, 4, 8)
    m, kind, value = k.memory(kind=lane, length=k.size * lanes), f"{lane}{lanes}", k.fresh("v")
    last = f"i == {k.items - 1}"
    shift = {"overlap": " - l % 2", "store_past_the_end": f" + ({last})"}.get(fault, "")
    load = f"vload{lanes}({k.partner()}, {m.start})"
    if fault == "load_past_the_end":
        load = f"vload{lanes}(l, {m.start} + ({last}))"
    return lines(
        m.filled() if fault else "",
        f"{kind} {value};",
        k.assign(value, kind, "l"),
        f"vstore{lanes}({value}, l, {m.start}{shift});",
        m.barrier_unless(fault == "early_load"),
        k.take(load, kind),
        m.read(f"l * {lanes} + 1"),
    )


@idiom(word_over_bytes=RACE, unset_pieces=UNSET, off_its_boundary=MISALIGNED, wide_at_end=BOUNDS)
def casts(k, fault):
    """Each work-item writes a narrow piece of an element, and later reads a whole one."""
    narrow, wide = k.pick(("uchar", "short"), ("short", "uint"), ("int", "int2"), ("uint", "long"))
    m = k.memory("local" if fault == "unset_pieces" else None, wide, k.size // 2)
    pieces, piece = k.fresh("p"), f"({m.space} {narrow} *)"
    store = k.assign(f"{pieces}[l]", narrow, "acc")
    wrong = {
        "off_its_boundary": k.take(f"*({m.pointer_type})({pieces} + one)", wide),
        "wide_at_end": k.take(f"(({m.pointer_type}){pieces})[{m.length} * one]", wide),
    }
    return lines(
        m.filled() if fault == "word_over_bytes" else "",
        f"{m.space} {narrow} *{pieces} = {piece}{m.start};",
        when("l > 1", store) if fault == "unset_pieces" else store,
        m.barrier_unless(fault == "word_over_bytes"),
        m.read(f"({k.partner()}) / 2"),
        when(f"i == {k.items - 1}", wrong[fault]) if fault in wrong else "",
    )


@idiom(meeting_pointers=RACE, null=BOUNDS)
def chosen_pointer(k, fault):
    """Which array a pointer is in is known only when the kernel runs."""
    first = k.memory()
    second, p, q = k.memory(first.space, first.kind), k.fresh("p"), k.fresh("q")
    t, other = k.fresh("t"), k.fresh("p")
    return lines(
        first.filled(),
        second.filled(),
        f"{first.pointer_type}{p} = one == 1 ? {first.start} : {second.start};",
        f"{first.pointer_type}{q} = {second.start};",
        when("one == 1", f"{q} = {p};") if fault == "meeting_pointers" else "",
        count(
            *(t, 2),
            k.take(f"{p}[{k.partner()}]", first.kind),
            k.assign(f"{q}[l]", first.kind, "acc"),
            first.barrier(),
            f"{first.pointer_type}{other} = {p};\n{p} = {q};\n{q} = {other};",
        ),
        when(k.somebody(), f"{p} = 0;"),
        k.take(f"*{p}", first.kind) if fault == "null" else when(p, k.take(f"*{p}", first.kind)),
    )


@idiom(shifted=RACE)
def passed_twice(k, fault):
    kind, source, target = k.pick(*BYTES), k.fresh("m"), k.fresh("m")
    array = k.array(kind, k.items)
    k.take_array(source, array, k.pick("global", "global const"))
    k.take_array(target, array)
    index = f"(i + {k.pick(1, k.size)}) % {k.items}" if fault else "i"
    return lines(k.take(f"{source}[{index}]", kind), k.assign(f"{target}[i]", kind, "acc"))


@idiom(overlap=RACE, past_the_end=BOUNDS)
def sub_buffers(k, fault):
    """The second ends where the buffer does."""
    kind, low, high = k.pick("int", "long", "float4"), k.fresh("m"), k.fresh("m")
    # No device asks for a coarser alignment.
    first = 1024 // BYTES[kind] * k.pick(2, 4)
    whole = k.array(kind, first + k.items)
    reach = whole.length if fault == "overlap" else first
    k.take_array(low, SubBuffer(k.fresh(f"{k.name}_s"), whole, 0, reach))
    k.take_array(high, SubBuffer(k.fresh(f"{k.name}_s"), whole, first, k.items))
    return lines(
        k.take(f"{low}[{reach - 1} - i]", kind),
        k.assign(f"{high}[i{' + one' if fault == 'past_the_end' else ''}]", kind, "acc"),
    )


@idiom(last_not_set=UNSET, past_the_end=BOUNDS, pointer_past_the_end=BOUNDS)
def private_array(k, fault):
    kind, length = k.pick(*BYTES), k.pick(3, 4, 40)
    own, n = k.fresh("own"), k.fresh("n")
    limit = f"{length} - ({k.somebody()})" if fault == "last_not_set" else length
    fill = count(n, limit, k.assign(f"{own}[{n}]", kind, f"acc + {n}"))
    if fault != "last_not_set" and k.chance(0.4):
        body = count(n, length, k.assign(f"to[{n}]", kind, f"from + {n}"))
        fill = f"{k.function('void', f'{kind} *to, uint from', body)}({own}, acc);"
    last = f"{length - 1} * one"
    places = {
        "past_the_end": f"{own}[{last} + ({k.somebody()})]",
        "pointer_past_the_end": f"*({own} + {last} + ({k.somebody()}))",
    }
    return lines(
        f"{kind} {own}[{length}];",
        fill,
        k.take(f"{own}[in[i] % {length - 1}]", kind),
        k.take(places.get(fault, f"{own}[{last}]"), kind),
    )


def partly_set(k, name, test):
    """Statements after which the `int` called `name` is set only where the test holds."""
    first = k.fresh("u")
    form = k.pick("variable", "pointer", "local", "lane", "field", "element")
    if form == "pointer":
        setter = k.function("void", "int *to, int is_wanted", when("is_wanted", "*to = 3;"))
        return f"int {name};\n{setter}(&{name}, {test});"
    declaration, place = {
        "variable": (f"int {first};", first),
        "local": ("", form == "local" and k.memory("local", "int").at("l")),
        "lane": (f"int4 {first};\n{first}.x = 1;", f"{first}.z"),
        "field": (f"Item {first};\n{first}.tag = 1;", f"{first}.count"),
        "element": (f"int {first}[3];\n{first}[0] = 1;", f"{first}[one]"),
    }[form]
    return lines(declaration, when(test, f"{place} = in[i];"), f"int {name} = {place};")


def passed_on(k, source, name, is_used):
    """Statements that make `name` from `source`, and do not use it."""
    form = k.pick("sum", "function", "choice", "vector", "real", *["local"] * is_used)
    if form == "function":
        return f"int {name} = {k.function('int', 'int x', 'return x ^ 1;')}({source});"
    if form == "local":
        m = k.memory("local", "int")
        return f"{m.at('l')} = {source};\nint {name} = {m.at('l')};"
    values = {
        "sum": f"{source} + 1",
        "choice": f"one == 1 ? {source} : 0",
        "vector": f"((int2)({source}) + (int2)(2, 3)).x",
        "real": f"(int)((float){source} * 0.5f)",
    }
    return f"int {name} = {values[form]};"


@idiom(stored=UNSET, tested=UNSET, as_index=UNSET, in_atomic=UNSET, switched_on=UNSET)
def unset_value(k, fault):
    """Without a fault, the value is read everywhere but used only where it was set."""
    test, first, value = k.pick(k.some(), f"!({k.somebody()})"), k.fresh("x"), k.fresh("x")
    statements = [partly_set(k, first, test), passed_on(k, first, value, bool(fault))]
    way = fault or k.pick("stored", "tested", "as_index", "in_atomic", "switched_on")
    uses = {
        "stored": k.take(value, "int"),
        "tested": when(f"{value} > 9", "acc += 2u;"),
        "as_index": f"acc += in[{value} & 3];",
        "switched_on": lines(f"switch ({value}) {{", "case 4:", "acc += 1u;", "}"),
    }
    use = uses.get(way) or f"atomic_xor({k.memory('global', 'int', 1).name}, {value});"
    return lines(*statements, use if fault else when(test, use))


@idiom(after_the_end=BOUNDS, before_the_start=BOUNDS, far_away=BOUNDS, index_from_data=BOUNDS)
def neighbours(k, fault):
    m = k.memory(kind=k.pick(*NUMBERS))
    first, last = ("i == 0", f"i == {k.items - 1}")
    wrong = {
        "after_the_end": (last, "l + 1"),
        "before_the_start": (first, "l - 1"),
        "far_away": (k.somebody(), k.pick("one << 24", "-100000 * one")),
        "index_from_data": (k.somebody(), f"in[i] * {k.items}"),
    }
    test, index = wrong.get(fault, (f"l > 0 && {m.at('l - 1')} > 20", "l - 1"))
    return lines(
        m.write("l"),
        m.barrier(),
        k.take(f"l + 1 < {k.size} ? {m.at('l + 1')} : 0", m.kind),
        m.barrier(),
        when(test, m.write(index) if fault and k.chance(0.5) else m.read(index)),
    )


@idiom(
    in_branch=DIVERGENCE,
    one_in_each_branch=DIVERGENCE,
    own_rounds=DIVERGENCE,
    after_break=DIVERGENCE,
    after_continue=DIVERGENCE,
    after_return=DIVERGENCE,
    in_case=DIVERGENCE,
    in_operand=DIVERGENCE,
)
def control_flow(k, fault):
    """Without a fault, either the test is the same for a whole group or there is no barrier."""
    has_barrier = fault or k.chance(0.7)
    wait = FULL_BARRIER if has_barrier else "acc ^= 9u;"
    splitting = k.pick(k.some(), k.somebody())
    alike = k.pick(k.everybody(), "g == one", f"i / {k.size} % 2 == 0", "in[g] > 25")
    test, t = splitting if fault or not has_barrier else alike, k.fresh("t")

    def returning():
        body = lines(when("leaves", "return 1u;"), wait.replace("acc ^= 9u;", ""), "return 2u;")
        return k.function("uint", "int leaves", body)

    forms = {
        "in_branch": lambda: when(test, wait),
        "one_in_each_branch": lambda: when(test, "acc += 1u;", wait, "} else {", wait),
        "own_rounds": lambda: count(t, f"1 + ({test})", "acc += 3u;", wait),
        "after_break": lambda: count(t, 3, when(f"{t} == 1 && ({test})", "break;"), wait),
        "after_continue": lambda: count(t, 2, when(f"{t} == 1 && ({test})", "continue;"), wait),
        "after_return": lambda: f"acc += {returning()}({test});",
        "in_case": lambda: f"switch ((int)({test})) {{\ncase 1:\n{wait}\ndefault:\nacc += 1u;\n}}",
        "in_operand": lambda: f"acc += ({test}) && {returning()}(0) > 1u;",
    }
    return forms[fault or k.pick(*forms)]()


@idiom(by_some=DIVERGENCE)
def search_until_found(k, fault):
    """A loop that the whole group leaves when a flag in shared memory says so."""
    m, t = k.memory(kind="int", length=1), k.fresh("t")
    return lines(
        m.filled(),
        count(
            *(t, 4),
            when(f"l == 1 && {t} == 1 + g % 2", f"{m.at(0)} = -1;"),
            m.barrier(),
            when(f"{m.at(0)} < 0{f' && {k.some()}' if fault else ''}", "break;"),
            "acc += 11u;",
            m.barrier(),
        ),
    )
