# The providers' keys, and the label by which a network policy lets the pod reach them.
- op: add
  path: /spec/template/spec/containers/0/envFrom/-
  value:
    secretRef: { name: provider-keys, optional: true }
- op: add
  path: /spec/template/metadata/labels/tutorgauge~1calls-models
  value: 'true'
