"""scripts/setup.sh on systems that offer different packages. A script stands in for apt."""

import pytest

from support.machine import seeing, system
from support.product import ROOT, execute, script

# It knows no packages before its first update, and installs all of a list or none.
APT_GET = """
case $1 in
indextargets) [ ! -f updated ] || echo 'Identifier: Packages' ;;
update) touch updated; echo update >>log; exit "${UPDATE_STATUS:-0}" ;;
install)
    shift 4
    for name; do grep -qx -- "$name" offered && ! grep -qx -- "$name" broken || exit 100; done
    printf '%s\\n' "$@" >>log ;;
esac
"""
APT_CACHE = """
shift
for name; do
    if [ -f updated ] && grep -qx -- "$name" offered; then version=1.0; else version='(none)'; fi
    printf '%s:\\n  Installed: (none)\\n  Candidate: %s\\n' "$name" "$version"
done
"""
WISHES = "need g++ false; need make true; want 'clang-15|clang' false; want oclgrind false"


def set_up(folder, commands, offered="", broken="", release="ID=debian", user=0, env=None):
    """Gives the finished process, and what apt was made to do."""
    script(folder / "apt-get", APT_GET)
    script(folder / "apt-cache", APT_CACHE)
    script(folder / "id", f"echo {user}")
    for name, words in dict(offered=offered, broken=broken, log="").items():
        (folder / name).write_text("".join(f"{word}\n" for word in words.split()))
    shell = f'set -euo pipefail; source scripts/setup.sh; cd "$1"; {commands}; echo went on'
    hides_sudo = 'has() { [ "$1" != sudo ] && command -v "$1" >/dev/null; }'
    done = execute(
        [*seeing(*system(folder, release)), "bash", "-c"]
        + [shell.replace("cd ", f"{hides_sudo}; cd ", 1), "start", folder],
        env={"PATH": f"{folder}:/usr/bin:/bin", **(env or {})},
        cwd=ROOT,
    )
    return done, (folder / "log").read_text().split()


@pytest.mark.parametrize(
    "offered, installed",
    [
        ("g++ make clang clang-15 oclgrind", "g++ clang-15 oclgrind"),
        ("g++ make clang", "g++ clang"),
        ("g++", "g++"),
    ],
)
def test_it_installs_what_the_system_offers(tmp_path, offered, installed):
    done, log = set_up(tmp_path, f"{WISHES}; install_missing", offered)
    assert (done.returncode, log) == (0, ["update", *installed.split()]), done.stderr


def test_a_broken_optional_package_or_source_stops_nothing_else(tmp_path):
    commands, offered = f"{WISHES}; install_missing", "g++ clang-15 oclgrind"
    done, log = set_up(tmp_path, commands, offered, "clang-15", env={"UPDATE_STATUS": "100"})
    assert (done.returncode, log) == (0, ["update", "g++", "oclgrind"])
    assert "clang-15 could not be installed" in done.stderr


def test_a_needed_package_that_is_not_offered_is_named(tmp_path):
    done, log = set_up(tmp_path, f"{WISHES}; install_missing", "make clang")
    assert (done.returncode, log) == (3, ["update"])
    assert "does not offer these packages: g++\n" in done.stderr


def test_what_the_system_lacks_is_not_sought_at_every_start(tmp_path):
    (tmp_path / "updated").touch()
    done, log = set_up(tmp_path, "want oclgrind false; install_missing", "g++")
    assert (done.stdout, done.stderr, log) == ("went on\n", "", [])


@pytest.mark.parametrize("how", [dict(user=1000), dict(release="ID=fedora")])
def test_where_it_cannot_install_only_a_needed_package_stops_it(tmp_path, how):
    done, log = set_up(tmp_path, f"{WISHES}; install_missing", "g++ oclgrind", **how)
    assert (done.returncode, log) == (3, []) and "g++" in done.stderr
    done, log = set_up(tmp_path, "want oclgrind false; install_missing", "oclgrind", **how)
    assert (done.stdout, log) == ("went on\n", []) and "oclgrind" in done.stderr


NEW_ENOUGH = {"g++": "g++ (Debian 12.2.0-14) 12.2.0", "meson": "1.10.0", "node": "v18.0.0"}
NEW_ENOUGH["bwrap"] = "bubblewrap 0.12.0"


@pytest.mark.parametrize(
    "tool, version, status, remedy",
    [
        ("meson", "0.61.2", 3, "pipx install meson"),
        ("node", "v12.22.9", 3, "source tarball"),
        ("g++", "g++ (Ubuntu 9.4.0-1ubuntu1~20.04.2) 9.4.0", 3, "newer GCC"),
        ("bwrap", "bubblewrap 0.6.1", 0, "without a sandbox"),
    ],
)
def test_a_tool_that_is_too_old_is_named_with_its_remedy(tmp_path, tool, version, status, remedy):
    for name, text in {**NEW_ENOUGH, tool: version}.items():
        script(tmp_path / name, f"echo '{text}'")
    done, _ = set_up(tmp_path, "require_versions")
    [line] = done.stderr.splitlines()
    assert done.returncode == status and f"/{tool} is version " in line and remedy in line
