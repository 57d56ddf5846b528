# What 'ibscope serve --drain kubernetes' needs. With --cordon, apply rbac-cordon.yaml too.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: ibscope
  namespace: kube-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ibscope
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [list]
  - apiGroups: [""]
    resources: [nodes/status]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ibscope
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: ibscope
subjects:
  - kind: ServiceAccount
    name: ibscope
    namespace: kube-system
  # For a client certificate with CN=ibscope.
  - kind: User
    name: ibscope
