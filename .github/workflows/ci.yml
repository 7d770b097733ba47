name: CI

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  run:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - name: Install git, so that the checkout is a repository
        run: |
          apt-get update -qq
          apt-get install -y -qq git ca-certificates
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - run: .ci/run

  on-demand:
    if: github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        script: [coverage, faults]
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: .ci/${{ matrix.script }}

  matrix:
    if: github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        compiler: [gcc12, clang14, clang19, clang19-libc++]
        standard: [20, 23]
        libraries: [debian, newest]
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - if: matrix.libraries == 'newest'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/matrix --programs ${{ matrix.compiler }}/${{ matrix.standard }}/${{ matrix.libraries }}
