# The suite on the systems that ./dev can only imitate. Every library comes from its wrap, which tests the downloads too.
name: tests
on: [push, pull_request]
permissions:
  contents: read

jobs:
  suite:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: MSVC static, system: windows-latest, options: --vsenv }
          - { name: MSVC DLL, system: windows-latest, options: --vsenv -Ddefault_library=shared }
          - { name: macOS, system: macos-latest }
          - { name: Linux, system: ubuntu-latest }
    env:
      MACOSX_DEPLOYMENT_TARGET: "14.0"
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install meson ninja jsonschema
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libxml2-utils
      - run: meson setup build --wrap-mode=forcefallback -Dzip=enabled -Dlibdeflate=enabled -Djson=enabled ${{ matrix.options }}
      - run: meson compile -C build
      - run: meson test -C build --print-errorlogs --no-suite project --timeout-multiplier 3
