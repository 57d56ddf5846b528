# Everything, but nothing may write to the fabric.
version = 1
bundles = *
writes = false
