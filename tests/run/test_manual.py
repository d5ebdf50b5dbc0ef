"""The man page and the completion follow --help, and the walk through the compiler is true."""

import re
import shlex
from pathlib import Path

import pytest

from support.product import blockcl, execute, generate, output_of
from support.server import BLOCKCL, ROOT

pytestmark = pytest.mark.toolchain


@pytest.fixture(scope="module")
def flags():
    commands = re.findall(r"^  ([a-z]\S*) ", blockcl("--help").stdout, re.M)
    assert {"run", "serve", "doctor"} <= set(commands)
    return {
        name: set(re.findall(r"^  (?:-\w, )?(--[a-z-]+|-\w)", blockcl(name, "--help").stdout, re.M))
        for name in commands
    }


def completions(line, folder=None):
    """Splits the line as bash does, with each = a word."""
    words = [BLOCKCL, *line.replace("=", " = ").replace("  ", " ").split(" ")]
    if line.endswith("="):
        words.pop()
    current = "" if words[-1] == "=" else words[-1]
    done = execute(
        [
            *["bash", "-c"],
            f"source {shlex.quote(str(ROOT / 'packaging/blockcl.bash'))}\n"
            f"COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}\n"
            f"_blockcl {shlex.join([BLOCKCL, current])}; printf '%s\\n' \"${{COMPREPLY[@]}}\"",
        ],
        cwd=folder,
    )
    assert done.stderr == ""
    return set(done.stdout.splitlines()) - {""}


def test_the_man_page(flags):
    page = Path(BLOCKCL).parent / "packaging/blockcl.1"
    done = execute(["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=300n", page])
    assert (done.returncode, done.stderr) == (0, "")
    _, *parts = re.split(r"^   blockcl (\w+)", done.stdout, flags=re.M)
    sections = dict(zip(parts[::2], parts[1::2]))
    assert set(sections) == set(flags)
    for name, text in sections.items():
        assert set(re.findall(r"^ {7}(?:-\w, )?(--[a-z-]+|-\w)", text, re.M)) >= flags[name]


def test_commands_and_flags_are_completed(flags):
    assert completions("") == {*flags, "--help", "--version"}
    for name, own in flags.items():
        assert completions(f"{name} -") - {"-o", "-D", "-I"} == own | {"--help"}


@pytest.mark.parametrize(
    "line, expected",
    [
        ("do", {"doctor"}),
        ("run ", {"my sum.xml", "out"}),
        ("run --checked --set n=3 m", {"my sum.xml"}),
        ("run a.xml ", set()),
        ("run a.xml --device ", {"cpu", "gpu"}),
        ("run a.xml --device=g", {"gpu"}),
        ("run a.xml --timeout ", set()),
        ("run --set n=", set()),
        ("run a.xml --in a=d", {"data.csv"}),
        ("run a.xml --in a=", {"data.csv", "my sum.xml", "out"}),
        ("generate a.xml -o ", {"out"}),
        ("serve ", {"out"}),
        ("grade tw", {"two-dimensions"}),
        ("grade guards a.xml ", {"my sum.xml", "out"}),
        ("grade guards --csv d", {"data.csv"}),
        ("lessons --lang ", {"en", "pt-BR", "ja", "ru"}),
        ("fly ", set()),
    ],
)
def test_values_are_completed(tmp_path, line, expected):
    (tmp_path / "out").mkdir()
    (tmp_path / "my sum.xml").touch()
    (tmp_path / "data.csv").touch()
    assert completions(line, tmp_path) == expected


def test_the_program_in_the_architecture_page_gives_the_code_and_output_shown(tmp_path):
    page = (ROOT / "docs" / "architecture.md").read_text()
    listings = re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S)
    xml = dict(listings)["xml"]
    host, kernel = generate(xml, tmp_path)
    assert {("cpp", host), ("c", kernel), ("text", output_of(xml))} <= set(listings)
