# A tag such as v0.1.0 publishes the downloads, the container image and the page for guests who come
# by a relay. A run by hand only keeps the downloads as artifacts. In the repository's settings, Pages
# must be set to deploy from Actions, and its environment must allow tags.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  # The browser's client is the same in every download, so it is built once.
  web:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    outputs:
      page: ${{ steps.pages.outputs.base_url }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/rust
      - run: scripts/build-web
      - uses: actions/upload-artifact@v6
        with:
          name: web
          path: target/web/
          if-no-files-found: error
      # With no Pages, no page is built in, and invitations say that guests need the desktop client.
      - id: pages
        uses: actions/configure-pages@v5
        continue-on-error: true
      # Pages has no game of its own, so it gets only the page for links through a relay.
      - run: cp -r target/web target/pages && rm target/pages/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/pages

  downloads:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    # Programs built on an older Linux run on more systems.
    container: ${{ startsWith(matrix.os, 'ubuntu') && 'rust:bookworm' || '' }}
    env:
      BRINK_JOIN_PAGE: ${{ needs.web.outputs.page }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/rust
      - name: Install ALSA's headers
        if: runner.os == 'Linux'
        run: |
          apt-get update && apt-get install -y libasound2-dev
          git config --global --add safe.directory "$PWD"
      - uses: actions/download-artifact@v7
        with:
          name: web
          path: target/web
      - run: WEB=target/web deploy/release.sh
      - name: Play a game with the server's program
        run: target/release/brink-server simulate --rules cities --games 1
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(target/release/brink-server --version)" = "brink-server ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v6
        with:
          name: downloads-${{ matrix.os }}
          path: dist/
          if-no-files-found: error

  image:
    if: github.ref_type == 'tag'
    needs: [checks, web, downloads]
    runs-on: ubuntu-latest
    permissions:
      contents: read
      packages: write
    env:
      BRINK_JOIN_PAGE: ${{ needs.web.outputs.page }}
      TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          docker build -f deploy/Dockerfile --build-arg BRINK_JOIN_PAGE \
            -t "$image:${GITHUB_REF_NAME#v}" -t "$image:latest" .
          docker login ghcr.io -u "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker push --all-tags "$image"

  page:
    if: github.ref_type == 'tag' && needs.web.outputs.page != ''
    needs: [checks, web, downloads]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4

  publish:
    if: github.ref_type == 'tag'
    needs: [checks, downloads]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: downloads-*
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NOTES: >-
            The programs are not signed. On a Mac, open the app once, then choose Open Anyway in
            System Settings, under Privacy & Security. On Windows, choose More info, then Run anyway.
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --notes "$NOTES" dist/*
