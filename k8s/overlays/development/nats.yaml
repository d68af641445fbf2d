# No lasting volume: the services refill the queues from the database.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: nats
spec:
  # Two servers at once would split the services between them.
  strategy: { type: Recreate }
  selector:
    matchLabels: { app.kubernetes.io/name: nats }
  template:
    metadata:
      labels: { app.kubernetes.io/name: nats }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: nats
          image: nats:2.11-alpine
          args: [--jetstream, --store_dir, /data, --http_port, '8222', --auth, $(NATS_TOKEN)]
          env:
            - name: NATS_TOKEN
              valueFrom:
                secretKeyRef: { name: tutorgauge, key: NATS_TOKEN }
          readinessProbe:
            httpGet: { path: /healthz, port: 8222 }
            periodSeconds: 5
          resources:
            requests: { cpu: 100m, memory: 64Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
      volumes:
        - { name: data, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: nats
spec:
  selector: { app.kubernetes.io/name: nats }
  ports: [{ port: 4222 }]
