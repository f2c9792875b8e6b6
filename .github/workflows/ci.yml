name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          git config --global --add safe.directory "$PWD"
          .ci/run

  portable:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: windows-2022, preset: msvc, compiler: cl}
          - {system: windows-2022, preset: msvc, compiler: clang-cl}
          - {system: macos-15, preset: release, compiler: clang++}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      CXX: ${{ matrix.compiler }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with: {repository: google/googletest, ref: v1.17.0, path: build/googletest}
      - uses: mamba-org/setup-micromamba@v2
      - uses: ilammy/msvc-dev-cmd@v1
        if: runner.os == 'Windows'
      - run: >
          cmake --preset ${{ matrix.preset }} -DGLSLANG_EXT_TESTS=ON
          "-DGLSLANG_EXT_GTEST_SOURCE=${{ github.workspace }}/build/googletest"
      - run: cmake --build --preset ${{ matrix.preset }}
      - run: ctest --test-dir build --output-on-failure --no-tests=error
      - run: cpack --config build/CPackConfig.cmake -B build/package
      - uses: actions/upload-artifact@v4
        with:
          name: glslang-ext-${{ matrix.system }}-${{ matrix.compiler }}
          path: build/package/glslang-ext-*
