// Starts the stand-alone page from the data within it.
{
  const { caption, origin, fabric, measurements, report } = JSON.parse(document.getElementById("data").textContent);
  document.title = `${report.verdict} - ibscope`;
  ibscope.view = ibscope.mount(document.getElementById("report"), { caption, origin });
  ibscope.view.setFabric(fabric);
  ibscope.view.setMeasurements(measurements);
  ibscope.view.setReport(report);
}
