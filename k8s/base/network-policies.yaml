apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-by-default
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
# By port, since the base cannot know where these are. Narrow them to your addresses in an overlay.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-dns-postgres-and-nats
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: tutorgauge }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - ports: [{ port: 5432 }, { port: 4222 }]
---
# A tutor or model server on another port needs a rule of its own.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-providers
spec:
  podSelector:
    matchLabels: { tutorgauge/calls-models: 'true' }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 443 }]
---
# The gateway calls the sign-on provider and sends the webhooks. One on another port needs a rule of its own.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-sign-on-and-webhooks
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/component: gateway }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 443 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-clients
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/component: gateway }
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: { tutorgauge/client: 'true' }
      ports: [{ port: http }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-monitoring
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: tutorgauge }
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: { tutorgauge/monitoring: 'true' }
      ports: [{ port: http }]
