apiVersion: 1
datasources:
  - name: Prometheus
    uid: storm-prometheus
    type: prometheus
    access: proxy
    url: ${STORM_PROMETHEUS_URL}
    isDefault: true
    jsonData:
      timeInterval: 2s
