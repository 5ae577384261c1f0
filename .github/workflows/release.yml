# A tag such as v0.3.0 builds an archive for each system, and publishes them all or none.
# Started by hand, it only builds them.
# This is not dist's workflow, as dist will not make one without the repository's URL in Cargo.toml.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  extension:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci --ignore-scripts && npm run package
        working-directory: ports/vscode
      - uses: actions/upload-artifact@v4
        with:
          name: extension
          path: ports/vscode/zeddy.vsix

  archive:
    needs: extension
    strategy:
      matrix:
        include:
          # Built on Debian 12, these run wherever glibc is 2.36 or later.
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-latest, container: "rust:1-bookworm", core: libzeddy_libretro.so }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm, container: "rust:1-bookworm", core: libzeddy_libretro.so }
          - { target: aarch64-apple-darwin, os: macos-latest, core: libzeddy_libretro.dylib }
          - { target: x86_64-apple-darwin, os: macos-latest, core: libzeddy_libretro.dylib }
          - { target: x86_64-pc-windows-msvc, os: windows-latest, core: zeddy_libretro.dll }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      CORE: ${{ matrix.core }}
      # Users then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: extension
      - if: matrix.container
        run: apt-get update -qq && apt-get install -qq --no-install-recommends jq libasound2
      - run: rustup default stable && rustup target add "$TARGET"
      - name: Build the libretro core
        run: |
          cargo build --locked --release --target "$TARGET" --package zeddy-libretro
          mkdir libretro
          cp "target/$TARGET/release/$CORE" "libretro/${CORE#lib}"
          cp ports/libretro/zeddy_libretro.info libretro
      - id: pack
        uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: zeddy
          target: ${{ matrix.target }}
          locked: true
          leading-dir: true
          include: libretro zeddy.vsix tapes docs README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT
          checksum: sha256
          # It builds and packs, and the last job uploads.
          dry-run: true
          dry-run-intended: true
      - name: Cast the I Ching
        if: matrix.target != 'x86_64-apple-darwin'
        run: target/"$TARGET"/release/zeddy run iching --type=
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ steps.pack.outputs.archive }}
          path: ${{ steps.pack.outputs.archive }}.*

  publish:
    if: github.event_name == 'push'
    needs: archive
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md says what is new, and how to upgrade." zeddy*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
