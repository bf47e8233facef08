groups:
  - name: storm
    rules:
      # The figure is the stall's own length, so the rule needs no "for", and many short stalls do not add up.
      - alert: StormTaskStalled
        expr: storm_task_stall_seconds > 5
        labels:
          severity: warning
        annotations:
          summary: >-
            Task {{ $labels.task }} of {{ $labels.topology }} / {{ $labels.component }}
            on {{ $labels.host }}:{{ $labels.port }} has finished no tuple for {{ $value | humanizeDuration }}.
          description: A thread dump of that worker shows where it is stuck. It may be waiting for a bolt downstream.

      # Shorter than the 30 s after which a supervisor replaces a frozen worker.
      - alert: StormTaskSilent
        expr: storm_task_state{state="silent"} == 1
        for: 10s
        labels:
          severity: warning
        annotations:
          summary: >-
            Task {{ $labels.task }} of {{ $labels.topology }} / {{ $labels.component }}
            on {{ $labels.host }}:{{ $labels.port }} has stopped reporting.
          description: Its worker is frozen, dead or cut off. See the logs of that worker and of its supervisor.

      # Without figures the other two cannot fire.
      - alert: StormNotObserved
        expr: storm_nimbus_up == 0 or up{job="storm"} == 0
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has no figures: storm ui or Nimbus is away."
