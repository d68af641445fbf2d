# Set your host and certificate. The annotations are ingress-nginx's; give another controller the same settings.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: gateway
  annotations:
    # The gateway has its own limit on an upload, of 8 GiB.
    nginx.ingress.kubernetes.io/proxy-body-size: '0'
    # A buffered upload would lie on the controller's disk, not yet de-identified or encrypted.
    nginx.ingress.kubernetes.io/proxy-request-buffering: 'off'
    # Progress is sent as server-sent events, and exports are streamed.
    nginx.ingress.kubernetes.io/proxy-buffering: 'off'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '3600'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '3600'
spec:
  ingressClassName: nginx
  tls:
    - { hosts: [tutorgauge.example.com], secretName: tutorgauge-tls }
  rules:
    - host: tutorgauge.example.com
      http:
        paths:
          - { path: /, pathType: Prefix, backend: { service: { name: gateway, port: { name: http } } } }
---
# /metrics needs no key and shows the total spending. As a pattern, the path matches in any letter case.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: no-metrics
  annotations:
    nginx.ingress.kubernetes.io/use-regex: 'true'
    nginx.ingress.kubernetes.io/denylist-source-range: 0.0.0.0/0,::/0
spec:
  ingressClassName: nginx
  rules:
    - host: tutorgauge.example.com
      http:
        paths:
          - path: /metrics
            pathType: ImplementationSpecific
            backend: { service: { name: gateway, port: { name: http } } }
