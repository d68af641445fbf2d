apiVersion: apps/v1
kind: Deployment
metadata:
  name: metrics
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: metrics }
  template:
    metadata:
      labels: { app.kubernetes.io/component: metrics }
    spec:
      containers:
        - name: tutorgauge
          args: [serve, --service, metrics]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: metrics
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/component: metrics }
