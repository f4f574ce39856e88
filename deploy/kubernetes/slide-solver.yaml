# Stateless replicas behind a Service. Set `image` to your own build. Needs Kubernetes 1.30 or later.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: slide-solver
spec:
  # No `replicas`: the autoscaler owns that number, and applying this file again must not reset it.
  selector:
    matchLabels: { app.kubernetes.io/name: slide-solver }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: slide-solver }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pause before stopping, and the 10 s that the server may take to finish its replies.
      terminationGracePeriodSeconds: 20
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: slide-solver }
      containers:
        - name: slide-solver
          image: registry.example.com/slide-solver:0.1.0
          ports:
            - { name: http, containerPort: 8080 }
          envFrom:
            # From valkey.yaml, if it is applied.
            - configMapRef: { name: slide-solver-store, optional: true }
            # Your own variables, such as SLIDE_API_KEY.
            - secretRef: { name: slide-solver, optional: true }
          # The server takes its worker count and its memory ceiling from the limits.
          resources:
            requests: { cpu: "2", memory: 1Gi }
            limits: { cpu: "2", memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          startupProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Load balancers learn that a pod is leaving only some seconds after it does.
            preStop:
              sleep: { seconds: 5 }
---
apiVersion: v1
kind: Service
metadata:
  name: slide-solver
spec:
  selector: { app.kubernetes.io/name: slide-solver }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: slide-solver
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: slide-solver }
  minReplicas: 2
  maxReplicas: 10
  # Not memory: caches and tables grow to fill it whatever the load.
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 60 }
  behavior:
    # A replica that leaves takes its cache and its tables with it.
    scaleDown: { stabilizationWindowSeconds: 600 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: slide-solver
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: slide-solver }
