name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        command:
          - .ci/run
          - ./dev cross clang
          - ./dev cross aarch64
          - ./dev cross riscv64
          - ./dev cross ppc64le
          - ./dev cross s390x
          - ./dev cross wasm32
          - ./dev cross windows
          - ./dev cross nehalem
          - ./dev cross haswell
    steps:
      - run: apt-get update && apt-get install --yes build-essential git python3
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ${{ matrix.command }}
