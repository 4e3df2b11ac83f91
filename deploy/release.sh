#!/usr/bin/env bash
# Builds this computer's release archives into dist/, one for the client and one for the server,
# each with its SHA-256. Both hold the browser's client, since either program can host.
#
#   deploy/release.sh               build optimised programs, and pack them
#   deploy/release.sh --from DIR    pack the programs in DIR, such as target/debug
#
# WEB names a browser's client that is already built. Otherwise scripts/build-web makes it.
set -euo pipefail

web=${WEB:+$(cd "$WEB" && pwd)}
programs=
if [ $# = 2 ] && [ "$1" = --from ]; then
    programs=$(cd "$2" && pwd)
elif [ $# != 0 ]; then
    echo "usage: $0 [--from DIR]" >&2
    exit 2
fi
cd "$(dirname "$0")/.."
system=$(rustc -vV | sed -n 's/^host: //p')
suffix=
[[ $system != *windows* ]] || suffix=.exe

if [ -z "$programs" ]; then
    features=()
    # On Linux, sound needs ALSA's headers (libasound2-dev), so other builds leave it out.
    if [[ $system == *linux* ]]; then
        features=(--features sound)
    fi
    export CARGO_PROFILE_RELEASE_STRIP=true
    # Apart, so that the server gets none of the client's features.
    cargo build --release --locked --package brink-server
    cargo build --release --locked --package brink ${features[@]+"${features[@]}"}
    programs=${CARGO_TARGET_DIR:-target}/release
fi

if [ -z "$web" ]; then
    scripts/build-web
    web=target/web
fi
if [ ! -f "$web/index.html" ]; then
    echo "error: $web has no index.html, so it is not the browser's client" >&2
    exit 1
fi

# pack PROGRAM FILE...: the files are tracked ones, or folders of them.
pack() {
    local program=$programs/$1$suffix name archive file
    name=$("$program" --version | tr -d '\r' | tr ' ' -)-$system
    rm -rf "dist/$name" "dist/$name".{zip,tar.gz}
    mkdir -p "dist/$name"
    cp "$program" "dist/$name/"
    cp -R "$web" "dist/$name/web"
    git ls-files -- README.md LICENSE docs "${@:2}" | while read -r file; do
        mkdir -p "dist/$name/$(dirname "$file")"
        cp "$file" "dist/$name/$file"
    done
    (
        cd dist
        if [ -n "$suffix" ]; then
            archive=$name.zip
            7z a -bso0 "$archive" "$name"
        else
            archive=$name.tar.gz
            tar -czf "$archive" "$name"
        fi
        rm -r "$name"
        { sha256sum "$archive" 2>/dev/null || shasum -a 256 "$archive"; } >"$archive.sha256"
        echo "dist/$archive"
    )
}

pack brink 'client/fonts/*.txt'
pack brink-server deploy/{brink.toml,brink.service,Caddyfile,nginx.conf,monitoring}
