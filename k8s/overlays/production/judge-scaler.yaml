apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: judge
spec:
  scaleTargetRef: { name: judge }
  # Never none: the judges also poll batches and run calibrations, which this backlog does not count.
  minReplicaCount: 1
  maxReplicaCount: 8
  fallback: { failureThreshold: 3, replicas: 2 }
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          stabilizationWindowSeconds: 300
          policies:
            - { type: Pods, value: 1, periodSeconds: 60 }
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats-headless.nats.svc.cluster.local:8222
        account: $G
        stream: TUTORGAUGE
        consumer: judge
        # One judge for this many replays that wait or are being judged.
        lagThreshold: '64'
