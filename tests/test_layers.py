import re

import pytest

from support.product import ROOT

SERVER = ROOT / "server"
STAGES = (
    "lang project front standard analysis check lower instrument emit plain targets/opencl".split()
)
TOOLS = "run inspect compare tune import grade export doctor".split()
LAYERS = ["base", *(f"compiler/{stage}" for stage in STAGES), "compiler", "jobs"]
LAYERS += [*(f"tools/{tool}" for tool in TOOLS), "http", "cli"]


def test_every_folder_has_a_place_in_the_order():
    folders = {str(path.parent.relative_to(SERVER)) for path in SERVER.glob("**/*.[ch]")}
    assert folders == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_includes_only_those_before_it(layer):
    included = set()
    for source in (SERVER / layer).glob("*.[ch]"):
        included.update(re.findall(r'^#include "(.*)/[^/]*"', source.read_text(), re.M))
    assert layer in included
    assert included <= {"runtime/common", *LAYERS[: LAYERS.index(layer) + 1]}


OPENCL_C_WORDS = re.compile(
    r"\b__(?:kernel|global|local|constant|private|read_only|write_only|attribute__)\b"
    r"|\b(?:cl|CLK|convert|as|get)_\w*|\b(?:uchar|ushort|uint|ulong|long|half|restrict)\b"
    r"|\b(?:sampler|event|image\w+)_t\b|\b_(?:sat|rt[eznp])\b|#pragma (?!omp)"
)
HOST_WORDS = re.compile(r"\b(?:bcl|my)::|\[\[|#pragma omp|BCL_(?:EACH|FIELDS)")


def spelt_words(pattern, sources):
    """The matches in the files' string literals, which are what a printer can write."""
    token = re.compile(r"""//.*|'(?:\\.|[^'\\])'|("(?:\\.|[^"\\])*")""")
    return {
        (source.name, word)
        for source in sources
        for literal in token.findall(source.read_text())
        for word in pattern.findall(literal)
    }


def test_only_the_target_spells_opencl_c():
    assert spelt_words(OPENCL_C_WORDS, (SERVER / "compiler/emit").glob("*.[ch]")) == set()
    in_target = spelt_words(OPENCL_C_WORDS, (SERVER / "compiler/targets/opencl").glob("*.c"))
    assert {"__global", "cl_khr_fp64", "convert_", "half"} <= {word for _, word in in_target}


def test_only_the_hosts_files_spell_its_cpp():
    found = spelt_words(HOST_WORDS, (SERVER / "compiler/emit").glob("*.[ch]"))
    assert {name.startswith("host") for name, _ in found} == {True}
