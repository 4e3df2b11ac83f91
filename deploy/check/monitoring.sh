#!/usr/bin/env bash
# Has Prometheus scrape a server with the sample job and alerts. Needs prometheus, promtool and curl.
# shellcheck source=deploy/check/rig.sh
. "$(dirname "$0")/rig.sh"
metrics=127.0.0.1:$((port + 1)) prometheus=127.0.0.1:$((port + 2))
promtool check config "$deploy/monitoring/prometheus.yml"
printf 'listen = "127.0.0.1:%s"\nmetrics_listen = "%s"\n' "$port" "$metrics" >brink.toml
serve
curl -fsS --noproxy '*' "http://$metrics/metrics" | promtool check metrics
curl -fsSk --noproxy '*' "https://127.0.0.1:$port/health"

sed -e "s/127.0.0.1:7414/$metrics/" -e 's/30s/2s/' -e '1a global: {evaluation_interval: 2s}' \
    "$deploy/monitoring/prometheus.yml" >prometheus.yml
cp "$deploy/monitoring/alerts.yml" .
prometheus --config.file prometheus.yml --storage.tsdb.path series \
    --web.listen-address "$prometheus" 2>prometheus.log &
holds() {
    promtool query instant "http://$prometheus" "$1" | grep '=>'
}
await holds 'brink_healthy == 1'
stop "$server"
await holds 'ALERTS{alertname="BrinkDown"}'
echo "ok: scraped, and a stop raises the alert"
