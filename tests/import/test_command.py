"""blockcl import: its flags, its starter host, and its errors."""

import numpy as np
import pytest

from support.imports import imported, regenerated
from support.product import blockcl, reply_of, script

SCALE = """
kernel void other(global int *unused) {}
kernel void scale(global const float2 *from, global float *to, local int *room, int gain, int2 at)
{
    int column = get_global_id(0), row = get_global_id(1);
    room[get_local_id(1) * 2 + get_local_id(0)] = row;
    barrier(CLK_LOCAL_MEM_FENCE);
    to[row * get_global_size(0) + column] = from[column].y * gain + room[5] * 100 + at.y;
}
"""


def refusal(source, *flags, **options):
    reply = reply_of("import", source, "-o", "-", *flags, **options)
    assert not reply["ok"] and reply["xml"] is None
    return {**reply["diagnostics"][0], "status": reply["status"]}


def test_the_starter_host_takes_files_settings_and_exact_sizes(tmp_path):
    reply = imported(SCALE, "--kernel", "scale", "--global", "4,6", "--local", "2,3")
    assert reply["kernels"] == ["other", "scale"]
    given = np.arange(8, dtype="f4").reshape(4, 2)
    np.save(tmp_path / "from.npy", given)
    flags = f"--in=from={tmp_path}/from.npy", f"--out=to={tmp_path}/to.npy"
    ran = reply_of("run", reply["xml"], "--set=gain=3", "--set=at_y=7", *flags)
    assert ran["ok"], ran
    last_row_of_group = np.arange(6)[:, None] // 3 * 3 + 2
    expected = given[:, 1] * 3 + last_row_of_group * 100 + 7
    np.testing.assert_array_equal(np.load(tmp_path / "to.npy"), expected.ravel())


def test_a_faulty_kernel_imports_and_the_checked_run_shows_its_fault():
    source = """kernel void faulty(global int *a) {
        int few[2] = {1, 2}, i = get_global_id(0);
        if (i < 5) barrier(CLK_GLOBAL_MEM_FENCE);
        a[i + 1] = i == 99 ? few[2] + a[-1] + i / 0 : i << 40;
    }"""
    ran = reply_of("run", imported(source)["xml"], "--checked")
    found = {item["code"]: item["message"] for item in ran["diagnostics"]}
    assert "64" in found["out-of-bounds"], found


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_source_with_a_byte_order_mark_reads_the_same(encoding):
    source = SCALE.replace("kernel void scale", "// Größe\nkernel void scale")
    assert "Größe" in imported(source)["xml"]
    assert imported(source.encode(encoding))["xml"] == imported(source)["xml"]


@pytest.mark.parametrize("name, place", [("main.cl", "line 2"), ("near.h", "near.h:2")])
def test_a_file_in_a_code_page_is_refused_with_its_line(name, place, tmp_path):
    texts = {"main.cl": '#include "near.h"\n// Größe\n' + SCALE, "near.h": "\n// Größe\n"}
    for each, text in texts.items():
        (tmp_path / each).write_bytes(text.encode("latin-1" if each == name else "utf-8"))
    fault = refusal(tmp_path / "main.cl")
    assert (fault["status"], fault["code"]) == (1, "bad-text")
    assert all(words in fault["message"] for words in (name, place, "as UTF-8"))


def test_macros_headers_names_and_comments(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "near.h").write_text("#define TILE (2 * BASE) // Along one side.\n")
    (tmp_path / "more" / "far.h").write_text("#define TWICE(x) ((x) + (x))\n")
    (tmp_path / "main.cl").write_bytes(
        b'#include "near.h"\n#include <far.h>\n/* Caf\xc3\xa9 <b> & ]]> */\n'
        b"kernel void fill(global int *cells /* One each. */) {\n#if FAST\n"
        b"  // First.\n  int width = TILE, height = TWICE(width); // Second.\n"
        b"  cells[get_global_id(0)] = height;\n#else\n#error slow\n#endif\n}\n"
    )
    flags = "-DBASE=4", "-D", "FAST", f"-I{tmp_path}/more"
    assert regenerated(tmp_path / "main.cl", *flags).splitlines()[2:] == [
        "#define BASE 4",
        "// Along one side.",
        "#define TILE (2 * BASE)",
        "",
        "// Café <b> & ]]>",
        "// cells: One each.",
        "__kernel void fill(__global int *cells)",
        "{",
        "    // First.",
        "    int width = TILE;",
        "",
        "    // Second.",
        "    int height = width + width;",
        "    cells[get_global_id(0)] = height;",
        "}",
    ]


def test_printf_prints_what_c_prints():
    source = r"""kernel void say(int n) {
        printf("%u %hhd %s|%5.2f%%", -n, 200 * n, "a\"b", n / 4.0f);
        printf("\t%c\n", 'x');
    }"""
    ran = reply_of("run", imported(source, "--global=1")["xml"])
    assert ran["stdout"] == '4294967295 -56 a"b| 0.25%\tx\n'


def test_a_syntax_error_has_its_place_and_writes_nothing(tmp_path):
    source, project = tmp_path / "bad.cl", tmp_path / "kept.xml"
    source.write_text(
        "#define ONE 1\nkernel void k(global int *a)\n{\n    a[0] = ONE + missing;\n}"
    )
    project.write_text("kept")
    done = blockcl("import", source, "-o", project)
    assert done.returncode == 1 and project.read_text() == "kept"
    assert f"{source}:4:18: use of undeclared identifier 'missing'" in done.stderr


@pytest.mark.parametrize(
    "flags, code",
    [
        (["--kernel=none"], "unknown-name"),
        (["--global=0"], "launch-size"),
        (["--global=1,2,3,4"], "launch-size"),
        (["--global=10", "--local=4"], "launch-size"),
        (["-I/no/such/folder"], "usage"),
    ],
)
def test_bad_flags(flags, code):
    found = refusal(SCALE, *flags)
    assert (found["code"], found["status"]) == (code, 2)


def test_only_import_needs_clang(tmp_path):
    project = imported(SCALE)["xml"]
    without = {"BLOCKCL_CLANG": str(tmp_path / "none")}
    found = refusal(SCALE, env=without)
    assert (found["code"], found["status"]) == ("no-clang", 3)
    assert reply_of("generate", project, "-o", tmp_path, env=without)["ok"]
    broken = {"BLOCKCL_CLANG": script(tmp_path / "clang", "kill -SEGV $$")}
    assert refusal(SCALE, env=broken)["code"] == "clang-failed"


def test_macros_that_never_end_meet_a_limit():
    doubling = "".join(f"#define M{n + 1}(x) M{n}(x) + M{n}(x)\n" for n in range(40))
    source = f"#define M0(x) x\n{doubling}kernel void k(global int *a) {{ *a = M40(1); }}"
    assert refusal(source)["code"] in ("too-large", "clang-failed")


@pytest.mark.parametrize("flags", [[], ["--kernel", "twice"]])
@pytest.mark.parametrize(
    "source", ["", "void twice(int *x) { *x *= 2; }", "#if 0\nkernel void twice() {}\n#endif"]
)
def test_a_source_without_a_kernel_is_refused(source, flags, tmp_path):
    reply = reply_of("import", source, "-o", tmp_path / "k.xml", *flags)
    assert (reply["status"], [item["code"] for item in reply["diagnostics"]]) == (1, ["no-kernel"])
    assert not (tmp_path / "k.xml").exists()


def test_a_kernel_whose_local_array_does_not_tell_its_groups_gets_the_usual_ones():
    source = """kernel void halo(global int *sums) {
        local int s[66];
        int l = get_local_id(0);
        s[l + 1] = 1;
        if (l == 0) s[0] = s[65] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[get_global_id(0)] = s[l] + s[l + 1] + s[l + 2];
    }"""
    reply = imported(source, "--global", "128")
    assert [item["code"] for item in reply["diagnostics"]] == ["launch-size"]
    sums = reply_of("run", reply["xml"])["stdout"].split()[2:]
    assert sums == (["2"] + ["3"] * 62 + ["2"]) * 2


def test_a_pointer_into_a_record_runs_beside_a_barrier_that_can_be_skipped():
    source = """struct Row { int data[4]; };
    kernel void k(global int *out, int waits) {
        local struct Row row;
        int l = get_local_id(0);
        row.data[l] = 10 * l;
        if (waits) barrier(CLK_LOCAL_MEM_FENCE);
        local int *item = &row.data[3 - l];
        out[l] = *item;
    }"""
    project = imported(source, "--global=4", "--local=4")["xml"]
    assert reply_of("run", project)["stdout"] == "out = 30 20 10 0\n"
