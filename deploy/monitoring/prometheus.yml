# For a server with metrics_listen = "127.0.0.1:7414".
rule_files:
  - alerts.yml

scrape_configs:
  - job_name: brink
    scrape_interval: 30s
    static_configs:
      - targets: ["127.0.0.1:7414"]
