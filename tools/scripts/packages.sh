# shellcheck shell=bash
# Finds and installs missing system packages, for the scripts in tools/.

# macOS has bash 3.2, to which an empty array is an unset one.

# Each need is "PACKAGE command NAME[|NAME]", "PACKAGE header PATH[|PATH]" or
# "PACKAGE file GLOB". What counts is whether the thing is there, however it came.
BUILD_NEEDS=(
  "g++ command ${CXX:-c++|g++}"
  'cmake command cmake'
  'ninja-build command ninja|make'
)
# Where there is no apt, CMake looks for these and fetches those that it lacks.
if command -v apt-get >/dev/null || [[ ${QUBIC_NO_INSTALL:-0} != 0 ]]; then
  BUILD_NEEDS+=(
    'libabsl-dev header absl/status/statusor.h'
    'libcli11-dev header CLI/CLI.hpp'
    'nlohmann-json3-dev header nlohmann/json.hpp'
    'libutfcpp-dev header utf8.h|utf8cpp/utf8.h'
    'libcivetweb-dev header civetweb.h'
  )
fi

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
  local compiler paths path
  read -ra compiler <<<"${CXX:-c++} ${CXXFLAGS:-}"
  IFS='|' read -ra paths <<<"$1"
  for path in "${paths[@]}"; do
    if command -v "${compiler[0]}" >/dev/null; then
      printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$path" |
        "${compiler[@]}" -I/opt/homebrew/include -E -x c++ - >/dev/null 2>&1 && return
    else
      [[ -e /usr/include/$path ]] && return
    fi
  done
  return 1
}

# Holds a lock on the open file 9 until that is closed. macOS has Perl but no flock.
# take_lock MESSAGE_IF_IT_MUST_WAIT
take_lock() {
  if has_command flock; then
    flock -n 9 || { say "$1" && flock 9; }
  else
    perl -MFcntl=:flock -e 'exit !flock STDIN, LOCK_EX | LOCK_NB' <&9 ||
      { say "$1" && perl -MFcntl=:flock -e 'exit !flock STDIN, LOCK_EX' <&9; }
  fi
}

has_file() {
  compgen -G "$1" >/dev/null
}

missing_packages() {
  local need package kind what
  for need in "$@"; do
    read -r package kind what <<<"$need"
    "has_$kind" "$what" || echo "$package"
  done | sort -u | tr '\n' ' '
}

# Makes sure of every need given, or says what is missing and fails.
require_packages() {
  local missing sudo=
  read -ra missing <<<"$(missing_packages "$@")"
  [[ -z ${missing[0]:-} ]] && return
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
    sudo=sudo
  fi
  say "installing with ${sudo:+sudo }apt-get: ${missing[*]}"
  local apt=(${sudo:+sudo} env DEBIAN_FRONTEND=noninteractive
    apt-get -qq -y -o DPkg::Lock::Timeout=300)
  # One unreachable source fails the update, but need not stop the install.
  "${apt[@]}" update </dev/null >&2 || true
  # --reinstall also mends a package whose files are gone.
  if ! "${apt[@]}" install --reinstall --no-install-recommends "${missing[@]}" </dev/null >&2; then
    say "error: could not install: ${missing[*]}"
    return 1
  fi
}

# use_pinned_sources FOLDER: has CMake take its pinned libraries from FOLDER. The
# pins are Debian 13's versions, so a machine that reaches only Debian's packages
# can build. Elsewhere CMake downloads them itself.
use_pinned_sources() {
  [[ -n ${QUBIC_SOURCES:-} ]] && return
  if [[ ! -d $1 ]]; then
    grep -qsE '^VERSION_CODENAME=(bookworm|trixie)' /etc/os-release || return 0
    fetch_sources "$1" || return
  fi
  export QUBIC_SOURCES=$1
}

# This changes none of apt's own lists.
fetch_sources() (
  local names=(abseil civetweb cli11 googletest nlohmann-json3 utfcpp)
  local work=$1.download list address file hash
  if [[ ${QUBIC_NO_INSTALL:-0} != 0 ]]; then
    say "error: QUBIC_NO_INSTALL is set; unpack into $1 the sources of: ${names[*]}"
    return 1
  fi
  require_packages 'xz-utils command xz' || return
  say "fetching with apt-get: the sources of ${names[*]}"
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,parts,sources}
  cd "$work" || return
  shopt -s nullglob
  for list in /etc/apt/sources.list{,.d/*.list,.d/*.sources}; do
    [[ -r $list ]] || continue
    sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/; s/bookworm/trixie/g' "$list" >"parts/${list##*/}"
  done
  local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/parts"
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD")
  # A source that offers only binaries fails the update, which does no harm.
  "${apt[@]}" update </dev/null &>log || true
  "${apt[@]}" source --print-uris "${names[@]}" 2>>log | tr -d "'" | grep -E '\.orig\.tar\..z ' |
    while read -r address file _ hash; do
      mkdir "sources/${file%%_*}"
      /usr/lib/apt/apt-helper download-file "$address" "$PWD/$file" "$hash" </dev/null >>log 2>&1 &&
        tar -xf "$file" -C "sources/${file%%_*}" --strip-components 1 --no-same-owner || exit
    done || {
    cat log >&2
    say "error: could not fetch the sources; unpack into $1 those of: ${names[*]}"
    return 1
  }
  mv sources "$1" && rm -rf "$work"
)

# has_environment FOLDER OPTION_OR_PACKAGE...: makes sure of a conda-forge
# environment, for a tool that Debian lacks. It is false without micromamba.
has_environment() {
  [[ -e $1/complete ]] && return
  [[ ${QUBIC_NO_INSTALL:-0} == 0 ]] && has_command micromamba || return
  say "installing with micromamba: ${*:2}"
  rm -rf "$1"
  micromamba create --yes --quiet --channel conda-forge --prefix "$@" >&2 || {
    say "error: micromamba could not install: ${*:2}"
    exit 1
  }
  touch "$1/complete"
}

# The same, for work that cannot do without it.
require_environment() {
  has_environment "$@" && return
  say "error: this needs micromamba, to install from conda-forge: ${*:2}"
  exit 1
}
