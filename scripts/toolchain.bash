# shellcheck shell=bash
# `find_toolchain TARGET` puts on the path a Rust that can build for another platform.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/brinkmanship
# Only for machines whose rustup cannot add the target.
CONDA_RUST=1.96.0

has_target() {
    [ -d "$(rustc --print target-libdir --target "$1")" ]
}

find_toolchain() {
    local conda=$tools/rust-$CONDA_RUST verb=create
    has_target "$1" && return
    if [ ! -d "$conda/lib/rustlib/$1" ]; then
        timeout 180 rustup target add "$1" && has_target "$1" && return
        if ! command -v micromamba >/dev/null; then
            echo "error: Rust's $1 target is missing. Install rustup or micromamba." >&2
            exit 1
        fi
        [ ! -d "$conda/conda-meta" ] || verb=install
        micromamba $verb --yes --quiet --prefix "$conda" --channel conda-forge \
            "rust=$CONDA_RUST" "rust-std-$1=$CONDA_RUST"
    fi
    PATH=$conda/bin:$PATH
}
