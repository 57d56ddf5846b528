# Alerts for ibscope serve. They take its job to be named ibscope, and need only the metrics of collect[]=summary.
groups:
  - name: ibscope
    rules:
      - alert: IbscopeDown
        expr: up{job="ibscope"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Nobody watches the fabric of {{ $labels.instance }}"
      - alert: IbscopeSweepsStalled
        expr: ibscope_sweep_age_seconds > 300
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has not ended a sweep for {{ $value | humanizeDuration }}"
      - alert: IbscopeFabricPartlyUnread
        expr: ibscope_sweep_complete == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot read all of its fabric, so other alerts may be missing"
      - alert: IbscopeCannotNotify
        expr: ibscope_notify_failing > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot deliver its messages; the event notify-failed says why"
      # Each subnet has the same values of these two.
      - alert: IbscopeCannotDrain
        expr: max by (instance) (ibscope_drain_failing) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot drain or release hosts; the event drain-failed says why"
      - alert: IbscopeDrainLimitReached
        expr: max by (instance) (ibscope_drain_over_limit_hosts) > 0
        labels: {severity: critical}
        annotations:
          summary: "The drain limit of {{ $labels.instance }} keeps bad hosts in service: {{ $value }}"
      # A cable that has just come up needs up to a few hours to prove its bit error rate.
      - alert: IbscopeCheckUnproven
        expr: ibscope_check_status{status="unproven"} == 1 unless on (instance) ibscope_sweep_complete == 0
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot judge all that {{ $labels.check }} needs; its page says why"
      # The service holds a finding open by itself, so these two need no "for".
      - alert: InfinibandError
        expr: ibscope_finding_info{severity="error"}
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.check }}{{ with $labels.where }} at {{ . }}{{ end }}{{ with $labels.peer }}, to {{ . }}{{ end }}"
          description: "{{ $labels.message }}"
          advice: "{{ $labels.advice }}"
      - alert: InfinibandWarning
        expr: ibscope_finding_info{severity="warning"}
        annotations:
          summary: "{{ $labels.check }}{{ with $labels.where }} at {{ . }}{{ end }}{{ with $labels.peer }}, to {{ . }}{{ end }}"
          description: "{{ $labels.message }}"
          advice: "{{ $labels.advice }}"
      # Hosts come and go, so only a cable between switches counts.
      - alert: InfinibandSwitchLinkDown
        expr: ibscope_switch_link_lost
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Port {{ $labels.port }} of {{ $labels.guid }} has lost its link to another switch"
      # Findings cover what is past a limit. These three tell of a trend before that.
      # The service forgets yesterday's readings when it restarts. Prometheus has them if it scrapes the group "measurements".
      - alert: InfinibandLightFading
        expr: >-
          (avg_over_time(ibscope_lowest_rx_power_dbm[1h] offset 1d) - ibscope_lowest_rx_power_dbm or -ibscope_lowest_rx_power_dbm_daily_change) > 3
          and ibscope_lowest_rx_power_dbm > -30
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.node }} port {{ $labels.port }} receives {{ $value | humanize }} dB less light than yesterday"
      - alert: InfinibandModuleHot
        expr: ibscope_module_temperature_celsius > 70
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The module in {{ $labels.node }} port {{ $labels.port }} is at {{ $value | humanize }} C"
      - alert: InfinibandChipWarming
        expr: >-
          (ibscope_chip_temperature_celsius - avg_over_time(ibscope_chip_temperature_celsius[1h] offset 1d) or ibscope_chip_temperature_celsius_daily_change) > 20
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.node }} is {{ $value | humanize }} C warmer than yesterday"
