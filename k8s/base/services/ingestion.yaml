apiVersion: apps/v1
kind: Deployment
metadata:
  name: ingestion
  labels: { tutorgauge/calls-models: 'true' }
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: ingestion }
  template:
    metadata:
      labels: { app.kubernetes.io/component: ingestion }
    spec:
      containers:
        - name: tutorgauge
          args: [serve, --service, ingestion]
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 2Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ingestion
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/component: ingestion }
