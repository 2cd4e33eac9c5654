name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line endings as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"

      - name: Check everything
        if: runner.os == 'Linux'
        # As root it installs the system packages, and the agents' sandbox may make its namespaces.
        run: sudo --preserve-env=CI env "PATH=$PATH" python packaging/check.py

      - name: Check what needs no Linux desktop
        if: runner.os != 'Linux'
        run: python packaging/check.py -m "not (agent or desktop or package)"

      - name: Build
        if: ${{ !cancelled() }}
        run: |
          python=.venv/${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}/python
          "$python" -m PyInstaller --noconfirm packaging/inbox-tray.spec
          tar -czf build.tar.gz -C dist .  # an artifact alone would lose modes and links

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: inbox-tray-${{ runner.os }}
          path: build.tar.gz
          if-no-files-found: error
