#!/usr/bin/env bash
# Plays a game through each sample proxy configuration. Needs caddy, nginx, curl and openssl.
# shellcheck source=deploy/check/rig.sh
. "$(dirname "$0")/rig.sh"
certify
back=$port front=$((port + 1))
localise() {
    sed -e "s/127.0.0.1:7413/127.0.0.1:$back/" -e "s/\"play.example.org\"/\"localhost:$front\"/" "$@"
}
through() {
    await curl -fsS --noproxy '*' --cacert root.pem "https://localhost:$front/health"
    curl -fsS --noproxy '*' --cacert root.pem "https://localhost:$front/t/0123456789" | grep '<title>'
    play root.pem
    echo "ok: $1"
}

# The server's settings are the ones in the sample's own comment.
localise "$deploy/Caddyfile" | sed -n 's/^#   //p' >brink.toml
serve

{
    printf '{\n admin off\n auto_https off\n}\n'
    localise -e "s|^play.example.org {|localhost:$front {\n bind 127.0.0.1\n tls cert.pem key.pem|" \
        "$deploy/Caddyfile"
} >Caddyfile
XDG_DATA_HOME=$scratch XDG_CONFIG_HOME=$scratch caddy run --config Caddyfile 2>caddy.log &
caddy=$!
through "Caddy $(caddy version)"
stop $caddy

{
    echo "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
    printf '%s_temp_path temp;\n' client_body proxy fastcgi uwsgi scgi
    localise -e "s/listen 443/listen 127.0.0.1:$front/" -e '/listen \[::\]/d' \
        -e 's|/etc/.*/fullchain|cert|' -e 's|/etc/.*/privkey|key|' "$deploy/nginx.conf"
    echo "}"
} >nginx.conf
nginx -p "$scratch" -c nginx.conf -e nginx.log &
through "$(nginx -v 2>&1)"
