# What every pod of Tutorgauge has, the migration's too.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # A Service named tutorgauge would otherwise overwrite TUTORGAUGE_PORT.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: tutorgauge
          image: tutorgauge
          envFrom:
            - configMapRef: { name: settings }
            - secretRef: { name: tutorgauge }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /srv/tutorgauge, readOnly: true }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: config
          configMap: { name: config }
        # In memory, so that no library's scratch file puts an upload on a node's disk.
        - name: tmp
          emptyDir: { medium: Memory, sizeLimit: 256Mi }
