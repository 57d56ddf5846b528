// Starts the stand-alone page from the data within it. Only the subnet that is shown is unpacked.
ibscope.opened = (async () => {
  const root = document.getElementById("report");
  try {
    const { caption, verdict, origin, subnets } = JSON.parse(document.getElementById("data").textContent);
    document.title = `${verdict} - ibscope`;
    const shown = ibscope.chooseSubnet(subnets);
    const letters = atob(shown.packed);
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
    const unpacked = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
    const content = await new Response(unpacked).json();
    ibscope.view = ibscope.mount(root, { caption, origin });
    ibscope.view.setSubnets(subnets, shown);
    ibscope.view.setFabric(content.fabric);
    ibscope.view.setColumns(content.measurements);
    ibscope.view.setJob(content.jobAdapters);
    ibscope.view.setReport(content.report);
    return content;
  } catch (error) {
    root.textContent = `This report cannot be opened. The file is damaged, or the browser is older than 2024. (${error})`;
  }
})();
