# What watches a fabric, with small windows, since it runs beside real work.
version = 1
bundles = core-mad transport-umad transport-sim transport-replay capture fabric-model discovery pma sa-query routing health monitor history report notify traps drain jobs job-logs kubernetes repair auto-isolate reach saved-fabrics vendor-mellanox vendor-phy vendor-adaptive support shell
writes = false
window.smp = 4
window.general = 32
