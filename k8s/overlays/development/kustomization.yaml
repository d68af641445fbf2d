# One replica of each service, with PostgreSQL and NATS beside them.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tutorgauge
resources:
  - ../../base
  - postgres.yaml
  - nats.yaml
  - network-policy.yaml
images:
  - { name: tutorgauge, newTag: dev }
