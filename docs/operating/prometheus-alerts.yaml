# Example Prometheus rules for Morrow. Every node reports the same gauges, so those take the max.
groups:
  - name: morrow
    rules:
      - alert: MorrowIsDown
        expr: absent(morrow_database_up == 1)
        for: 2m
        labels: {severity: critical}
        annotations: {summary: No Morrow node is up and can read its database.}
      - alert: MorrowBacklog
        expr: max by (env, flow) (morrow_backlog_seconds) > 600
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Work of {{ $labels.flow }} has been overdue for {{ $value | humanizeDuration }}."}
      - alert: MorrowCaptureLag
        expr: max by (env, object) (morrow_capture_lag_seconds) > 60
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Changes to {{ $labels.object }} are not being matched."}
      - alert: MorrowRunsLate
        expr: histogram_quantile(0.95, sum by (env, flow, le) (rate(morrow_batch_lateness_seconds_bucket[15m]))) > 60
        for: 30m
        labels: {severity: warning}
        annotations: {summary: "Runs of {{ $labels.flow }} start over a minute late."}
      - alert: MorrowRunsFailing
        expr: |
          sum by (env, flow) (increase(morrow_run_outcomes_total{outcome=~"failed|retried"}[30m])) > 10
          and sum by (env, flow) (rate(morrow_run_outcomes_total{outcome=~"failed|retried"}[30m]))
            > 0.1 * sum by (env, flow) (rate(morrow_batch_size_sum[30m]))
        labels: {severity: warning}
        annotations: {summary: "Over 10% of the attempts of {{ $labels.flow }} fail. Run morrow failures."}
      - alert: MorrowTransactionsFailing
        expr: sum by (chore) (increase(morrow_chore_failures_total{chore!="http"}[5m])) > 0
        for: 10m
        labels: {severity: critical}
        annotations: {summary: "The chore {{ $labels.chore }} keeps failing. The log has the error."}
      - alert: MorrowQuotaNearlyUsed
        expr: max by (env, quota) (morrow_quota_used_ratio) > 0.8
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.quota }} is {{ $value | humanizePercentage }} used."}
      - alert: MorrowFlowSuspended
        expr: max by (env) (morrow_suspended_flows) > 0
        labels: {severity: critical}
        annotations: {summary: An attached table has lost something that a flow needs. Run morrow doctor.}
      - alert: MorrowSendingHeld
        expr: max by (env) (morrow_sending_held) > 0
        for: 5m
        labels: {severity: critical}
        annotations: {summary: Emails and calls are held. Run morrow doctor.}
      - alert: MorrowEmailUnsent
        expr: max by (env) (min_over_time(morrow_undelivered_emails{status="unsent"}[1h])) > 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: Email is not leaving.}
      - alert: MorrowAlertOpen
        expr: max by (env, kind) (morrow_open_alerts) > 0
        labels: {severity: info}
        annotations: {summary: "Morrow has raised a {{ $labels.kind }} alert. Run morrow status."}
