apiVersion: apps/v1
kind: Deployment
metadata:
  name: replay
  labels: { tutorgauge/calls-models: 'true' }
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: replay }
  template:
    metadata:
      labels: { app.kubernetes.io/component: replay }
    spec:
      containers:
        - name: tutorgauge
          args: [serve, --service, replay]
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: replay
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/component: replay }
