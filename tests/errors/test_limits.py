"""Projects just inside and past each limit, with the memory of the process capped."""

import json
import re
import resource
import subprocess
from pathlib import Path

import pytest

from support import blocks as b
from support import host as h
from support import standard as s
from support.product import BLOCKCL, generate, reply_of
from support.server import serving

MAX_BYTES = 64 << 20
CAP = 512 << 20
# A sanitizer reserves terabytes of address space.
CAPS = () if b"__asan_init" in Path(BLOCKCL).read_bytes() else ("RLIMIT_AS", "RLIMIT_DATA")


def cap_memory(process=0):
    for name in CAPS:
        resource.prlimit(process, getattr(resource, name), (CAP, CAP))


def capped(source, *arguments):
    """The diagnostics of a command that reads the project from standard input."""
    done = subprocess.run(
        [BLOCKCL, *arguments, "-", "--json"],
        input=source.encode() if isinstance(source, str) else source,
        capture_output=True,
        preexec_fn=cap_memory,
        timeout=300,
    )
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)["diagnostics"]


def assert_too_large(diagnostics, words):
    assert [item["code"] for item in diagnostics] == ["too-large"]
    assert words in diagnostics[0]["message"]


def of_size(size, start="<xml a='", end="'/>"):
    return start + "a" * (size - len(start) - len(end)) + end


def numbered(pattern, count):
    return "".join(map(pattern.format, range(count)))


def nested(levels, outer, wrapper, innermost):
    """`outer` and `wrapper` have a * where the next level goes."""
    opening, closing = wrapper.split("*")
    inside = opening * (levels - 1) + innermost + closing * (levels - 1)
    return f"<xml>{outer.replace('*', inside)}</xml>"


PRINT = '<block type="text_print"><value name="TEXT">*</value></block>'
NEGATE = '<block type="math_negate"><value name="VALUE">*</value></block>'
REPEAT = (
    '<block type="controls_repeat"><field name="TIMES">2</field>'
    '<statement name="DO">*</statement></block>'
)
NUMBER = '<block type="math_number"/>'
BREAK = '<block type="controls_flow_statements"/>'
FIELD = "<xml><block type='text'><field name='TEXT'>"
WESTERN = "<?xml version='1.0' encoding='cp1252'?>"

# Each makes its project only when it is wanted.
PAST = {
    "an attribute": (lambda: of_size(MAX_BYTES + 1), "64 MB"),
    "a field": (lambda: of_size(MAX_BYTES + 1, FIELD, "</field></block></xml>"), "64 MB"),
    "UTF-16": (lambda: of_size(MAX_BYTES // 2).encode("utf-16"), "64 MB"),
    "once it is UTF-8": (lambda: (WESTERN + FIELD).encode() + b"\x80" * (MAX_BYTES - 99), "64 MB"),
    "once names are put in": (
        lambda: of_size(1 << 20, "<xml><variables><variable id='v'>", "</variable></variables>")
        + "<block type='variables_get'><field name='VAR' id='v'/></block>" * 65
        + "</xml>",
        "64 MB",
    ),
    "a chain": (lambda: "<xml>" + "<block type='a'><next>" * 500_001, "500000 blocks"),
    "expressions": (lambda: nested(1001, PRINT, NEGATE, NUMBER), "1000 deep"),
    "statements": (lambda: nested(1001, REPEAT, REPEAT, BREAK), "1000 deep"),
    "other elements": (lambda: "<xml>" + "<a>" * 1001, "1000 deep"),
    "variables": (lambda: "<xml><variables>" + "<variable/>" * 500_001, "500000 variables"),
    "parts": (lambda: "<xml>" + "<a/>" * 2_000_001, "2000000 fields"),
    "attributes": (lambda: "<xml" + numbered(" a{}=''", 101) + "/>", "100 attributes"),
    "namespaces": (lambda: "<xml>" + numbered("<a xmlns:p='u{}'>", 101), "or namespaces"),
    "names": (lambda: "<xml>" + numbered("<a{}/>", 10_001) + "</xml>", "10000 different"),
    "listed numbers": (
        lambda: b.project(b.array("a", "int", 1_000_001, b.numbers("1 " * 1_000_001))),
        "1000000 numbers",
    ),
}


@pytest.mark.parametrize("way", PAST)
@pytest.mark.sanitized
def test_past_a_limit_is_refused(way):
    make, words = PAST[way]
    assert_too_large(capped(make(), "check"), words)


def test_an_endless_file_is_refused():
    assert_too_large(reply_of("check", Path("/dev/zero"))["diagnostics"], "64 MB")


def test_the_server_refuses_and_goes_on():
    with serving("--no-open") as server:
        cap_memory(server.process.pid)
        for way in ("an attribute", "a chain", "statements"):
            make, words = PAST[way]
            # In chunks, so that the server does not know the length beforehand.
            reply = server.json("POST", "/api/generate", iter([make().encode()]))
            assert_too_large(reply["diagnostics"], words)
        reply = server.json("POST", "/api/generate?outline=1", nested(1000, REPEAT, REPEAT, BREAK))
        assert reply["ok"] and reply["host"].count("for (") == 1000


def test_the_largest_file_is_read():
    assert capped(of_size(MAX_BYTES), "check") == []


def test_the_most_blocks_are_compiled(tmp_path):
    opening = PRINT.replace("*", NUMBER).removesuffix("</block>") + "<next>"
    source = f"<xml>{opening * 250_000}{'</next></block>' * 250_000}</xml>"
    assert capped(source, "generate", "-o", tmp_path) == []
    assert (tmp_path / "host.cpp").read_text().count("print(0);") == 250_000


@pytest.mark.parametrize("flags", [(), ("--plain",)])
def test_the_deepest_nesting_is_compiled(flags, tmp_path):
    for levels, text, count in [
        ((PRINT, NEGATE, NUMBER), r"-[(0]", 999),
        ((REPEAT, REPEAT, BREAK), r"for \(int count", 1000),
    ]:
        assert capped(nested(1000, *levels), "generate", "-o", tmp_path, *flags) == []
        assert len(re.findall(text, (tmp_path / "host.cpp").read_text())) == count


def test_numbered_names_take_the_lowest_free_number(tmp_path):
    inner = b.repeat(2, b.repeat(2), b.repeat(2))
    names = [b.declare(name, 0) for name in ("count", "count_2", "count_4")]
    host, _ = generate(b.project(*names, b.repeat(2, inner), b.repeat(2, b.repeat(2))), tmp_path)
    assert re.findall(r"for \(int count_(\d)", host) == list("356635")


def test_an_unset_variable_is_found_among_many():
    values = [
        s.put(f"v{i}", 1) if i != 130 else b.when(True, [s.put("v130", 1)]) for i in range(200)
    ]
    source = b.project(*values, *[b.show(s.get(f"v{i}")) for i in range(200)])
    assert [item["message"].split()[0] for item in capped(source, "check")] == ["“v130”"]


def sum_of(terms):
    half = len(terms) // 2
    return sum_of(terms[:half]) + sum_of(terms[half:]) if half else terms[0]


def test_too_many_changes_in_one_expression_are_refused():
    names = [f"v{i}" for i in range(5000)]
    steps = [b.Block("increment", TARGET=b.name(name)) for name in names]
    source = b.project(*[b.declare(name, 0) for name in names], b.show(sum_of(steps)))
    assert_too_large(capped(source, "check"), "too many things")


def test_too_much_to_follow_in_plain_form_is_refused(tmp_path):
    arrays = [b.array(f"a{i}", "int", 1) for i in range(7500)]
    source = b.project(*arrays, *[b.when(*[True, []] * 1000) for _ in range(8)])
    assert capped(source, "generate", "-o", tmp_path, "--plain") == []
    # Each jump must release every buffer.
    buffers = [h.buffer(f"a{i}", "int", 1) for i in range(1500)]
    source = b.project(b.repeat(1, *buffers, *[b.when(True, [b.jump("BREAK")])] * 1500))
    assert_too_large(capped(source, "generate", "-o", tmp_path, "--plain"), "plain form")
