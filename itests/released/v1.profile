version = 1
bundles = core-mad fabric-model transport-sim port-tools
writes = false
window.smp = 4
window.general = 32
window.node = 1
