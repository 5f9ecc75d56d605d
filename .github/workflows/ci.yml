name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.head_ref || github.run_id }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.stage }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        # The lint stage fails unless this is the list in scripts/test.sh.
        stage: [lint, generated, rust, kernels, install, web]
    steps:
      - uses: actions/checkout@v5
        with:
          # The install stage has Cargo clone this checkout, so it must be a whole one.
          fetch-depth: 0
          persist-credentials: false

      # The build cache's key needs the toolchain that rust-toolchain.toml names.
      - run: rustup toolchain install

      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.stage }}

      - name: Cache the outside tools
        uses: actions/cache@v4
        with:
          path: |
            ~/.cache/dungeon-miners
            ~/.npm
          key: tools-${{ matrix.stage }}-${{ hashFiles('scripts/tools.sh', 'tools/package-lock.json', 'package-lock.json') }}
          restore-keys: tools-${{ matrix.stage }}-

      - run: scripts/test.sh ${{ matrix.stage }}
