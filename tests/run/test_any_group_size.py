"""A launch “in groups of any size” takes its groups from the kernel's local arrays."""

import pytest

from support import blocks as b
from support.blocks import here, name as n
from support.diagnostics import assert_reported
from support.product import generate, output_of
from support.values import address, at, pointer, raw, takes_pointer

pytestmark = pytest.mark.any_device

LOCAL_ID = b.work_item("get_local_id")
Y, Z = (b.work_item("get_local_id", dimension) for dimension in (1, 2))
GROUP_SIZE = b.work_item("get_local_size")
GROUP = b.work_item("get_group_id")
IN_RANGE = b.when(b.compare(b.work_item(), ">=", 1000), [b.declare("extra", 1)])


def list_of(length, text="s"):
    return b.local_array(text, "int", length)


def put(*indices, text="s"):
    return b.store(text, list(indices), 1)


def shared(*first):
    """Another work-item's element is read."""
    return [b.barrier(), b.store("out", [b.work_item()], b.element("s", *(first or [0])))]


def program(items, *body, fit="EXACTLY", length=None, others=()):
    parameters = [b.takes("out", "int", 1)] + [b.takes_local("s", "int")] * (length is not None)
    arguments = [n("out")] + [length] * (length is not None)
    return [
        b.parameter("many", 1024),
        b.array("out", "int", 1024),
        here(b.launch("k", items, *arguments, fit=fit)),
        b.kernel("k", parameters, *body),
        *others,
    ]


def plain(items, length=256, **options):
    return program(items, list_of(length), put(LOCAL_ID), *shared(), **options)


def tile(items, sizes, *stores):
    size = b.shape(*sizes) if len(sizes) > 1 else sizes[0]
    return program(b.shape(*items), list_of(size), *stores, *shared(*[0] * len(sizes)))


HALO = [list_of(258), put(LOCAL_ID + 1), *shared()]
SHORTER = [list_of(64, "t"), put(LOCAL_ID, text="t")]
ADAPTS = b.store("out", [GROUP], GROUP_SIZE)

GROUPS = {
    "list": (".in_groups_of(256)", plain(1024)),
    "the shape of an array": (".in_groups_of(256)", plain(n("out"))),
    "fewer work-items": (".in_groups_of(64)", plain(64)),
    "a parameter": (".in_groups_of(many < 256 ? many : 256)", plain(n("many"))),
    "rounded up": (
        ".in_groups_of(256)",
        program(64, list_of(256), IN_RANGE, put(LOCAL_ID), *shared(), fit="AT_LEAST"),
    ),
    "rounded up with no test": (".in_groups_of(64)", plain(64, fit="AT_LEAST")),
    "variable": (
        ".in_groups_of(128)",
        program(
            1024, list_of(128), b.declare("l", 0), b.assign("l", LOCAL_ID), put(n("l")), *shared()
        ),
    ),
    "function": (
        ".in_groups_of(128)",
        program(
            1024,
            list_of(128),
            b.do("mark", n("s"), b.invoke("me")),
            *shared(),
            others=[
                b.function("me", "int", [], b.returns(LOCAL_ID)),
                b.function(
                    "mark", "void", [b.takes("s", "int", 1), b.takes("at", "int")], put(n("at"))
                ),
            ],
        ),
    ),
    "unsigned ids": (
        ".in_groups_of({8, 16})",
        tile((64, 64), (128,), put(b.cast(Y, "uint") * 16 + b.cast(LOCAL_ID, "uint"))),
    ),
    "a shift": (
        ".in_groups_of({8, 16})",
        tile((64, 64), (128,), put(b.bits(Y, "<<", 4) + LOCAL_ID)),
    ),
    "pointer": (
        ".in_groups_of(128)",
        program(
            1024,
            list_of(128),
            b.do("mark", n("s")),
            *shared(),
            others=[
                b.function(
                    "mark",
                    "void",
                    [takes_pointer("p", "int")],
                    b.declare("x", at(n("p") + LOCAL_ID)),
                )
            ],
        ),
    ),
    "pointer to a row": (
        ".in_groups_of({8, 16})",
        tile(
            (64, 64), (8, 16), pointer("p", address(b.element("s", Y, 0))), put(LOCAL_ID, text="p")
        ),
    ),
    "after raw text": (
        ".in_groups_of(128)",
        program(
            1024, list_of(128), b.declare("l", LOCAL_ID), raw("(void)l;"), put(n("l")), *shared()
        ),
    ),
    "raw text asks for its size": (
        ".in_groups_up_to(256)",
        program(1000, list_of(256), put(LOCAL_ID), *shared(), raw("(void)get_local_size(0);")),
    ),
    "raw text shares it": (
        ".in_groups_of(256)",
        program(1024, list_of(256), put(LOCAL_ID), raw("(void)s[0];")),
    ),
    "own elements": (".in_groups_up_to(256)", program(1024, list_of(256), put(LOCAL_ID))),
    "local list": (".in_groups_of(32)", program(1024, put(LOCAL_ID), *shared(), length=32)),
    "local list of a parameter": (
        ".in_groups_of(many)",
        program(n("many"), put(LOCAL_ID), *shared(), length=n("many")),
    ),
    "pairs": (
        ".in_groups_of(128)",
        program(1024, list_of(256), put(2 * LOCAL_ID), put(2 * LOCAL_ID + 1), *shared()),
    ),
    "a test of the id": (
        ".in_groups_of(256)",
        program(
            1024,
            list_of(256),
            put(LOCAL_ID),
            b.when(b.compare(LOCAL_ID, "<", 128), [put(LOCAL_ID + 128)]),
            *shared(),
        ),
    ),
    "matrix": (".in_groups_of({8, 16})", tile((64, 64), (8, 16), put(Y, LOCAL_ID))),
    "padded": (".in_groups_of({16, 16})", tile((64, 64), (16, 17), put(Y, LOCAL_ID))),
    "flattened": (".in_groups_of({8, 16})", tile((64, 64), (128,), put(Y * 16 + LOCAL_ID))),
    "3D": (".in_groups_of({2, 4, 8})", tile((8, 8, 8), (2, 4, 8), put(Z, Y, LOCAL_ID))),
    "beyond any device": (".in_groups_up_to(8192)", plain(1024, 8192)),
    "asks for its size": (
        ".in_groups_up_to(256)",
        program(1000, list_of(256), put(LOCAL_ID), *shared(), ADAPTS),
    ),
    "halo, and asks for its size": (".in_groups_up_to(256)", program(1024, *HALO, ADAPTS)),
    "halo in one group": (".in_groups_of(100)", program(100, *HALO)),
    "halo in the usual groups": ("", program(1024, *HALO, fit="AT_LEAST")),
    "strides": (
        "",
        program(
            1000, list_of(64), b.count("i", LOCAL_ID, 64, put(n("i")), step=GROUP_SIZE), *shared()
        ),
    ),
    "after a stop that the id decides": (
        "",
        program(
            1000,
            list_of(8),
            b.declare("is_extra", b.compare(LOCAL_ID // 8, "!=", 0)),
            b.when(n("is_extra"), [b.stop()]),
            put(LOCAL_ID),
        ),
    ),
    "only under a test": (
        "",
        program(1000, list_of(8), b.when(b.compare(LOCAL_ID, "<", 8), [put(LOCAL_ID)]), *shared()),
    ),
}


@pytest.mark.sanitized
@pytest.mark.parametrize("case", GROUPS)
def test_the_group_that_a_launch_gets(case, tmp_path):
    group, blocks = GROUPS[case]
    host, _ = generate(b.project(*blocks), tmp_path)
    assert f"){group}," in host and ("in_groups" in host) == bool(group), host


@pytest.mark.parametrize(
    "words, blocks",
    [
        ("“s” is for groups of 256, and 1000 work-items", plain(1000)),
        ("does not tell which", program(1024, *HALO)),
        ("does not tell which", tile((64, 64), (18, 18), put(Y + 1, LOCAL_ID + 1))),
        ("does not tell which", program(1024, list_of(256), put(LOCAL_ID), *SHORTER, *shared())),
    ],
)
def test_it_asks_for_a_size_that_it_cannot_tell(words, blocks):
    assert_reported("error", ("launch-size", words, *blocks))


def group_sums(text, length, limit):
    total = b.count("i", 0, limit, b.add_to("sums", [GROUP], b.element("s", n("i"))))
    return b.kernel(
        text,
        [b.takes("sums", "int", 1)],
        list_of(length),
        b.declare("l", LOCAL_ID),
        put(n("l")),
        b.barrier(),
        b.when(b.compare(n("l"), "==", 0), [total]),
    )


def test_a_run_a_check_and_a_plain_export_launch_alike(run_plain):
    launches = [
        ("whole", 1024, "EXACTLY", [256] * 4),
        ("whole", 0, "EXACTLY", []),
        ("adapts", 1024, "EXACTLY", [256] * 4),
        ("adapts", 100, "EXACTLY", [100]),
        ("adapts", 320, "EXACTLY", [64] * 5),
        ("adapts", 300, "AT_LEAST", [256] * 2),
    ]
    blocks = [group_sums("whole", 256, 256), group_sums("adapts", 256, GROUP_SIZE)]
    for i, (text, items, fit, _) in enumerate(launches):
        blocks += [b.parameter(f"n{i}", items), b.array(f"a{i}", "int", 5)]
        blocks += [b.launch(text, n(f"n{i}"), n(f"a{i}"), fit=fit), b.show(n(f"a{i}"))]
    xml = b.project(*blocks)
    expected = "".join(" ".join(map(str, (sums + [0] * 5)[:5])) + "\n" for *_, sums in launches)
    assert output_of(xml) == output_of(xml, "--checked") == run_plain(xml).stdout == expected


def test_an_array_beyond_the_devices_limit_gets_smaller_groups():
    xml = b.project(
        b.array("sums", "int", 16384),
        b.launch("k", 16384, n("sums")),
        b.show(n("sums")),
        group_sums("k", 8192, GROUP_SIZE),
    )
    assert sum(map(int, output_of(xml).split())) == 16384
