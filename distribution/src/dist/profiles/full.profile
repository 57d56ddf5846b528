# Everything.
version = 1
bundles = *
writes = true
window.smp = 8
window.general = 64
window.node = 2
