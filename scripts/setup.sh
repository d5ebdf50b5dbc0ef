# shellcheck shell=bash
# Set-up that scripts/start and scripts/test share. Source it from the project's root.

has() { command -v "$1" >/dev/null; }
has_library() { has pkg-config && pkg-config --exists "$1"; }
has_header() { has g++ && g++ -E -include "$1" -x c /dev/null; }
has_pocl() { compgen -G '/etc/OpenCL/vendors/*pocl*' >/dev/null; }
has_node() { has node && node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)'; }
# The source tarball has the editor ready built.
has_bundle() { [ -d prebuilt/web ]; }

# Debian's packages serve its own Python, which need not be the first on PATH.
system_python() {
  if [ -x /usr/bin/python3 ] || grep -qs '^ID=debian' /etc/os-release; then
    echo /usr/bin/python3
  else
    echo python3
  fi
}

missing=()

# need DEBIAN_PACKAGE TEST...: notes the package unless the test passes.
need() {
  local package=$1
  shift
  "$@" >/dev/null 2>&1 || missing+=("$package")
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
  need libpng-dev has_library libpng
  need pocl-opencl-icd has_pocl
  has_bundle || need_node
}

need_node() {
  need nodejs has_node
  need npm has npm
}

as_root=()

# Stops, saying what to do, if packages are missing that install_packages cannot install.
prepare_install() {
  [ ${#missing[@]} -gt 0 ] || return 0
  if ! grep -qs -E '^ID(_LIKE)?=.*debian' /etc/os-release; then
    echo "Install these with your package manager, then run $0 again. These are Debian's names:" >&2
    printf '  %s\n' "${missing[@]}" >&2
    exit 3
  fi
  if [ "$(id -u)" != 0 ]; then
    if ! has sudo; then
      echo "Packages are missing, and there is no sudo. As root, run:" >&2
      echo "  apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
      exit 3
    fi
    as_root=(sudo)
  fi
  echo "Installing${as_root:+ with sudo}: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
}

install_packages() {
  [ $# = 0 ] || "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "$@"
}

install_missing() {
  prepare_install
  install_packages "${missing[@]}"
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
