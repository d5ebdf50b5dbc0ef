# shellcheck shell=bash
# Finds out which packages are missing, and installs those that the system offers.

has() { command -v "$1" >/dev/null; }

required=() optional=() as_root=()

# need PACKAGE TEST...: the script cannot go on without it. Nothing is installed if the test passes.
need() { "${@:2}" >/dev/null 2>&1 || required+=("$1"); }

# want 'PACKAGE|OTHER...' TEST...: the first that the system offers is installed, if any.
want() { "${@:2}" >/dev/null 2>&1 || optional+=("$1"); }

uses_apt() { grep -qs -E '^ID(_LIKE)?=.*debian' /etc/os-release; }

# A bare system has no lists of packages until its first `apt-get update`.
has_package_lists() { [ -n "$(apt-get indextargets 'Identifier: Packages')" ]; }

# Prints those of the packages that apt can install.
offered_among() {
  LC_ALL=C apt-cache policy "$@" 2>/dev/null |
    awk '/^[^ ].*:$/ { name = substr($0, 1, length - 1) } /Candidate: [^(]/ { print name }'
}

# first_offered OFFERED CHOICES...: for each 'A|B', prints the first that is a line of OFFERED.
first_offered() {
  local choices name
  for choices in "${@:2}"; do
    for name in ${choices//|/ }; do
      if grep -qxF -- "$name" <<<"$1"; then echo "$name" && break; fi
    done
  done
}

# Prints the optional packages that can be installed.
optional_offered() {
  local names
  [ ${#optional[@]} -gt 0 ] || return 0
  IFS='| ' read -ra names <<<"${optional[*]}"
  first_offered "$(offered_among "${names[@]}")" "${optional[@]}"
}

# cannot_install LINE...: says what to do, and stops unless only optional packages are missing.
cannot_install() {
  printf '%s\n' "$@" >&2
  [ ${#required[@]} = 0 ] || exit 3
  echo "Going on without them, since they are optional." >&2
  optional=()
}

require_offered() {
  local lacking
  [ ${#required[@]} -gt 0 ] || return 0
  lacking=$(printf '%s\n' "${required[@]}" | grep -vxF -f <(offered_among "${required[@]}")) ||
    return 0
  cannot_install "This system does not offer these packages: ${lacking//$'\n'/ }" \
    "Check its sources in /etc/apt. On Ubuntu, some are in the component universe." \
    "Or install what they hold in another way. Then run $0 again."
}

# Leaves in `required` and `optional` what can be installed, or stops and says what to do.
prepare_install() {
  local wanted=("${optional[@]%%|*}")
  if [ ${#optional[@]} -gt 0 ] && uses_apt && has_package_lists; then
    mapfile -t wanted < <(optional_offered)
  fi
  wanted=("${required[@]}" "${wanted[@]}")
  if [ ${#wanted[@]} = 0 ]; then
    optional=()
  elif ! uses_apt; then
    cannot_install "Install these with your package manager, then run $0 again. These are Debian's names:" \
      "${wanted[@]/#/  }"
  elif [ "$(id -u)" != 0 ] && ! has sudo; then
    # One by one, so that a name that this system lacks does not stop the rest.
    cannot_install "Packages are missing, and there is no sudo. As root, run:" \
      "  apt-get update; for p in ${wanted[*]}; do apt-get install -y --no-install-recommends \$p; done"
  else
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    echo "Some packages are missing. Updating apt's lists${as_root:+ with sudo}."
    # One broken source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq || true
    require_offered
    mapfile -t optional < <(optional_offered)
  fi
}

install_packages() {
  [ $# -gt 0 ] || return 0
  echo "Installing${as_root:+ with sudo}: $*"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "$@"
}

# apt installs all of a list or none, so after a failure each gets a try of its own.
install_optional() {
  local name status=0
  install_packages "${optional[@]}" && return
  for name in "${optional[@]}"; do
    if [ ${#optional[@]} = 1 ] || ! install_packages "$name"; then
      echo "$name could not be installed. Going on without it." >&2
      status=1
    fi
  done
  return $status
}

install_missing() {
  prepare_install
  install_packages "${required[@]}"
  install_optional || true
}
