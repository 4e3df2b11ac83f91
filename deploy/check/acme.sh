#!/usr/bin/env bash
# Gets, keeps and renews a certificate from Pebble, Let's Encrypt's test authority, on loopback.
# Needs pebble, curl and openssl, and takes about two minutes.
# shellcheck source=deploy/check/rig.sh
. "$(dirname "$0")/rig.sh"
certify
host=localhost api=$((port + 1)) management=$((port + 2)) check=$((port + 3))
cat >pebble.json <<END
{"pebble": {"listenAddress": "127.0.0.1:$api", "managementListenAddress": "127.0.0.1:$management",
 "certificate": "cert.pem", "privateKey": "key.pem", "httpPort": $check, "tlsPort": $((port + 4)),
 "certificateValidityPeriod": 90,
 "profiles": {"default": {"validityPeriod": 90}, "shortlived": {"validityPeriod": 90}}}}
END

# Each start of Pebble forgets its accounts and makes a new root.
authority() {
    PEBBLE_VA_NOSLEEP=1 PEBBLE_WFE_NONCEREJECT=0 pebble -config pebble.json >>pebble.log 2>&1 &
    pebble=$!
    await curl -fsS --noproxy '*' --cacert root.pem -o "$1" "https://localhost:$management/roots/0"
}
settings() {
    cat >brink.toml <<END
listen = "127.0.0.1:$port"
public_address = "$host"
[acme]
agree_to_terms = true
email = "operator@example.org"
directory = "https://localhost:$api/dir"
roots = "root.pem"
listen = "127.0.0.1:$1"
END
}
healthy() {
    curl -fsS --noproxy '*' --cacert "$1" "https://$host:$port/health"
}

authority first.pem
settings $((port + 5))
brink-server serve --config brink.toml 2>refused.log &
refused=$!
await grep 'port 80 must reach.*again_in_seconds=120' refused.log
kill -0 $refused
stop $refused
echo "ok: a check that cannot arrive is explained, and the server waits to try again"

settings $check
serve
[ "$link" = "brink://localhost:$port/" ]
healthy first.pem
if curl -s --noproxy '*' "http://127.0.0.1:$check/"; then exit 1; fi
play first.pem --transport ws
play first.pem --transport quic
echo "ok: issued, trusted on both transports, and the check's port is closed again"

stop $pebble
stop "$server"
brink-server backup --config brink.toml saved
rm -r brink-data
brink-server restore --config brink.toml saved
serve
healthy first.pem
echo "ok: restored from a backup, and started with the authority away"

await grep 'cannot renew' server.log
healthy first.pem
authority second.pem
await healthy second.pem
play second.pem --transport quic
echo "ok: renewed without a restart, after a failure, by an authority that had lost the account"

stop "$server"
rm -r brink-data
host=127.0.0.1
echo "listen = \"127.0.0.1:$port\"" >brink.toml
serve
pinned=$link
stop "$server"
settings $check
serve
[ "$link" = "$pinned" ]
await healthy second.pem
play second.pem --transport ws
play second.pem --transport quic
link=${pinned%#*}
play second.pem
echo "ok: a bare address is certified, and its old link plays, with the pin and without"
