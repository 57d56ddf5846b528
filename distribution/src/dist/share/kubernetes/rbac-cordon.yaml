# What --cordon needs besides rbac.yaml.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ibscope-cordon
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ibscope-cordon
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: ibscope-cordon
subjects:
  - kind: ServiceAccount
    name: ibscope
    namespace: kube-system
  # For a client certificate with CN=ibscope.
  - kind: User
    name: ibscope
