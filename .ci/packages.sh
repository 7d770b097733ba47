# shellcheck shell=bash
# The Debian packages that each script needs, and a function that installs the missing ones.

# shellcheck disable=SC2034  # used by the scripts that source this file
example_packages=(g++ cmake ninja-build libboost-dev libfmt-dev libcli11-dev libtomlplusplus-dev
  nlohmann-json3-dev)
# shellcheck disable=SC2034
test_packages=("${example_packages[@]}" doctest-dev librapidcheck-dev libbenchmark-dev python3
  prometheus libglpk-dev libopenmpi-dev openmpi-bin python3-jsonschema python3-selenium chromium
  chromium-driver cmark-gfm doxygen fonts-dejavu-core fonts-liberation git pkg-config
  librange-v3-dev)

# Installing this package would start a service, so it is only unpacked, into build/prometheus.
unpack_prometheus() (
  folder=$(dirname "${BASH_SOURCE[0]}")/../build/prometheus
  if command -v promtool >/dev/null || [[ -x $folder/usr/bin/promtool ]]; then exit 0; fi
  echo "Unpacking Debian's prometheus into build/prometheus" >&2
  mkdir -p "$folder" && cd "$folder" && apt-get download -qq prometheus >&2 &&
    dpkg-deb --extract prometheus_*.deb . && rm prometheus_*.deb
)

install_missing() {
  # Elsewhere, CMake names whatever it cannot find.
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $package != prometheus ]] || continue
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  if ((${#missing[@]} > 0)); then
    echo "Installing with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
  fi
  [[ " $* " != *" prometheus "* ]] || unpack_prometheus ||
    echo "prometheus could not be fetched (try apt-get update), so its test will be skipped" >&2
}
