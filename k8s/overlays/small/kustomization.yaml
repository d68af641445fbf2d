# All six services in one Deployment, behind an Ingress. PostgreSQL and NATS are yours.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tutorgauge
resources:
  - ../../base
  - ingress.yaml
images:
  - { name: tutorgauge, newName: registry.example.com/tutorgauge, newTag: 0.2.0 }
patches:
  - path: all-services.yaml
    target: { kind: Deployment, name: gateway }
  - patch: '{ $patch: delete, kind: Deployment, metadata: { name: any } }'
    target: { kind: Deployment|PodDisruptionBudget, name: ingestion|replay|student|judge|metrics }
