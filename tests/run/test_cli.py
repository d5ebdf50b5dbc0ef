import json

import pytest

from support import blocks as b
from support.product import BLOCKCL, blockcl, example, execute, generate, reply_of

pytestmark = pytest.mark.sanitized

COMMANDS = ["blocks", "check", "devices", "doctor", "generate", "run", "serve"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help(command):
    assert f"  {command} " in blockcl("--help").stdout
    done = blockcl(command, "--help")
    assert done.returncode == 0 and done.stdout.startswith(f"Usage: blockcl {command}")


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("", "Usage"),
        ("fly", "no command “fly”"),
        ("check", "Name a project file"),
        ("check a.xml b.xml", "too many"),
        ("check a.xml --jso", "no flag --jso"),
        ("generate a.xml", "-o DIR"),
        ("run a.xml --timeout soon", "number of seconds"),
        ("run a.xml --set", "needs a value"),
        ("serve --port 99999", "--port"),
        ("serve --jobs 0", "--jobs needs"),
        ("run - --max-memory lots", "--max-memory needs"),
        ("run - --allow /nonexistent", "No such file"),
        ("serve --token=", "--token"),
        ("serve /nonexistent", "No such file"),
    ],
)
def test_wrong_usage(arguments, words):
    done = blockcl(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr


def test_json_is_one_object_on_failure_too(tmp_path):
    reply = reply_of("run", tmp_path / "absent.xml")
    assert (reply["status"], reply["ok"], reply["diagnostics"][0]["block"]) == (1, False, None)
    assert (reply["stdout"], reply["launches"], reply["build_log"]) == (
        "",
        [],
        {"host": "", "kernel": ""},
    )
    assert (
        json.loads(blockcl("check", "--nonsense", "--json").stdout)["diagnostics"][0]["code"]
        == "usage"
    )


def test_a_diagnostic_names_line_and_block_and_cannot_steer_the_terminal():
    done = blockcl("check", "-", stdin=b.project(b.show(1), b.show(b.name("\x1b[2J").set(id="q"))))
    assert done.stderr.startswith("-:3: error: “?[2J” is not known")
    assert done.stderr.endswith("[unknown-name, block var_get “q”]\n")


def test_check_and_generate_need_no_device_or_compiler(tmp_path):
    bare = {"PATH": "/nonexistent", "OCL_ICD_VENDORS": str(tmp_path)}
    assert blockcl("check", example("matrix_sum"), env=bare).returncode == 0
    assert (
        blockcl("generate", example("matrix_sum"), "-o", tmp_path / "a" / "b", env=bare).returncode
        == 0
    )
    assert (tmp_path / "a" / "b" / "Makefile").exists()


def test_generate_writes_nothing_for_a_faulty_project(tmp_path):
    assert reply_of("generate", b.project(b.show(None)), "-o", tmp_path / "out")["status"] == 1
    assert list(tmp_path.iterdir()) == []


def test_generate_leaves_other_peoples_files_alone(tmp_path):
    (tmp_path / "Makefile").write_text("mine")
    assert reply_of("generate", example("vector_add"), "-o", tmp_path)["status"] == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_generate_set_changes_a_default_and_keeps_its_type(tmp_path):
    xml = b.project(b.parameter("scale", 0.5), b.parameter("n", 1))
    assert '<float>("scale", 2.0f)' in generate(xml, tmp_path, "--set", "scale=2")[0]
    for setting in ["m=1", "n=2.5", "n=1); evil(", "n=9999999999", "n"]:
        assert reply_of("generate", xml, "-o", tmp_path, "--set", setting)["status"] == 2


@pytest.mark.toolchain
def test_devices_lists_pocl():
    devices = json.loads(blockcl("devices", "--json").stdout)["devices"]
    pocl = next(device for device in devices if "Portable" in device["platform"])
    assert f"{pocl['index']}  cpu  {pocl['name']}" in blockcl("devices").stdout
    for choice in (str(pocl["index"]), pocl["name"][1:8].upper()):
        assert reply_of("run", example("vector_add"), "--device", choice)["device"] == pocl["name"]


def test_blocks_lists_the_catalogue():
    listing = blockcl("blocks").stdout
    categories = json.loads(blockcl("blocks", "--json").stdout)["categories"]
    types = [entry["type"] for category in categories for entry in category["blocks"]]
    assert "parallel_for" in types and all(f"  {name} " in listing for name in types)


@pytest.mark.parametrize("flags", [[], ["--checked"]])
def test_a_run_ends_quietly_when_its_reader_stops(flags):
    xml = b.project(b.loop(True, b.show("again")))
    done = execute(
        ["bash", "-o", "pipefail", "-c", '"$@" | head -1', "-", BLOCKCL, "run", "-", *flags], xml
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "again\n", "")
