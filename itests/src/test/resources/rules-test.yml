rule_files:
  - ../../../../distribution/src/dist/share/prometheus/ibscope.rules.yml
tests:
  - interval: 1m
    input_series:
      - {series: 'ibscope_notify_failing{instance="a"}', values: 0 1x15}
      - {series: 'ibscope_drain_failing{instance="a"}', values: 0 1x15}
      - {series: 'ibscope_drain_over_limit_hosts{instance="a",subnet="compute"}', values: 0 3}
      - {series: 'ibscope_drain_over_limit_hosts{instance="a",subnet="storage"}', values: 0 3}
    alert_rule_test:
      - {eval_time: 9m, alertname: IbscopeCannotNotify}
      - eval_time: 12m
        alertname: IbscopeCannotNotify
        exp_alerts:
          - exp_labels: {instance: a, severity: critical}
            exp_annotations: {summary: a cannot deliver its messages; the event notify-failed says why}
      - {eval_time: 9m, alertname: IbscopeCannotDrain}
      - eval_time: 12m
        alertname: IbscopeCannotDrain
        exp_alerts:
          - exp_labels: {instance: a, severity: critical}
            exp_annotations: {summary: a cannot drain or release hosts; the event drain-failed says why}
      - {eval_time: 0m, alertname: IbscopeDrainLimitReached}
      - eval_time: 1m
        alertname: IbscopeDrainLimitReached
        exp_alerts:
          - exp_labels: {instance: a, severity: critical}
            exp_annotations: {summary: "The drain limit of a keeps bad hosts in service: 3"}
  - interval: 1m
    input_series:
      - {series: 'up{job="ibscope",instance="a"}', values: 1 0x9}
      - {series: 'ibscope_sweep_age_seconds{instance="a"}', values: 5 5 600}
      - {series: 'ibscope_sweep_complete{instance="a"}', values: 0x15}
      - {series: 'ibscope_finding_info{check="link-flapping",severity="error",where="leaf0 port 4",peer="n1 port 1",message="down 3 times",advice="Replace it."}', values: 1 stale}
      - {series: 'ibscope_finding_info{check="firmware",severity="warning"}', values: 1}
      - {series: 'ibscope_switch_link_lost{instance="a",guid="0x1",port="1"}', values: _ 1x20}
    alert_rule_test:
      - {eval_time: 3m, alertname: IbscopeDown}
      - eval_time: 8m
        alertname: IbscopeDown
        exp_alerts:
          - exp_labels: {job: ibscope, instance: a, severity: critical}
            exp_annotations: {summary: Nobody watches the fabric of a}
      - {eval_time: 1m, alertname: IbscopeSweepsStalled}
      - eval_time: 2m
        alertname: IbscopeSweepsStalled
        exp_alerts:
          - exp_labels: {instance: a, severity: critical}
            exp_annotations: {summary: a has not ended a sweep for 10m 0s}
      - {eval_time: 9m, alertname: IbscopeFabricPartlyUnread}
      - eval_time: 11m
        alertname: IbscopeFabricPartlyUnread
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations: {summary: "a cannot read all of its fabric, so other alerts may be missing"}
      - eval_time: 0m
        alertname: InfinibandError
        exp_alerts:
          - exp_labels: {check: link-flapping, severity: critical, where: leaf0 port 4, peer: n1 port 1, message: down 3 times, advice: Replace it.}
            exp_annotations: {summary: "link-flapping at leaf0 port 4, to n1 port 1", description: down 3 times, advice: Replace it.}
      - {eval_time: 2m, alertname: InfinibandError}
      - eval_time: 0m
        alertname: InfinibandWarning
        exp_alerts:
          - exp_labels: {check: firmware, severity: warning}
            exp_annotations: {summary: firmware, description: "", advice: ""}
      - eval_time: 15m
        alertname: InfinibandSwitchLinkDown
        exp_alerts:
          - exp_labels: {instance: a, guid: "0x1", port: "1", severity: warning}
            exp_annotations: {summary: Port 1 of 0x1 has lost its link to another switch}
  - interval: 5m
    input_series:
      - {series: 'ibscope_lowest_rx_power_dbm{node="leaf0",port="4"}', values: 0x287 -4x20}
      - {series: 'ibscope_lowest_rx_power_dbm{node="leaf0",port="5"}', values: 0x287 -40x20}
      - {series: 'ibscope_module_temperature_celsius{node="leaf0",port="4"}', values: 45x287 72x20}
      - {series: 'ibscope_chip_temperature_celsius{node="leaf0"}', values: 56x287 80x20}
      - {series: 'ibscope_chip_temperature_celsius_daily_change{node="leaf0"}', values: _x288 24x20}
      # As the summary has them: only once they have moved.
      - {series: 'ibscope_lowest_rx_power_dbm{node="leaf1",port="6"}', values: _x288 -5x20}
      - {series: 'ibscope_lowest_rx_power_dbm_daily_change{node="leaf1",port="6"}', values: _x288 -5x20}
      - {series: 'ibscope_chip_temperature_celsius_daily_change{node="leaf1"}', values: _x288 25x20}
    alert_rule_test:
      - {eval_time: 23h, alertname: InfinibandModuleHot}
      - eval_time: 25h
        alertname: InfinibandLightFading
        exp_alerts:
          - exp_labels: {node: leaf0, port: "4", severity: warning}
            exp_annotations: {summary: leaf0 port 4 receives 4 dB less light than yesterday}
          - exp_labels: {node: leaf1, port: "6", severity: warning}
            exp_annotations: {summary: leaf1 port 6 receives 5 dB less light than yesterday}
      - eval_time: 25h
        alertname: InfinibandModuleHot
        exp_alerts:
          - exp_labels: {node: leaf0, port: "4", severity: warning}
            exp_annotations: {summary: The module in leaf0 port 4 is at 72 C}
      - eval_time: 25h
        alertname: InfinibandChipWarming
        exp_alerts:
          - exp_labels: {node: leaf0, severity: warning}
            exp_annotations: {summary: leaf0 is 24 C warmer than yesterday}
          - exp_labels: {node: leaf1, severity: warning}
            exp_annotations: {summary: leaf1 is 25 C warmer than yesterday}
