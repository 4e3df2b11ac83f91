# A tag such as v0.1.0 makes a draft release. A run by hand only keeps the archives as artifacts.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The browser's client is the same in every archive, so it is built once.
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --no-self-update
          rustup default "$version"
      - run: scripts/build-web
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: target/web/
          if-no-files-found: error

  archives:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu, so that the programs run on older systems too.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --no-self-update
          rustup default "$version"
      - name: Install ALSA's headers
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev
      - uses: actions/download-artifact@v5
        with:
          name: web
          path: target/web
      - run: WEB=target/web deploy/release.sh
      - name: Play a game with the server's program
        run: target/release/brink-server simulate --rules cities --games 1
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(target/release/brink-server --version)" = "brink-server ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.os }}
          path: dist/
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: archives
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archives-*
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
