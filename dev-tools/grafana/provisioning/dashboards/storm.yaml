apiVersion: 1
providers:
  - name: storm
    type: file
    options:
      path: ${STORM_GRAFANA_DIR}/dashboards
