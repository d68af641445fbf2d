# Needs KEDA, and a PostgreSQL and a NATS of your own. Set the image here and NATS's address in judge-scaler.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tutorgauge
resources:
  - ../../base
  - judge-scaler.yaml
images:
  - { name: tutorgauge, newName: registry.example.com/tutorgauge, newTag: 0.2.0 }
# The judges have no count, or each apply would undo KEDA's.
replicas:
  - { name: gateway, count: 2 }
  - { name: ingestion, count: 2 }
  - { name: replay, count: 2 }
  - { name: student, count: 2 }
  - { name: metrics, count: 2 }
