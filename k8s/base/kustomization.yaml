# The Secrets `tutorgauge` and `provider-keys` are yours to make: see docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tutorgauge
resources:
  - namespace.yaml
  - migrate.yaml
  - network-policies.yaml
  - services/gateway.yaml
  - services/ingestion.yaml
  - services/replay.yaml
  - services/student.yaml
  - services/judge.yaml
  - services/metrics.yaml
labels:
  - pairs: { app.kubernetes.io/name: tutorgauge }
    includeTemplates: true
configMapGenerator:
  - name: config
    files: [config/tutorgauge.yaml]
  - name: settings
    literals: [TUTORGAUGE_LOG=info]
patches:
  - path: patches/pod.yaml
    target: { kind: Deployment|Job }
  - path: patches/service.yaml
    target: { kind: Deployment }
  - path: patches/calls-models.yaml
    target: { kind: Deployment, labelSelector: tutorgauge/calls-models=true }
