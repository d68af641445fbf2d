apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-services
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/name, operator: In, values: [postgres, nats] }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: tutorgauge }
      ports: [{ port: 5432 }, { port: 4222 }]
