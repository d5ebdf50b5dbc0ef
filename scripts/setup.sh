# shellcheck shell=bash
# Set-up that scripts/start and scripts/test share. Source it from the project's root.

# shellcheck source=scripts/packages.sh
source scripts/packages.sh

has_library() { has pkg-config && pkg-config --exists "$1"; }
has_header() { has g++ && g++ -E -include "$1" -x c /dev/null; }
has_pocl() { compgen -G '/etc/OpenCL/vendors/*pocl*' >/dev/null; }
# The source tarball has the editor ready built.
has_bundle() { [ -d prebuilt/web ]; }

# version_of COMMAND: the first dotted number that its --version prints.
version_of() { "$1" --version 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)+' | sed -n 1p; }
# is_at_least VERSION COMMAND
is_at_least() { printf '%s\n' "$1" "$(version_of "$2")" | sort -C -V; }
# first_of COMMAND...: prints the first that is installed, or else fails.
first_of() {
  local name
  for name; do has "$name" && echo "$name" && return; done
  return 1
}

has_clang() { first_of clang-{15..30} || is_at_least 15 "${BLOCKCL_CLANG:-clang}"; }
fuzzing_clang() { first_of clang-14 clang; }

# Debian's packages serve its own Python, which need not be the first on PATH.
system_python() {
  if [ -x /usr/bin/python3 ] || uses_apt; then
    echo /usr/bin/python3
  else
    echo python3
  fi
}

need_build_packages() {
  need g++ has g++
  need make has make
  need meson has meson
  need ninja-build has ninja
  need pkg-config has pkg-config
  need libmicrohttpd-dev has_library libmicrohttpd
  need libxml2-dev has_library libxml-2.0
  need libjansson-dev has_library jansson
  need libunistring-dev has_header unistr.h
  need libseccomp-dev has_library libseccomp
  need nettle-dev has_library nettle
  need bubblewrap has bwrap
  need libzip-dev has_library libzip
  need ocl-icd-opencl-dev has_library OpenCL
  need libjpeg-dev has_library libjpeg
  need libpng-dev has_library libpng
  need pocl-opencl-icd has_pocl
  has_bundle || need_node
}

# For import. Debian 12's own clang is too old for that.
want_clang() { want 'clang-15|clang' has_clang; }

need_node() {
  need nodejs has node
  need npm has npm
  # Without them, npm trusts no registry.
  [ -d node_modules ] || ! uses_apt || need ca-certificates test -s /etc/ssl/certs/ca-certificates.crt
}

# require_version VERSION COMMAND REMEDY: fails, saying what to do, if it is older.
require_version() {
  is_at_least "$1" "$2" && return
  echo "$(command -v "$2") is version $(version_of "$2"), but blockcl needs $1 or later. $3" >&2
  return 1
}

# Names every tool that is too old, and then stops if the build needs one of them.
require_versions() {
  local status=0
  require_version 11 g++ "Install a newer GCC, and put its g++ first on PATH." || status=3
  require_version 1.0 meson "Run: pipx install meson && pipx ensurepath" || status=3
  has_bundle || require_version 18 node \
    "Install a newer one from nodejs.org, or build from the source tarball, which needs no Node." ||
    status=3
  require_version 0.7 bwrap \
    "Until you install a newer bubblewrap, programs run without a sandbox, with all your rights." ||
    true
  [ $status = 0 ] || exit $status
}

install_node_modules() {
  cmp -s package-lock.json node_modules/.installed-lock.json && return 0
  echo "Installing the editor's libraries with npm."
  # Blockly asks for a newer Node than Debian 12 has, but only the browser runs it.
  npm ci --ignore-scripts --no-audit --no-fund --loglevel=error || return
  cp package-lock.json node_modules/.installed-lock.json
}

# build FOLDER [MESON_OPTION...]
build() {
  local folder=$1
  shift
  if [ ! -f "$folder/build.ninja" ]; then
    meson setup "$folder" "$@" || return
  elif [ $# -gt 0 ]; then
    meson configure "$folder" "$@" || return
  fi
  ninja -C "$folder"
}
