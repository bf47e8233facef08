# Scrapes `storm ui`. The intervals suit a cluster that somebody is watching; 15s is enough for the alerts.
global:
  scrape_interval: 2s
  evaluation_interval: 2s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: storm
    static_configs:
      - targets: ["127.0.0.1:8080"]
