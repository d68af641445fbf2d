apiVersion: apps/v1
kind: Deployment
metadata:
  name: student
  labels: { tutorgauge/calls-models: 'true' }
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: student }
  template:
    metadata:
      labels: { app.kubernetes.io/component: student }
    spec:
      containers:
        - name: tutorgauge
          args: [serve, --service, student]
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: student
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/component: student }
