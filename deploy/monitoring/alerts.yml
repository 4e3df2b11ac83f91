groups:
  - name: brink
    rules:
      - alert: BrinkDown
        expr: up{job="brink"} == 0
        for: 2m
        annotations:
          summary: The server does not answer.

      - alert: BrinkUnhealthy
        expr: brink_healthy == 0 or increase(brink_write_failures_total[10m]) > 0
        annotations:
          summary: The database is refusing work. Check the free disk space.

      - alert: BrinkSlowDisk
        expr: quantile_over_time(0.5, brink_commit_seconds[10m]) > 0.25
        for: 10m
        annotations:
          summary: Players wait over a quarter of a second for each receipt.

      - alert: BrinkTableFault
        expr: increase(brink_table_faults_total[1h]) > 0
        annotations:
          summary: A table is damaged or met a fault. The log says which.

      - alert: BrinkCertificateExpiring
        # An address's certificate lasts under a week, and is renewed with 80 hours left.
        expr: >
          brink_certificate_expiry_timestamp_seconds - time() < 2 * 24 * 3600
          or (brink_certificate_expiry_timestamp_seconds - time() < 7 * 24 * 3600
            and brink_certificate_expiry_timestamp_seconds
              == brink_certificate_expiry_timestamp_seconds offset 7d)
        for: 1h
        annotations:
          summary: The certificate is overdue for renewal. The log says why.

      - alert: BrinkFileLimit
        expr: process_open_fds{job="brink"} / process_max_fds > 0.8
        for: 5m
        annotations:
          summary: Connections are near the limit on open files. Raise LimitNOFILE.
