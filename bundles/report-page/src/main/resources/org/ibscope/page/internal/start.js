// Starts the stand-alone page from the data within it.
{
  const { caption, verdict, origin, subnets } = JSON.parse(document.getElementById("data").textContent);
  document.title = `${verdict} - ibscope`;
  const shown = ibscope.chooseSubnet(subnets);
  ibscope.view = ibscope.mount(document.getElementById("report"), { caption, origin });
  ibscope.view.setSubnets(subnets, shown);
  ibscope.view.setFabric(shown.fabric);
  ibscope.view.setMeasurements(shown.measurements);
  ibscope.view.setReport(shown.report);
}
