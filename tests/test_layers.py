import re

import pytest

from support.product import ROOT

LAYERS = "base lang project front standard check lower emit run import inspect grade".split()
LAYERS += ["app", "http", "cli"]


def test_every_folder_has_a_place_in_the_order():
    assert {path.name for path in (ROOT / "server").iterdir() if path.is_dir()} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_includes_only_those_before_it(layer):
    included = set()
    for source in (ROOT / "server" / layer).glob("*.[ch]"):
        included.update(re.findall(r'^#include "([^/"]*)', source.read_text(), re.M))
    assert layer in included
    assert included <= set(LAYERS[: LAYERS.index(layer) + 1])
