# This node's settings. Anything left out has Storm's default, which suits one machine.

# storm.zookeeper.servers: ["zk1.example.com", "zk2.example.com", "zk3.example.com"]
# nimbus.seeds: ["nimbus1.example.com"]
# storm.local.dir: "/var/lib/storm"

# Listen on one address instead of on every interface:
# storm.bind.address: "127.0.0.1"

# `storm ui` has no login, and listens on loopback unless this is set:
# ui.host: "10.0.0.5"

# In Nimbus's file, this routes every shuffle grouping of newly submitted topologies by jitter:
# topology.jitter.route.shuffle: true
