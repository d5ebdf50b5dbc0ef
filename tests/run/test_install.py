"""The .deb, the tarball and a clone, each used from elsewhere by a user who is not root."""

import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest

from support.machine import seeing
from support.product import example, execute
from support.server import BLOCKCL, ROOT, serving

pytestmark = pytest.mark.toolchain

BUILD = Path(BLOCKCL).parent
NOBODY = 65534
QUICK_BUILD = ["-Doptimization=0", "-Ddebug=false"]
# For building all of blockcl beside other tests, with npm's downloads into an empty cache.
BUILD_SECONDS = 900
IS_ROOT = os.geteuid() == 0
needs_git = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a checkout")


@pytest.fixture
def home():
    """pytest's own folders are closed to other users."""
    with tempfile.TemporaryDirectory(prefix="blockcl home ") as folder:
        yield Path(folder)


def succeed(*command, **options):
    done = execute(command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def as_user(home, path=os.environ["PATH"]):
    """A command's start. The user gets `home`, and cannot see the checkout or its build."""
    start = seeing("--tmpfs", ROOT, "--die-with-parent", "--chdir", home)
    if IS_ROOT:
        succeed("chown", "-hR", f"{NOBODY}:{NOBODY}", home)
        # Not bwrap, whose child would outlive it after a change of user.
        hides = 'mount -t tmpfs none "$1" && cd "$2" && shift 2 && exec "$@"'
        start = ["unshare", "--mount", "sh", "-c", hides, "sh", ROOT, home]
        start += ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    return [*start, "env", "-u", "XDG_CACHE_HOME", f"HOME={home}", f"PATH={path}"]


def package(kind, folder):
    return succeed(ROOT / "scripts/package", "--from", BUILD, "--to", folder, kind).strip()


def assert_it_works(home, program):
    shutil.copy(example("vector_add"), home / "sum.xml")
    user = as_user(home)
    assert succeed(*user, "id", "-u") != "0\n"
    done = execute([*user, program, "run", "sum.xml", "--set", "n=1009"])
    assert (done.returncode, done.stderr) == (0, "")
    assert f"result[1008]:{1008 + 1012}.00" in done.stdout
    assert "tiled-product" in succeed(*user, program, "lessons")
    with serving(
        "--no-open", program=[*user, program], exit_status=0 if IS_ROOT else -15
    ) as server:
        assert b"<title" in server.request("GET", "/").read()
        assert b"blocklyToolbox" in server.request("GET", "/main.js").read()
        assert server.json("GET", "/api/projects")["projects"][0]["name"].startswith("sum")


def test_the_deb(home):
    deb = package("deb", home)
    wanted = re.sub(r" \(.*?\)", "", succeed("dpkg-deb", "--field", deb, "Depends")).strip()
    first_choices = {choices.split(" | ")[0] for choices in wanted.split(", ")}
    assert {"g++", "bubblewrap", "pocl-opencl-icd"} <= first_choices
    assert "oclgrind" not in first_choices
    # The launcher's, which is hidden in the binary.
    assert any(name.startswith("libpng") for name in first_choices)
    succeed("dpkg-deb", "--extract", deb, home / "root")
    usr = home / "root/usr"
    for path in ["man/man1/blockcl.1.gz", "bash-completion/completions/blockcl"]:
        assert (usr / "share" / path).stat().st_size > 0
    assert (usr / "share/doc/blockcl/docs/install.md").exists()
    assert_it_works(home, usr / "bin/blockcl")
    lesson = usr / "share/doc/blockcl/lessons/guards"
    marked = succeed(*as_user(home), usr / "bin/blockcl", "grade", lesson, lesson / "solution.xml")
    assert "1 of 1 passed" in marked


def unpack_tarball(home):
    """Returns the source's folder, and a PATH that has everything but Node."""
    succeed("tar", "-xf", package("tarball", home), "-C", home)
    (home / "bin").mkdir()
    for program in Path("/usr/bin").iterdir():
        if program.name not in ("node", "nodejs", "npm", "npx", "ccache"):
            (home / "bin" / program.name).symlink_to(program)
    return next(home.glob("blockcl-*/")), home / "bin"


@needs_git
def test_the_tarball_builds_and_installs_without_node(home):
    source, path = unpack_tarball(home)
    user = as_user(home, path)
    succeed(*user, "meson", "setup", "build", source, f"--prefix={home}/local", *QUICK_BUILD)
    succeed(*user, "meson", "install", "-C", "build", timeout=BUILD_SECONDS)
    succeed("diff", "-r", home / "build/web", BUILD / "web")
    shutil.rmtree(source)
    shutil.rmtree(home / "build")
    assert (home / "local/share/man/man1/blockcl.1").exists()
    assert_it_works(home, home / "local/bin/blockcl")


@needs_git
def test_a_clone_starts(home):
    clone = home / "clone"
    succeed("git", "clone", "--quiet", ROOT.as_uri(), clone)
    user = as_user(home)
    succeed(*user, "meson", "setup", clone / "build", clone, *QUICK_BUILD)
    usage = succeed(*user, clone / "scripts/start", "--help", timeout=BUILD_SECONDS)
    assert "Usage: blockcl serve" in usage
    assert_it_works(home, clone / "build/blockcl")
