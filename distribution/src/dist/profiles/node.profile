# One host's tools: nothing that scans the fabric.
version = 1
bundles = core-mad transport-umad transport-sim transport-replay capture fabric-model port-tools pma sa-query node-check cabling vendor-phy
writes = true
