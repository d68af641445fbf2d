apiVersion: apps/v1
kind: Deployment
metadata:
  name: judge
  labels: { tutorgauge/calls-models: 'true' }
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: judge }
  template:
    metadata:
      labels: { app.kubernetes.io/component: judge }
    spec:
      containers:
        - name: tutorgauge
          args: [serve, --service, judge]
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: judge
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/component: judge }
