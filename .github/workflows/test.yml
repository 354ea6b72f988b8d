name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  posix:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: make test
      - run: make test-exhaustive

  windows:
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m venv .venv
      - run: .venv/Scripts/python -m pip install --editable ".[dev]"
      - run: .venv/Scripts/python -m pytest -q -n auto -m "not posix"

  real:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          # The last is the default.
          python-version: |
            3.15
            3.14
            3.13
            3.12
            3.11
      - run: sudo apt-get update
      - run: >-
          sudo apt-get install -y --no-install-recommends
          kitty xterm rxvt-unicode screen tmux xvfb openbox xdotool x11-xkb-utils xkb-data
          libgl1-mesa-dri fonts-dejavu-core xfonts-base
      - run: make test-real

  web:
    runs-on: ubuntu-latest # It comes with Chromium and npm.
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make test-web
