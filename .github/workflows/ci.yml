name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_TERM_COLOR: always

jobs:
  check:
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check out SingleStepTests/z80
        run: |
          git clone --quiet --filter=blob:none --no-checkout https://github.com/SingleStepTests/z80 "$RUNNER_TEMP/z80"
          git -C "$RUNNER_TEMP/z80" checkout --quiet cbfec3c
      - run: rustup component add clippy rustfmt
      - run: ZEDDY_SINGLE_STEP="$RUNNER_TEMP/z80/v1" .ci/run

  deny:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        manifest: [Cargo.toml, ports/web/Cargo.toml]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          manifest-path: ${{ matrix.manifest }}
          arguments: --workspace --exclude rom-linker

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal
      - run: cargo build --locked --release
      - name: Cast the I Ching
        run: cargo run --locked --release -- run iching --type=
