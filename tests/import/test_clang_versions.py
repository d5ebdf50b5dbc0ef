"""Every Clang that is installed gives the same blocks. scripts/test installs 15, 19 and 22."""

import json
import shutil
from pathlib import Path

import pytest

from support.imports import kernel_of
from support.product import CLANGS, example, reply_of, script
from support.random_c import random_kernel
from support.server import serving

# What Clang's later versions name, build or judge differently.
CHANGED = """
typedef struct { int a; float2 b; } Unnamed;
typedef struct Tagged { Unnamed inner; } Alias;
typedef enum { LOW, HIGH } Level;
typedef struct Pointed { int c; } *Pointer;
kernel void work(global Alias *all, global int *out, Level level)
{
    struct { int u; } own;
    own.u = sizeof(Unnamed) + (out + 3 - out) + get_global_id(0) * HIGH;
    size_t i = get_global_id(0) % vec_step(int4);
    out[i] = all[i].inner.a + own.u + level;
}
"""
ONCE_ONLY_WARNED_OF = """
void clear(local int *first) { first[0] = 0; }
kernel void work(global int *out)
{
    local int grid[2][2];
    const two = 2;
    clear(grid);
    out[0] = grid[0][0] + two;
}
"""
SOURCES = {
    "changed": lambda: CHANGED,
    "once only warned of": lambda: ONCE_ONLY_WARNED_OF,
    "random": lambda: random_kernel(0),
    "ray_caster": lambda: kernel_of(example("ray_caster")),
    "pattern_sort": lambda: kernel_of(example("pattern_sort")),
    **{path.name: path.read_text for path in sorted(Path(__file__).parent.glob("*.cl"))},
}


def import_with(clang, source):
    return reply_of("import", source, "-o", "-", env={"BLOCKCL_CLANG": clang})


@pytest.mark.skipif(len(CLANGS) < 2, reason="only one Clang is installed")
@pytest.mark.parametrize("name", SOURCES)
def test_each_gives_the_same_blocks(name):
    source = SOURCES[name]()
    oldest = import_with(CLANGS[0], source)
    assert oldest["status"] == 0 and 'type="kernel_define"' in oldest["xml"], oldest["diagnostics"]
    for clang in CLANGS[1:]:
        assert import_with(clang, source) == oldest, clang


def test_the_newest_keeps_nothing_as_text():
    assert import_with(CLANGS[-1], CHANGED)["diagnostics"] == []


def test_the_editor_imports_with_a_clang_in_a_prefix_of_its_own(tmp_path):
    for folder in ("bin", "libexec"):
        (tmp_path / folder).mkdir()
    script(tmp_path / "libexec/real", f'exec {shutil.which(CLANGS[-1])} "$@"')
    clang = script(tmp_path / "bin/clang", f'exec {tmp_path}/libexec/real "$@"')
    with serving("--no-open", env={"BLOCKCL_CLANG": clang}) as server:
        reply = server.json("POST", "/api/import", json.dumps({"source": CHANGED}))
    assert (reply["diagnostics"], reply["kernels"]) == ([], ["work"])
