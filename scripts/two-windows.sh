#!/bin/bash
# Two real client windows, driven by mouse and keyboard: one hosts M.A.D. Diplomacy, the other
# joins by link, and they play until their missiles land. The exported game is the proof.
#
#   cargo build --bin brink && scripts/two-windows.sh [BRINK] [FOLDER]
#
# Saves mad.png and lobby.png in FOLDER (default docs/screenshots). Needs Linux with xvfb, xauth,
# xdotool, xclip and imagemagick. With BRINK_DISPLAY set, it uses that X display instead of its own.
set -euo pipefail

if [[ -z ${BRINK_DISPLAY:-} ]]; then
    # shellcheck disable=SC2016
    exec xvfb-run -a -s '-screen 0 2900x900x24' \
        bash -c 'BRINK_DISPLAY=$DISPLAY exec "$@"' - "$0" "$@"
fi
export DISPLAY=$BRINK_DISPLAY
unset WAYLAND_DISPLAY
brink=${1:-target/debug/brink}
pictures=${2:-docs/screenshots}
scratch=$(mktemp -d)
declare -A pids windows
trap 'kill "${pids[@]}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
mkdir -p "$pictures"

fail() {
    import -window "$window" "$pictures/failure.png"
    echo "$1; see $pictures/failure.png" >&2
    exit 1
}

# Waits until the client has been idle for a moment, however slow the machine.
settle() {
    local quiet=0
    for _ in {1..200}; do
        sleep 0.05
        if grep -q '^State:.[RD]' "/proc/$pid"/task/*/status 2>/dev/null; then quiet=0; fi
        ((++quiet < 5)) || return 0
    done
}

as() { pid=${pids[$1]} window=${windows[$1]} && xdotool windowfocus "$window" && settle; }
point() { xdotool mousemove --window "$window" "$1" "$2" && settle; }
click() { point "$1" "$2" && xdotool click 1 && settle; }
press() { xdotool key "$1" && settle; }
enter() { xdotool type --delay 1 "$1" && settle && press Return; }
title() { xdotool getwindowname "$window"; }
picture() { point 1100 2 && sleep 1 && settle && import -window "$window" -strip "$pictures/$1"; }

await() {
    for _ in {1..600}; do
        if [[ $(title) =~ $1 ]]; then settle && return; fi
        sleep 0.2
    done
    fail "waited for '$1', but the window says '$(title)'"
}

launch() {
    mkdir "$scratch/$1"
    echo "{\"format\":1,\"name\":\"$1\",\"identities\":{},\"settings\":{\"listen\":\"127.0.0.1:0\"}}" \
        >"$scratch/$1/profile.json"
    # With no portal and no zenity there is no save dialog, and an export goes to the profile.
    DBUS_SESSION_BUS_ADDRESS=disabled: PATH='' "$brink" --profile "$scratch/$1" &
    pids[$1]=$!
    windows[$1]=$(timeout 120 xdotool search --sync --onlyvisible --pid $! | head -1)
    xdotool windowmove "${windows[$1]}" "$2" 0
    as "$1"
}

orders() { press t && enter "$1"; }

# The button is a toggle, so nothing more is done until the title shows that it was pressed.
# A click can be lost when a frame takes seconds, as on an overloaded machine.
ready() {
    local before
    before=$(title)
    for _ in 1 2 3; do
        click 1260 872
        for _ in {1..150}; do
            if [[ $(title) != "$before" ]]; then return; fi
            sleep 0.2
        done
    done
    fail "Ready did nothing at '$before'"
}

# Its place depends on the target's, so the button is found by its colour.
confirm_strike() {
    local x y
    IFS=+ read -r _ x y < <(import -window "$window" miff:- |
        convert - -fill black +opaque '#c23b35' -morphology Erode Square:1 -format '%@\n' info:)
    click $((x + 20)) $((y + 12))
}

# Both say ready, with no orders, to whatever comes before that phase.
play_until() {
    local now
    for _ in {1..60}; do
        for player in Boris Ada; do
            as $player
            now=$(title)
            if [[ $now =~ $1 ]]; then return; fi
            if [[ $now =~ "Your turn" ]]; then ready; fi
        done
    done
    fail "never reached '$1'"
}

launch Ada 0
click 720 473 # Host for friends
click 720 480 # Only this network
await "New table"
click 140 190  # M.A.D. Diplomacy
click 950 190  # A move a day
click 540 348  # Game options
click 772 572  # Last year: Set
click 836 572 && press ctrl+a && enter 2
click 1180 871 # Create table
await "1 of 7 seated"
click 362 714 # England
click 896 190 # Copy link
link=$(xclip -o -selection clipboard)
echo "Ada is hosting at $link"

launch Boris 1450
click 1030 435 && press ctrl+v && press Return
await "1 of 7 seated"
click 905 871 # Sit down
await "2 of 7 seated"
click 450 699 # France

as Ada
await "2 of 7 seated"
click 885 871 # Start the game
await "Spring 1901 moves"
click 506 481 && click 560 395 # London to the North Sea
orders "F edi - nwg; A lvp - yor" && ready
as Boris && orders "F bre - mao" && ready

as Ada && await "Your turn: Fall 1901 moves" && orders "F nwg - nwy; F nth S F nwg - nwy" && ready
as Boris && await "Your turn: Fall 1901 moves" && orders "F mao - por" && ready
play_until "Winter 1901"
as Ada && await "Your turn: Winter 1901" && orders "M lon B" && ready
as Boris && await "Your turn: Winter 1901" && orders "M bre B" && ready

as Ada && await "Your turn: Spring 1902 moves"
orders "F nth - hel; F nwy - ska; M lon ! war" && confirm_strike && ready
as Boris && await "Your turn: Spring 1902 moves"
orders "A par - bur; F por - spa/sc; M bre ! rom" && confirm_strike && ready
play_until "Fall 1902 moves"
as Ada && picture mad.png

# More tables for the lobby, each with a bot waiting for company.
server=${link%/*}/#${link#*#}
open_table() {
    "$brink" bot "$server" --name "$1" --rules "${@:2}" >/dev/null &
    pids[$1]=$!
}
open_table Castlereagh standard --seats 7 --option move_seconds=86400
open_table Metternich nd1 --seats 5 --option turn_limit=9 --option press=public
open_table Talleyrand nuclear-risk --seats 4 --option move_seconds=90
open_table Bismarck cities --seats 6 --option move_seconds=120 --password blood
open_table Gorchakov standard --seats 7 --option fog=true --option press=none
as Boris && click 50 23 && await Lobby && sleep 5 && picture lobby.png
click 1260 140 && await "Fall 1902"

play_until "Game over"
as Ada && await "Game over"
click 646 296 # Export
sleep 5 && settle
for target in war rom; do
    grep -qsF "{\"blast\":{\"at\":\"$target\"}}" "$scratch"/Ada/exports/*.brink.json ||
        fail "the exported game shows no blast at $target"
done
echo "Both missiles landed. The pictures are in $pictures."
