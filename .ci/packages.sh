# shellcheck shell=bash
# The Debian packages that each script needs, and a function that installs the missing ones.

# shellcheck disable=SC2034  # used by the scripts that source this file
example_packages=(g++ cmake ninja-build libboost-dev libfmt-dev librange-v3-dev libcli11-dev
  libtomlplusplus-dev nlohmann-json3-dev)
# shellcheck disable=SC2034
test_packages=("${example_packages[@]}" doctest-dev librapidcheck-dev libbenchmark-dev python3)

install_missing() {
  # Elsewhere, CMake names whatever it cannot find.
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}
