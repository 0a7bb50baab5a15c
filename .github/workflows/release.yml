# Builds the releases and tests them on each real system. A tag such as v1.3.0
# also publishes them, and puts the site on GitHub Pages.
name: release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes bzip2 ca-certificates git
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: tools/release dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist

  # What a user downloads, on the system that it is for.
  test-downloads:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, system: linux, wheel: manylinux }
          - { runner: windows-latest, system: windows, wheel: win_amd64 }
          - { runner: macos-latest, system: macos, wheel: macosx }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - name: Use the archive
        working-directory: dist
        run: |
          cmake -E tar xf qubic-*-${{ matrix.system }}-*
          mv qubic-*-${{ matrix.system }}-*/ unpacked
          ../tests/check_nodes ${{ matrix.system }} unpacked/qubic
          ../tests/check_programs ${{ matrix.system }} unpacked/qubic
      - name: Build the wheel that only a Mac can test
        if: matrix.system == 'macos'
        env:
          MACOSX_DEPLOYMENT_TARGET: "13.0"
        run: python -m pip wheel --no-deps -C cmake.define.QUBIC_PINNED=ON --wheel-dir dist .
      - name: Use the wheel
        working-directory: dist
        run: |
          python -m pip install pytest ./*${{ matrix.wheel }}*.whl
          python -m pytest ../tools/python/tests
      - if: matrix.system == 'macos'
        uses: actions/upload-artifact@v7
        with:
          name: dist-macos
          path: dist/*macosx*.whl

  # The C++ tests, built by each system's own compiler.
  test-sources:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes parallel
      - if: runner.os == 'macOS'
        run: brew install parallel
      - if: runner.os == 'Windows'
        run: printf 'CC=gcc\nCXX=g++\n' >>"$GITHUB_ENV"
      - run: cmake -S . -B build -G Ninja -DQUBIC_PINNED=ON -DQUBIC_BUILD_TESTS=ON
      - run: cmake --build build --target qubic_tests
      - run: ctest --test-dir build --parallel 3 --output-on-failure

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test-downloads, test-sources]
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      contents: write
      id-token: write
      pages: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist*
          path: dist
          merge-multiple: true
      - name: Publish the files
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum qubic* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
      - run: unzip -q dist/*-site.zip && mv qubic-*-site site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - uses: actions/deploy-pages@v5
