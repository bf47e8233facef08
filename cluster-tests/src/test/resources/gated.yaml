name: gated
config:
  topology.workers: 3
  topology.message.timeout.secs: 300
  topology.bolt.wait.progressive.level2.count: 0
components:
  - id: ledger
    className: org.apache.storm.it.topology.Ledger
    constructorArgs: ["LEDGER"]
spouts:
  - id: ids
    className: org.apache.storm.it.topology.IdSpout
    constructorArgs:
      - ref: ledger
bolts:
  - id: gate
    className: org.apache.storm.it.topology.GateBolt
    parallelism: 6
    constructorArgs:
      - ref: ledger
streams:
  - from: ids
    to: gate
    grouping:
      type: CUSTOM
      customClass:
        className: org.apache.storm.grouping.JitterAwareStreamGrouping
