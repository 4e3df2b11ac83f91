# shellcheck shell=bash
# For checks that drive a real window: `. scripts/display.bash PICTURES` gives them a display and a
# scratch folder. At the end it stops what they started, and runs the command in `after`.

pictures=$1 scratch=$(mktemp -d) pids=() after=(true)
rm -rf "$pictures"
mkdir -p "$pictures"
trap '"${after[@]}" || true; kill "${pids[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT

# start NAME COMMAND...: its output goes to $scratch/NAME.
start() {
    "${@:2}" >"$scratch/$1" </dev/null &
    pids+=($!)
}

picture() {
    sleep 2
    import -window root "$pictures/$1.png"
}

fail() {
    picture failed
    echo "error: $1" >&2
    exit 1
}

# await WHAT COMMAND...
await() {
    local give_up=$((SECONDS + ${BRINK_PATIENCE:-240}))
    until "${@:2}" &>/dev/null; do
        ((SECONDS < give_up)) || fail "waited for $1"
        sleep 0.5
    done
}

window() {
    xdotool search --onlyvisible --name "${1:-Brinkmanship$}"
}

await_title() {
    await "a window called $1" window "$1"
}

press() {
    xdotool windowfocus "$(window)" key "$@"
}

click() {
    sleep 2
    xdotool windowfocus "$(window)" mousemove --window "$(window)" "$1" "$2" sleep 1 click 1
}

start display Xvfb -displayfd 1 -noreset -screen 0 1500x1000x24
await "a display" test -s "$scratch/display"
DISPLAY=:$(<"$scratch/display")
export DISPLAY
unset WAYLAND_DISPLAY
