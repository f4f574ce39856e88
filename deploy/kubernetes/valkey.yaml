# Optional: a store through which the replicas share costly answers. Losing it loses only that,
# so it is one pod with no disk.
apiVersion: v1
kind: ConfigMap
metadata:
  name: slide-solver-store
data:
  SLIDE_VALKEY_URL: redis://slide-solver-valkey:6379
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: slide-solver-valkey
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: slide-solver-valkey }
  template:
    metadata:
      labels: { app.kubernetes.io/name: slide-solver-valkey }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: valkey
          image: docker.io/valkey/valkey:8-alpine
          args: [--save, "", --maxmemory, 192mb, --maxmemory-policy, allkeys-lru]
          ports:
            - { name: valkey, containerPort: 6379 }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 256Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          readinessProbe:
            tcpSocket: { port: valkey }
---
apiVersion: v1
kind: Service
metadata:
  name: slide-solver-valkey
spec:
  selector: { app.kubernetes.io/name: slide-solver-valkey }
  ports:
    - { name: valkey, port: 6379, targetPort: valkey }
---
# The store has no password, so only the replicas may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: slide-solver-valkey
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: slide-solver-valkey }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: slide-solver }
      ports:
        - port: valkey
