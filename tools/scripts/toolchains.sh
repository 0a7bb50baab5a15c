# shellcheck shell=bash
# Builds for other systems, for tools/release and tools/check. It is sourced in
# the project's root, after packages.sh.

cross=$PWD/build/cross
# shellcheck disable=SC2034  # Used by the scripts that source this file.
WHEEL_TOOLS=(python=3.13 pip wheel 'scikit-build-core>=1,<2' auditwheel numpy pytest 'libblas=*=*netlib')

# Each of these installs a compiler, and adds to `toolchain` the CMake options
# that choose it. It is false if the compiler needs micromamba, which is missing.

# glibc is the one library that the programs load, so they are built for an old one.
toolchain_linux() {
  has_environment "$cross/tools/gcc" gxx_impl_linux-64=15 sysroot_linux-64=2.28 || return
  local prefix=$cross/tools/gcc/bin/x86_64-conda-linux-gnu
  local link='-s -static-libstdc++ -static-libgcc'
  # conda's compiler would have each program look in the compiler's folder.
  "$prefix-gcc" -dumpspecs | sed -E 's/-rpath [^ }]+//' >"$cross/tools/gcc/specs"
  link+=" -specs=$cross/tools/gcc/specs"
  toolchain+=(-DCMAKE_C_COMPILER="$prefix-gcc" -DCMAKE_CXX_COMPILER="$prefix-g++"
    -DCMAKE_EXE_LINKER_FLAGS="$link" -DCMAKE_MODULE_LINKER_FLAGS="$link"
    -DCMAKE_SKIP_RPATH=ON -DQUBIC_BUILD_PYTHON=ON)
}

toolchain_windows() {
  local prefix=x86_64-w64-mingw32
  require_packages "g++-mingw-w64-x86-64-posix command $prefix-g++-posix" || exit
  toolchain+=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64
    -DCMAKE_C_COMPILER="$prefix-gcc-posix" -DCMAKE_CXX_COMPILER="$prefix-g++-posix"
    -DCMAKE_RC_COMPILER="$prefix-windres" -DCMAKE_EXE_LINKER_FLAGS=-s
    -DCMAKE_MODULE_LINKER_FLAGS=-s -DQUBIC_BUILD_PYTHON=ON)
}

# use_zig NAME TARGET: CMake wants each tool as a program of its own.
use_zig() {
  has_environment "$cross/tools/zig" zig=0.15 || return
  local folder=$cross/tools/zig/$1 tool
  mkdir -p "$folder"
  for tool in "cc -target $2" "c++ -target $2" ar ranlib; do
    printf '#!/bin/sh\nexec %q %s "$@"\n' "$cross/tools/zig/bin/zig" "$tool" >"$folder/${tool%% *}"
  done
  chmod +x "$folder"/*
  export ZIG_GLOBAL_CACHE_DIR=$cross/tools/zig/cache ZIG_LOCAL_CACHE_DIR=$cross/tools/zig/cache
  toolchain+=(-DCMAKE_C_COMPILER="$folder/cc" -DCMAKE_CXX_COMPILER="$folder/c++"
    -DCMAKE_AR="$folder/ar" -DCMAKE_RANLIB="$folder/ranlib"
    -DCMAKE_CXX_FLAGS='-g0 -fno-sanitize=undefined' -DCMAKE_EXE_LINKER_FLAGS=-s)
}

toolchain_macos() {
  use_zig macos aarch64-macos.13.0 || return
  toolchain+=(-DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_PROCESSOR=arm64
    -DCMAKE_INSTALL_NAME_TOOL=/bin/false)
}

# Linux on a Mac's processor, with the Mac build's compiler and C++ library. It is
# not released, but unlike that build it can be run here, under qemu.
toolchain_arm() {
  use_zig arm aarch64-linux-musl || return
  toolchain+=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64)
}

# configure_for SYSTEM CMAKE_OPTION...: in $cross/SYSTEM. False as above.
configure_for() {
  local toolchain=(-G Ninja -DCMAKE_BUILD_TYPE=Release -DQUBIC_PINNED=ON -DQUBIC_INSTALL=OFF)
  require_packages 'cmake command cmake' 'ninja-build command ninja' || exit
  "toolchain_$1" || return
  use_pinned_sources "$PWD/build/sources" || exit
  # These are meant for the machine's own compiler.
  env -u CFLAGS -u CXXFLAGS -u LDFLAGS \
    cmake -S . -B "$cross/$1" "${toolchain[@]}" "${@:2}" >/dev/null || exit
}

# Prints the build's warnings and errors, but not its every step.
build_quietly() {
  cmake --build "$@" | { grep -vE '^(\[ *[0-9]+(/[0-9]+|%)\]|ninja: no work)' || true; }
}
