# Prometheus rules: name this file under `rule_files`, or use it as the `spec` of a PrometheusRule.
# The thresholds are starting points.
groups:
  - name: tutorgauge
    rules:
      - alert: TutorgaugeJudgingIsStuck
        expr: max(tutorgauge_backlog{queue="judge"}) > 0 and sum(rate(tutorgauge_trials_scored_total[15m])) == 0
        for: 15m
        labels: { severity: critical }
        annotations:
          summary: Replays wait, and none is scored. Look at the judges and their provider.
      - alert: TutorgaugeQueueNeverEmpties
        expr: max by (queue) (min_over_time(tutorgauge_backlog[2h])) > 0
        for: 2h
        labels: { severity: warning }
        annotations:
          summary: The queue {{ $labels.queue }} has not been empty for hours. Give its service more replicas.
      - alert: TutorgaugeTrialsFail
        expr: sum(rate(tutorgauge_trials_failed_total[30m])) > 0.05 * sum(rate(tutorgauge_trials_scored_total[30m]))
        labels: { severity: warning }
        annotations:
          summary: Over 5% of trials fail. `tutorgauge runs show` gives the reasons.
      - alert: TutorgaugeRunPaused
        expr: sum(increase(tutorgauge_run_pauses_total[10m])) > 0
        labels: { severity: info }
        annotations:
          summary: A run has paused for its budget, the project's cap, a quota or a wrong key.
      - alert: TutorgaugeProviderStruggles
        expr: >-
          sum by (provider) (rate(tutorgauge_call_retries_total[15m]))
          > 0.2 * sum by (provider) (rate(tutorgauge_calls_total[15m]))
        labels: { severity: warning }
        annotations:
          summary: Many calls to {{ $labels.provider }} are sent again. Look at your rate limit and its status page.
      - alert: TutorgaugeSpendingIsHigh
        expr: sum(increase(tutorgauge_cost_usd_total[1h])) > 100
        labels: { severity: warning }
        annotations:
          summary: Over 100 USD were spent in an hour. `tutorgauge projects usage` says on what.
      - alert: TutorgaugeApiFails
        expr: sum(rate(tutorgauge_http_request_seconds_count{status=~"5.."}[5m])) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The gateway answers with server errors. Its log has the causes.
