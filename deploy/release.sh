#!/usr/bin/env bash
# Builds this system's downloads into dist/, each with its SHA-256: an archive of the client, one of
# the server, and a .deb, an installer or a disk image of both. All hold the browser's client, since
# either program can host, and the licences of what they are built from.
#
#   deploy/release.sh               build optimised programs, and pack them
#   deploy/release.sh --from DIR    pack the programs in DIR, such as target/debug
#
# WEB names a browser's client that is already built. Otherwise scripts/build-web makes it.
# BRINK_JOIN_PAGE is built in as the site for browsers' links through a relay.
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
target=${CARGO_TARGET_DIR:-$PWD/target}
tools=${XDG_CACHE_HOME:-$HOME/.cache}/brinkmanship
case $system in
*windows*) suffix=.exe format=nsis ;;
*darwin*) suffix='' format=dmg system=universal-apple-darwin ;;
*) suffix='' format=deb ;;
esac

# build [CARGO ARGS]
build() {
    # Apart, so that the server gets none of the client's features.
    cargo build --release --locked --package brink-server "$@"
    # On Linux, sound needs ALSA's headers (libasound2-dev), so other builds leave it out.
    cargo build --release --locked --package brink --features sound "$@"
}

export CARGO_PROFILE_RELEASE_STRIP=true
if [ -z "$programs" ] && [ $format = dmg ]; then
    programs=$target/release
    rustup target add {aarch64,x86_64}-apple-darwin
    MACOSX_DEPLOYMENT_TARGET=11.0 build --target={aarch64,x86_64}-apple-darwin
    for program in brink brink-server; do
        lipo -create -output "$programs/$program" "$target"/{aarch64,x86_64}-apple-darwin/release/$program
    done
elif [ -z "$programs" ]; then
    programs=$target/release
    build
fi

if [ -z "$web" ]; then
    scripts/build-web
    web=target/web
fi
if [ ! -f "$web/index.html" ]; then
    echo "error: $web has no index.html, so it is not the browser's client" >&2
    exit 1
fi

# tool CRATE VERSION
tool() {
    PATH=$tools/$1-$2/bin:$PATH
    [ -d "$tools/$1-$2/bin" ] || cargo install --debug --config profile.dev.debug=false \
        --root "$tools/$1-$2" --version "=$2" --locked "$1"
}
tool cargo-bundle-licenses 5.0.0
tool cargo-packager 0.11.8

version=$("$programs/brink-server$suffix" --version | tr -d '\r' | cut -d' ' -f2)
stage=$target/package
rm -rf "$stage" dist
mkdir -p "$stage"/{programs,licences} dist
cp -R deploy/packages/* client/web/icons/icon-512.png "$stage"
cp -R "$web" "$stage/web"
cp "$programs"/brink{,-server}$suffix "$stage/programs"
cp LICENSE "$stage/licences/Brinkmanship.txt"
cp client/fonts/OFL.txt "$stage/licences/Inter.txt"
cargo-bundle-licenses --format yaml --output "$stage/licences/third-party.txt" 2>"$stage/licences.log"

# pack PROGRAM FILE...: the files are tracked ones, or folders of them.
pack() {
    local name=$1-$version-$system file
    mkdir "dist/$name"
    cp -R "$stage/programs/$1$suffix" "$stage"/{web,licences} "dist/$name/"
    git ls-files -- README.md LICENSE docs "${@:2}" | while read -r file; do
        mkdir -p "dist/$name/$(dirname "$file")"
        cp "$file" "dist/$name/$file"
    done
    if [ -n "$suffix" ]; then
        (cd dist && 7z a -bso0 "$name.zip" "$name")
    else
        tar -czf "dist/$name.tar.gz" -C dist "$name"
    fi
    rm -r "dist/$name"
}
pack brink
pack brink-server deploy/{brink.toml,brink.service,Caddyfile,nginx.conf,monitoring,relay}

sed "s/@VERSION@/$version/" deploy/packages/packager.json >"$stage/packager.json"
cargo-packager --config "$stage/packager.json" --formats $format --target "$system" --out-dir "$stage/made"
find "$stage/made" -maxdepth 1 -type f -exec mv {} dist \;

cd dist
for file in *; do
    { sha256sum "$file" 2>/dev/null || shasum -a 256 "$file"; } >"$file.sha256"
    echo "dist/$file"
done
