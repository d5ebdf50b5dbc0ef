import re

import pytest

from support.product import ROOT

SERVER = ROOT / "server"
STAGES = "lang project front standard analysis check lower emit plain targets/opencl".split()
TOOLS = "run inspect tune import grade export doctor".split()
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
