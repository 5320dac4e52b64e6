# The README's commands on the systems that .ci/run cannot reach.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: windows-latest, version: "3.11", python: python, bin: .venv/Scripts}
          - {system: windows-latest, version: "3.x", python: python, bin: .venv/Scripts}
          - {system: macos-latest, version: "3.x", python: python3, bin: .venv/bin}
          - {system: macos-15-intel, version: "3.13", python: python3, bin: .venv/bin}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        working-directory: Cranium Lab
    steps:
      - uses: actions/checkout@v5
        with:
          path: Cranium Lab  # with a space, as many people's folders have
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.version }}
      - run: ${{ matrix.python }} make.py run --help
      - run: ${{ matrix.python }} make.py install test
      - run: ${{ matrix.bin }}/playwright install chromium
      - run: ${{ matrix.python }} make.py test
        env:
          CI: ""  # which would fail the tests that need CUDA's compiler or Linux's browsers
