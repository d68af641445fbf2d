# The gateway's Deployment runs every service, so it also gets the providers' keys and may reach the providers.
- op: replace
  path: /spec/template/spec/containers/0/args
  value: [serve]
- op: replace
  path: /spec/template/spec/containers/0/resources
  value:
    requests: { cpu: 500m, memory: 512Mi }
    limits: { memory: 2Gi }
- op: add
  path: /spec/template/spec/containers/0/envFrom/-
  value:
    secretRef: { name: provider-keys, optional: true }
- op: add
  path: /spec/template/metadata/labels/tutorgauge~1calls-models
  value: 'true'
