#!/bin/bash
# The docs' picture of each game, from the real client at a real server. For each game, `brink bot`
# plays a seat's first phases, and then the window opens in that seat with the same profile.
#
#   cargo build && scripts/screenshots.sh [FOLDER [GAME...]]
#
# Saves GAME.png (for mad, mad-diplomacy.png) in FOLDER (default docs/screenshots). Needs Linux
# with xvfb, xauth, xdotool and imagemagick. The bots' games differ from run to run.
#
#   BRINK_LOOKS      sizes and themes (default "1440x900-dark"); with several, GAME-LOOK.png is saved
#   BRINK_PROGRAMS   the folder that holds brink and brink-server (default target/debug)
#   BRINK_DISPLAY    an X display to use instead of its own
set -euo pipefail

if [[ -z ${BRINK_DISPLAY:-} ]]; then
    # shellcheck disable=SC2016
    exec xvfb-run -a -s '-screen 0 1920x1200x24' \
        bash -c 'BRINK_DISPLAY=$DISPLAY exec "$@"' - "$0" "$@"
fi
export DISPLAY=$BRINK_DISPLAY
unset WAYLAND_DISPLAY
programs=${BRINK_PROGRAMS:-target/debug}
pictures=${1:-docs/screenshots}
read -ra looks <<<"${BRINK_LOOKS:-1440x900-dark}"
scratch=$(mktemp -d)
mkdir -p "$pictures"

# By game: the phase to stop at, as a pattern; how many play; the bots, unless easy; the player.
declare -A stop=([standard]=F1902M [mad]=F1903M [nd1]=F1903M [nuclear-risk]=F1901M [cities]=3 [nwo]='F....M')
declare -A players=([standard]=7 [mad]=7 [nd1]=7 [nuclear-risk]=7 [cities]=6 [nwo]=)
declare -A level=([mad]=greedy [nd1]=greedy)
declare -A names=([standard]=Ada [mad]=Boris [nd1]=Chiara [nuclear-risk]=Dmitri [cities]=Elif [nwo]=Femi)
games=("${@:2}")
((${#games[@]})) || games=("${!stop[@]}")

# Waits until a process has been idle for a second, however slow the machine.
settle() {
    local quiet=0
    for _ in {1..600}; do
        sleep 0.1
        if grep -q '^State:.[RD]' "/proc/$1"/task/*/status 2>/dev/null; then quiet=0; fi
        ((++quiet < 10)) || return 0
    done
}

# Sets $link to a table that has been played up to the game's phase.
play() {
    local line output
    exec {output}< <(exec "$programs/brink" bot "$server" --rules "$1" --level "${level[$1]:-easy}" --name "${names[$1]}" \
        --profile "$scratch/$1" ${players[$1]:+--players "${players[$1]}"} \
        --option move_seconds=86400 --option retreat_seconds=43200 --option build_seconds=43200 \
        --option bot_pace_ms=0)
    local bot=$!
    read -r link <&"$output"
    while read -r line <&"$output" && ! [[ $line =~ ${stop[$1]} ]]; do :; done
    kill $bot 2>/dev/null || { echo "$1 ended before ${stop[$1]}: $line" >&2 && exit 1; }
}

photograph() {
    local size=${2%-*} theme=${2#*-} window
    sed -i -z -E "s/\"settings\": \{[^}]*\}/\"settings\": {\"motion\": \"reduced\", \"theme\": \"$theme\"}/" \
        "$scratch/$1/profile.json"
    "$programs/brink" "$link" --profile "$scratch/$1" &
    local client=$!
    window=$(timeout 120 xdotool search --sync --onlyvisible --pid $client | head -1)
    xdotool mousemove 1900 1190 windowsize "$window" "${size%x*}" "${size#*x}"
    timeout 120 xdotool search --sync --all --pid $client --name '^(Your turn|Game over)' >/dev/null
    settle $client
    import -window "$window" -strip "$3"
    kill $client && wait $client || true
    echo "$3"
}

exec {said}< <(exec "$programs/brink-server" serve --data "$scratch/server" --listen 127.0.0.1:0 2>/dev/null)
host=$!
trap 'kill $host $(jobs -p) 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
read -r server <&"$said"
for game in "${games[@]}"; do
    [[ -n ${stop[$game]:-} ]] || { echo "there is no game '$game'; the games are ${!stop[*]}" >&2 && exit 2; }
    play "$game"
    for look in "${looks[@]}"; do
        # mad.png is the staged strike of two-windows.sh.
        name=${game/mad/mad-diplomacy}
        ((${#looks[@]} == 1)) || name+=-$look
        photograph "$game" "$look" "$pictures/$name.png"
    done
done
