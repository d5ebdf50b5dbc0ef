"""Built code is reused, stays within its bound, and is never trusted when damaged."""

import os
import signal

import pytest

from support import blocks as b
from support import values as v
from support.classroom import program
from support.processes import descendants, eventually, have_ended
from support.product import reply_of
from support.server import serving


@pytest.fixture
def env(tmp_path):
    return {"XDG_CACHE_HOME": str(tmp_path)}


def entries(tmp_path):
    """Each file, and the number that changes when it is written anew."""
    return {path: path.stat().st_ino for path in (tmp_path / "blockcl").glob("[!.]*")}


def prints(server, host_number, kernel_number):
    reply = server.run(program(host_number, kernel_number))[-1]
    assert (reply["stdout"], reply["diagnostics"]) == (f"{(7 + host_number) * kernel_number}\n", [])


def test_only_what_was_edited_is_built_again(env, tmp_path):
    with serving(env=env) as server:
        seen = [{}]
        for version in [(1, 2), (1, 2), (3, 2), (3, 4), (1, 2)]:
            prints(server, *version)
            seen.append(entries(tmp_path))
    written = [len(after.items() - before.items()) for before, after in zip(seen, seen[1:])]
    # A host takes one entry. A kernel takes two: as it was built, and after its first launch.
    assert written == [3, 0, 1, 2, 0]


def test_a_cached_build_keeps_its_warnings(env):
    xml = b.project(
        v.raw_definition("#warning on the host", "HOST"),
        v.raw_definition("#warning on the device"),
        b.parallel("i", 1),
    )
    with serving(env=env) as server:
        logs = [server.run(xml)[-1]["build_log"] for _ in range(2)]
    assert logs[0] == logs[1]
    assert "on the host" in logs[0]["host"] and "on the device" in logs[0]["kernel"]


def flip_a_bit(path, _):
    contents = bytearray(path.read_bytes())
    contents[len(contents) // 2] ^= 1
    path.write_bytes(contents)


def test_damaged_entries_are_built_again(env, tmp_path):
    damages = [
        flip_a_bit,
        lambda path, _: path.write_bytes(b""),
        lambda path, _: os.truncate(path, path.stat().st_size // 2),
        lambda path, other: path.write_bytes(other),
        lambda path, _: (path.unlink(), path.mkdir()),
        lambda path, _: (path.unlink(), os.mkfifo(path)),
    ]
    with serving(env=env) as server:
        prints(server, 1, 2)
        for damage in damages:
            sound = {path: path.read_bytes() for path in entries(tmp_path)}
            others = [*sound.values()]
            for path, other in zip(sound, others[1:] + others[:1]):
                damage(path, other)
            damaged = {path: path.is_file() and path.read_bytes() for path in sound}
            prints(server, 1, 2)
            assert len(sound) == 3 and all(path.read_bytes() != damaged[path] for path in sound)


def test_the_cache_is_bounded_and_drops_what_was_used_longest_ago(env, tmp_path):
    def run(number):
        assert reply_of("run", b.project(b.show(number)), *flags, env=env)["ok"]

    flags = []
    run(0)
    ((kept, _),) = first = entries(tmp_path).items()
    limit = 3.9 * (kept.stat().st_size + 4096)
    flags = ["--cache-size", limit / 2**20]
    for number in range(1, 7):
        run(number)
        run(0)
        assert sum(path.stat().st_size for path in entries(tmp_path)) <= limit
    assert first <= entries(tmp_path).items()


def test_no_cache_is_needed(tmp_path):
    (tmp_path / "file").touch()
    assert reply_of("run", program(1, 2), env={"XDG_CACHE_HOME": f"{tmp_path}/file"})["ok"]


def test_the_builder_builds_for_runs_and_comes_back_when_it_is_killed(env, tmp_path):
    def builder():
        """bubblewrap, the builder, and the copy of it that waits for a source."""
        processes = descendants(server.process.pid)
        return len(processes) == 3 and processes

    with serving("--no-open", env=env) as server:
        first = eventually(builder)
        prints(server, 1, 2)
        second = eventually(builder)
        assert len(first - second) == 1
        # The others end with it. If its copy went first, it would report ready once more.
        [itself] = [process for process in second if len(descendants(process)) == 1]
        os.kill(itself, signal.SIGKILL)
        eventually(lambda: have_ended(second))
        prints(server, 1, 3)
        third = eventually(builder)
        prints(server, 1, 4)
        assert len(third - eventually(builder)) == 1
