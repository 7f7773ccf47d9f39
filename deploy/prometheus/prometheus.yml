# Scrape every instance directly, not through the load balancer: each counts its own work.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yml]

scrape_configs:
  # The rules and the dashboard select on this name.
  - job_name: wardbell
    authorization:
      # Holds an API key with the viewer role, for all lines.
      credentials_file: wardbell-token
    static_configs:
      - targets: ['127.0.0.1:4000']
