# shellcheck shell=bash
# What the checks share. Everything stays on loopback, in a scratch folder, and ends with the script.
# PROGRAMS is the folder that holds brink and brink-server. The checks use ports PORT to PORT+9.
set -euo pipefail
deploy=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$(cd "${PROGRAMS:-$deploy/../target/debug}" && pwd):$PATH:/usr/sbin
# shellcheck disable=SC2034
port=${PORT:-27400}
scratch=$(mktemp -d)
cd "$scratch"

finish() {
    local status=$? job
    for job in $(jobs -pr); do kill "$job"; done
    wait
    [ "$status" = 0 ] || tail -n 20 ./*.log
    rm -rf "$scratch"
}
trap finish EXIT

stop() {
    kill "$1"
    wait "$1" || true
}

await() {
    for _ in $(seq 240); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.5
    done
    echo "it never happened: $*" >&2
    return 1
}

# Makes root.pem, and cert.pem and key.pem for localhost.
certify() {
    local new=(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2)
    "${new[@]}" -subj /CN=root -keyout root.key -out root.pem 2>openssl.log
    "${new[@]}" -subj /CN=localhost -keyout key.pem -out cert.pem -CA root.pem -CAkey root.key \
        -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost 2>openssl.log
}

# Starts a server on brink.toml, and sets $server and $link.
serve() {
    : >printed
    brink-server serve --config brink.toml >printed 2>>server.log &
    # shellcheck disable=SC2034
    server=$!
    await grep -q brink:// printed
    link=$(head -n 1 printed)
}

# play ROOTS [ARGUMENT]...: a bot finishes a game, trusting only those roots.
play() {
    SSL_CERT_FILE=$1 SSL_CERT_DIR=$scratch/none timeout 300 brink bot "$link" --rules cities \
        --option turn_limit=2 --level greedy "${@:2}" 2>>bot.log | grep '"finished":true'
}
