"""What a program can reach from its sandbox, and how each limit ends it."""

import json
import os
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from support import blocks as b
from support import host as h
from support import values as v
from support.blocks import name as n
from support.processes import descendants, eventually, have_ended, programs_under
from support.product import BLOCKCL, blockcl, example, execute, output_of, reply_of, script
from support.raw_host import native
from support.server import serving

# The first line has no end, and must be kept all the same.
FIRST_WORDS = 'fputs("so far", stdout); usleep(120000);'
LIMITS = {
    "endless loop": ("for (volatile int go = 1; go;) {}", "timeout", "--timeout", "0.5"),
    "endless sleep": ("pause();", "timeout", "--timeout", "0.5"),
    "endless printing": ('for (;;) puts("more");', "output-limit", "--max-output", "0.1"),
    "endless errors": ('for (;;) fputs("more", stderr);', "output-limit", "--max-output", "0.1"),
    "growing memory": (
        "for (int i = 0; i < 2000; i++) fill(1);",
        "memory-limit",
        "--max-memory",
        "100",
    ),
    "memory spread over processes": (
        "for (int i = 0; i < 4; i++) if (fork() == 0) break;\nfill(40); pause();",
        *("memory-limit", "--max-memory", "100"),
    ),
    "shared memory": (
        "memset(mmap(0, 200 << 20, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 1, 200 << 20);"
        "pause();",
        *("memory-limit", "--max-memory", "100"),
    ),
    "processes": (
        "for (int i = 0; i < 300; i++) if (fork() == 0) break;\npause();",
        *("process-limit", "--max-processes", "30"),
    ),
    "threads": (
        "for (int i = 0; i < 300; i++) { pthread_t t;"
        "pthread_create(&t, 0, [](void *p) { pause(); return p; }, 0); } pause();",
        *("process-limit", "--max-processes", "30"),
    ),
    "one large file": (
        'FILE *f = fopen("/tmp/f", "w"); while (fputs("0123456789", f) >= 0) {}',
        *("disk-limit", "--max-disk", "2"),
    ),
    "many empty files": (
        'for (int i = 0; i < 5000; i++) { char name[] = "/tmp/XXXXXX"; close(mkstemp(name)); }',
        *("disk-limit", "--max-disk", "2"),
    ),
}


@pytest.mark.parametrize("case", LIMITS)
def test_each_limit_is_named_and_keeps_the_output(case, tmp_path):
    code, expected, flag, value = LIMITS[case]
    flags = ["--timeout", "30", flag, value]
    reply = reply_of("run", native(FIRST_WORDS + code), *flags, env={"TMPDIR": str(tmp_path)})
    (problem,) = reply["diagnostics"]
    assert (problem["code"], reply["status"], reply["stdout"][:6]) == (expected, 1, "so far")
    assert flag in problem["message"] and f" {value} " in problem["message"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("crash", ["abort();", "raise(SIGSEGV);", "raise(SIGFPE);"])
def test_a_crash_keeps_an_unfinished_line(crash):
    env = {"ASAN_OPTIONS": "handle_segv=0:handle_sigfpe=0"}
    reply = reply_of("run", native('fputs("so far", stdout);' + crash), env=env)
    assert (reply["diagnostics"][0]["code"], reply["stdout"]) == ("crash", "so far")
    assert "crashed (" in reply["diagnostics"][0]["message"]


def test_a_huge_array_is_refused_on_its_block():
    huge = b.array("a", "double", 2_000_000_000).set(id="here")
    xml = b.project(b.show(1), huge, b.store("a", [0], 1).set(id="here"))
    reply = reply_of("run", xml, "--max-memory", "500")
    (problem,) = reply["diagnostics"]
    assert (problem["code"], problem["block"], reply["stdout"]) == ("memory-limit", "here", "1\n")
    assert "15258 MB" in problem["message"] and "--max-memory" in problem["message"]


@pytest.mark.toolchain
def test_small_limits_leave_room_for_the_compilers(tmp_path):
    flags = ["--max-memory", "200", "--max-disk", "1"]
    reply = reply_of("run", example("vector_add"), *flags, env={"XDG_CACHE_HOME": str(tmp_path)})
    assert reply["ok"], reply


def test_the_output_limit_holds_on_stdout_too():
    xml = b.project(b.loop(True, b.show("x" * 99)))
    done = blockcl("run", "-", "--max-output", "1", stdin=xml)
    assert (len(done.stdout), done.returncode) == (1 << 20, 1) and "--max-output" in done.stderr


def test_the_compiler_has_limits(tmp_path):
    env = {"CXX": script(tmp_path / "cxx", "sleep 100")}
    reply = reply_of("run", b.project(b.show(1)), "--build-timeout", "0.5", env=env)
    (problem,) = reply["diagnostics"]
    assert problem["code"] == "timeout" and "--build-timeout" in problem["message"]


def test_a_save_past_the_disk_limit_leaves_the_old_file(tmp_path):
    (tmp_path / "a.npy").write_text("old")
    xml = b.project(b.array("a", "int", 1 << 20), h.save("a", "a.npy"))
    reply = reply_of("run", xml, "--folder", tmp_path, "--max-disk", "3")
    assert [item["code"] for item in reply["diagnostics"]] == ["disk-limit"]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_full_disk_leaves_the_old_file(tmp_path):
    (tmp_path / "p.xml").write_text(b.project(b.array("a", "int", 1 << 20), h.save("a", "a.npy")))
    (disk := tmp_path / "disk").mkdir()
    steps = 'mount -t tmpfs -o size=100k none "$1" && cd "$1" && echo old >a.npy'
    steps += '; "$0" run ../p.xml --folder . --force; ls; cat a.npy'
    done = execute(["unshare", "-rm", "sh", "-c", steps, BLOCKCL, disk])
    assert done.stdout == "a.npy\nold\n" and "No space left" in done.stderr


def test_saving_one_file_again_and_again_counts_once(tmp_path):
    xml = b.project(b.array("a", "int", 1 << 18), b.repeat(5, h.save("a", "a.npy")))
    output_of(xml, "--folder", tmp_path, "--max-disk", "3")
    assert (tmp_path / "a.npy").stat().st_size > 1 << 20


def outcomes(attempts, *flags, **options):
    """Whether each C expression is true in the program."""
    code = "\n".join(f'printf("%d", !!({attempt}));' for attempt in attempts)
    reply = reply_of("run", native(code), *flags, **options)
    assert reply["ok"], reply
    return dict(zip(attempts, map(int, reply["stdout"]), strict=True))


def test_a_program_reaches_nothing_of_the_users(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    env = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "cache"), "MY_SECRET": "1"}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        attempts = [
            f'access("{tmp_path}/secret.txt", R_OK) == 0',
            f'access("{tmp_path}/cache/blockcl", F_OK) == 0',
            'access("/etc/passwd", R_OK) == 0',
            'getenv("MY_SECRET")',
            f"kill({os.getpid()}, 0) == 0",
            f"connects({port})",
        ]
        free = outcomes(attempts, "--no-sandbox", env=env)
        confined = outcomes(attempts, "--folder", tmp_path, env=env)
    assert (free, confined) == (dict.fromkeys(attempts, 1), dict.fromkeys(attempts, 0))


def test_only_the_scratch_folder_can_be_written():
    folders = ["/usr", "/", "/dev", "/dev/shm", "/etc", ".", "/proc/sys/kernel/hostname"]
    refused = [f'access("{folder}", W_OK) == 0' for folder in folders] + [
        'syscall(SYS_memfd_create, "", 0) >= 0',
        "prctl(PR_SET_PDEATHSIG, 0) == 0",
        'chmod("/tmp", 0755) == 0',
        'system("unshare --user true 2>/dev/null") == 0',
    ]
    allowed = ['access("/tmp", W_OK) == 0', 'system("unshare --version >/dev/null") == 0']
    assert outcomes(refused + allowed) == dict.fromkeys(refused, 0) | dict.fromkeys(allowed, 1)


@pytest.mark.parametrize("side", ["HOST", "DEVICE"])
def test_a_compiler_reads_only_what_is_allowed(side, tmp_path):
    header = tmp_path / "mine.h"
    value = b.store("a", [0], v.raw_value("MINE", "int"))
    xml = b.project(
        v.raw_definition(f'#include "{header}"', side),
        b.array("a", "int", 1),
        value if side == "HOST" else b.parallel("i", 1, value),
        b.show(n("a")),
    )
    for number in (41, 42):
        header.write_text(f"#define MINE {number}\n")
        assert output_of(xml, "--allow", tmp_path) == f"{number}\n"
    assert reply_of("run", xml)["diagnostics"][0]["code"] == "build-failed"


def test_raw_text_gets_only_the_files_that_blocks_may(tmp_path):
    folder = tmp_path / "project"
    (folder / ".hidden").mkdir(parents=True)
    (folder / "link.txt").symlink_to(tmp_path / "outside.txt")
    (folder / "up").symlink_to(tmp_path)
    for path in ["outside.txt", "project/key", "project/.hidden/a.txt", "project/data.txt"]:
        (tmp_path / path).write_text("old")
    lead = f"<folder>/{folder}/"
    names = ["../outside.txt", "key", ".hidden/a.txt", "link.txt", "up/outside.txt"]
    refused = [f'{act}("{lead}{name}")' for act in ("reads", "saves") for name in names] + [
        f'reads("{tmp_path}/outside.txt")',
        f'saves("{tmp_path}/outside.txt")',
    ]
    allowed = [f'reads("{lead}data.txt")', f'saves("{lead}new.txt")']
    found = outcomes(refused + allowed, "--folder", folder)
    assert found == dict.fromkeys(refused, 0) | dict.fromkeys(allowed, 1)
    assert (tmp_path / "outside.txt").read_text() == (folder / "key").read_text() == "old"


def test_a_function_that_is_only_declared_fails_the_build():
    xml = b.project(v.raw_definition("int absent(int);", "HOST"), v.raw("absent(1);"))
    reply = reply_of("run", xml)
    assert reply["diagnostics"][0]["code"] == "build-failed"
    assert "undefined reference to absent(int)" in reply["build_log"]["host"]


# It ignores every signal that it can, and has a child in a process group of its own.
STUBBORN = native(
    "for (int number = 1; number < 32; number++) signal(number, SIG_IGN);"
    'if (fork() == 0) { setpgid(0, 0); puts("started"); } for (;;) pause();'
)


@pytest.mark.parametrize("ending", ["client leaves", "server stops", "server is killed"])
def test_no_program_outlives_its_reason(ending, tmp_path):
    status = -signal.SIGKILL if ending == "server is killed" else 0
    with serving("--timeout", 600, env={"TMPDIR": str(tmp_path)}, exit_status=status) as server:
        response = server.start_run(STUBBORN)
        pid = server.process.pid
        processes = programs_under(pid) if ending == "client leaves" else descendants(pid)
        assert len(processes) >= 4
        {
            "client leaves": response.close,
            "server stops": server.process.terminate,
            "server is killed": server.process.kill,
        }[ending]()
        eventually(lambda: have_ended(processes))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("number, status", [(signal.SIGINT, 1), (signal.SIGKILL, -9)])
def test_a_signal_to_the_command_ends_the_program_too(number, status, tmp_path):
    (tmp_path / "p.xml").write_text(STUBBORN)
    with subprocess.Popen([BLOCKCL, "run", tmp_path / "p.xml"], stdout=subprocess.PIPE) as run:
        assert run.stdout.readline() == b"started\n"
        processes = descendants(run.pid)
        run.send_signal(number)
    assert run.returncode == status and len(processes) >= 4
    eventually(lambda: have_ended(processes))


def test_a_run_ends_at_the_limit_even_if_nobody_reads():
    with serving("--timeout", 1) as server:
        response = server.start_run(b.project(b.show("started"), b.loop(True)))
        eventually(lambda: not programs_under(server.process.pid))
        assert json.load(response)["diagnostics"][0]["code"] == "timeout"


def test_output_that_is_not_utf_8_arrives_legibly():
    # A character is split between two writes, and another is cut off by the end.
    code = r'printf("m\351dia \xc3"); usleep(120000); printf("\xa9%c.\xe2\x82", 0);'
    with serving() as server:
        *events, reply = server.run(native(code))
    streamed = "".join(event["text"] for event in events if event["event"] == "stdout")
    assert streamed == reply["stdout"] and streamed.rstrip("\ufffd") == "m\ufffddia é\ufffd."
    assert streamed.endswith("\ufffd")


@pytest.fixture
def broken_sandbox(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "tmp").mkdir()
    script(tmp_path / "bin/bwrap", "echo 'bwrap: No permissions for a namespace' >&2; exit 1")
    return {
        "PATH": f"{tmp_path}/bin:{os.environ['PATH']}",
        "TMPDIR": f"{tmp_path}/tmp",
        "XDG_CACHE_HOME": str(tmp_path),
    }


def test_without_a_sandbox_a_user_is_told_once_and_goes_on(broken_sandbox):
    first, second = [blockcl("run", example("vector_add"), env=broken_sandbox) for _ in range(2)]
    assert first.stdout == second.stdout and "result[3]:10.00" in first.stdout
    assert first.stderr.count("No permissions for a namespace") == 1 and second.stderr == ""
    with serving("--timeout", 1, env=broken_sandbox) as server:
        assert not server.json("GET", "/api/server")["sandbox"]
        replies = [server.run(b.project(each))[-1] for each in (b.show(1), b.loop(True))]
    assert [[item["code"] for item in reply["diagnostics"]] for reply in replies] == [
        ["no-sandbox"],
        ["timeout"],
    ]
    assert replies[0]["ok"] and list(Path(broken_sandbox["TMPDIR"]).iterdir()) == []


def test_without_a_sandbox_a_class_server_refuses(broken_sandbox):
    done = blockcl("serve", "--port", 0, "--public-url", "http://class.test", env=broken_sandbox)
    assert (done.returncode, done.stdout) == (3, "") and "No permissions" in done.stderr
    assert blockcl("serve", "--public-url", "http://class.test", "--no-sandbox").returncode == 2
