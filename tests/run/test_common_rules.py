"""Where another language needs its own copy of a rule in runtime/common/, the copy agrees."""

import numpy as np
import pytest

from run.test_trace import trace
from support import blocks as b
from support import host as h
from support.blocks import Block, name as n
from support.machine import device_names
from support.product import ROOT, execute, output_of, reply_of
from support.reference import random_ints

REALS = {
    "float": "0 -1.5 100 0.1 0.00001 0.000001 1e-7 1.5e-10 123456790 10000000000000000 1e+21 "
    "3.4028235e+38 1e-45 0.33333334 NaN -Infinity",
    "double": "0 -1.5 0.30000000000000004 0.0000123 1e-7 123456.789 1000000000000000 "
    "123456789012345680000 1e+21 1.7976931348623157e+308 5e-324 NaN Infinity",
}


@pytest.mark.parametrize("real", REALS)
def test_a_program_a_trace_and_the_editor_print_reals_alike(real, tmp_path):
    texts = REALS[real].split()
    file = tmp_path / "reals.npy"
    np.save(file, np.array([float(text) for text in texts], real.replace("float", "float32")))
    read = b.element("reals", n("k"))
    xml = b.project(
        b.array("reals", real, len(texts), role="input"),
        b.array("copy", real, len(texts)),
        b.parallel("i", 1, b.count("k", 0, len(texts), b.store("copy", [n("k")], read))),
        b.count("k", 0, len(texts), b.show(b.element("copy", n("k")))),
    )
    assert output_of(xml, f"--in=reals={file}").split() == texts

    events = trace(xml, f"--in=reals={file}")["trace"]["events"]
    assert [each["text"] for each in events if each["kind"] == "write"] == texts

    command = ["node", "--import", "tsx", "tests/support/editor_prints.ts"]
    assert execute(command, file.read_bytes(), cwd=ROOT).stdout.split() == texts


@pytest.mark.toolchain
def test_the_host_and_the_device_draw_the_same_numbers(run_plain):
    def draws(kind):
        return b.random(kind, 9, n("i"), -50, 1000)

    def printed_by_both(kind):
        return [
            b.array(f"{kind}s", kind, 8),
            b.parallel("i", 8, b.store(f"{kind}s", [n("i")], draws(kind))),
            b.count("i", 0, 8, b.show(draws(kind)), b.show(b.element(f"{kind}s", n("i")))),
        ]

    xml = b.project(*printed_by_both("int"), *printed_by_both("float"))
    lines = output_of(xml).split()
    assert lines[0::2] == lines[1::2]
    assert lines[0:16:2] == [str(each) for each in random_ints(9, 8, -50, 1000)]
    assert run_plain(xml).stdout.split() == lines


SECOND_NAME = object()


@pytest.mark.toolchain
@pytest.mark.parametrize(
    "choice, chosen", [("Any", "0"), ("CPU", "0"), ("1", "1"), ("01", ""), (SECOND_NAME, "1")]
)
def test_both_forms_choose_the_same_device(choice, chosen, run_plain):
    env = {"POCL_DEVICES": "basic pthread"}
    if choice is SECOND_NAME:
        choice = device_names(env)[1][1:].title()
    xml = b.project(Block("device_choose", DEVICE=choice), b.show(h.this_device()))
    assert reply_of("run", xml, env=env)["stdout"].strip() == chosen
    assert run_plain(xml, env=env).stdout.strip() == chosen
