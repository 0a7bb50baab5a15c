# shellcheck shell=bash
# Finds and installs missing system packages, for the scripts in tools/.

# Each need is "PACKAGE command NAME[|NAME]" or "PACKAGE header PATH". What
# counts is whether the thing is there, however it was installed.
# shellcheck disable=SC2034  # Used by the scripts that source this file.
BUILD_NEEDS=(
  "g++ command ${CXX:-c++|g++}"
  'cmake command cmake'
  'ninja-build command ninja|make'
  'libabsl-dev header absl/status/statusor.h'
  'libcli11-dev header CLI/CLI.hpp'
  'nlohmann-json3-dev header nlohmann/json.hpp'
  'libcpp-httplib-dev header httplib.h'
)
# Debian's cpp-httplib can be found no other way.
if command -v dpkg >/dev/null; then BUILD_NEEDS+=('pkg-config command pkg-config'); fi
# shellcheck disable=SC2034
SITE_NEEDS=(
  'emscripten command em++'
  'cmake command cmake'
  'ninja-build command ninja'
  'nlohmann-json3-dev file /usr/include/nlohmann/json.hpp'
  'librsvg2-bin command rsvg-convert'
)
# shellcheck disable=SC2034
PYTHON_NEEDS=(
  'python3-dev file /usr/bin/python3-config'
  'pybind11-dev header pybind11/pybind11.h'
)

say() {
  printf 'qubic: %s\n' "$*" >&2
}

has_command() {
  local names name
  IFS='|' read -ra names <<<"$1"
  for name in "${names[@]}"; do
    command -v "${name%% *}" >/dev/null && return
  done
  return 1
}

has_header() {
  local compiler
  read -ra compiler <<<"${CXX:-c++} ${CXXFLAGS:-}"
  command -v "${compiler[0]}" >/dev/null || {
    [[ -e /usr/include/$1 ]]
    return
  }
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    "${compiler[@]}" -E -x c++ - >/dev/null 2>&1
}

has_file() {
  compgen -G "$1" >/dev/null
}

missing_packages() {
  local need package kind what
  for need in "$@"; do
    read -r package kind what <<<"$need"
    "has_$kind" "$what" || printf '%s ' "$package"
  done
}

# Makes sure of every need given, or says what is missing and fails.
require_packages() {
  local missing as_root=()
  read -ra missing <<<"$(missing_packages "$@")"
  ((${#missing[@]} == 0)) && return
  if [[ ${QUBIC_NO_INSTALL:-0} != 0 ]]; then
    say "error: missing packages: ${missing[*]} (QUBIC_NO_INSTALL is set, so nothing was installed)"
    return 1
  fi
  if ! has_command apt-get || ! has_command dpkg; then
    say "error: please install these packages, given by their Debian names, and run this again: ${missing[*]}"
    return 1
  fi
  if ((EUID != 0)); then
    if ! has_command sudo; then
      say "error: there is no sudo; as root, run: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
    apt-get -qq -y -o DPkg::Lock::Timeout=300)
  # One unreachable source fails the update, but need not stop the install.
  "${apt[@]}" update </dev/null >&2 || true
  # --reinstall also mends a package whose files are gone.
  if ! "${apt[@]}" install --reinstall --no-install-recommends "${missing[@]}" </dev/null >&2; then
    say "error: could not install: ${missing[*]}"
    return 1
  fi
}

# fetch_source PACKAGE FOLDER: unpacks the upstream part of a source package as
# FOLDER. It needs no root, and no deb-src line in the system's own lists.
fetch_source() (
  local work=$2.download
  if [[ ${QUBIC_NO_INSTALL:-0} != 0 ]] || ! has_command apt-get; then
    say "error: the source of $1 is missing, and apt-get is absent or QUBIC_NO_INSTALL is set; unpack it as $2"
    return 1
  fi
  say "fetching with apt-get: the source of $1"
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,parts,source}
  cd "$work" || return
  shopt -s nullglob
  local list
  for list in /etc/apt/sources.list{,.d/*.list,.d/*.sources}; do
    [[ -r $list ]] || continue
    sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"parts/${list##*/}"
  done
  local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/parts"
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD")
  # A source that offers only binaries fails the update, which does no harm.
  "${apt[@]}" update </dev/null &>log || true
  if ! "${apt[@]}" source --download-only "$1" </dev/null &>>log; then
    cat log >&2
    say "error: could not fetch the source of $1; unpack it as $2"
    return 1
  fi
  tar -xf ./*.orig.tar.?z -C source --strip-components 1 --no-same-owner &&
    mv source "$2" && rm -rf "$work"
)
