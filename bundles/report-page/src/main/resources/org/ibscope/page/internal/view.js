// Puts the parts together and holds the selection. This is the script's only public face.

/** `onSelect` hears of each new selection. `loadMeasurements` promises those of the whole fabric, for a page that changes. */
function mount(root, { caption = "", origin, loadMeasurements, onSelect = () => {} } = {}) {
  let graph = buildGraph({ nodes: [], cables: [], unseen: { nodes: [], cables: [] } });
  let report = null;
  let columns = readColumns();
  // The selection's own values, where they are fresher than the columns.
  let latest = new Map();
  const measured = (guid) => latest.get(guid) ?? columns.rowsOf(guid);
  let job = new Set();
  let faults = markFaults(graph, []);
  // By GUID and port, so that it outlives the fabric and the report from which it was made.
  let selection = { ports: [], finding: null };
  let notice = "";
  let printing = false;

  const portsOf = (node, port) => bothEnds(node, port).map((end) => ({ guid: end.node.guid, port: end.port }));
  const go = {
    node: (node) => select(portsOf(node, 0)),
    port: (node, port) => select(portsOf(node, port)),
    finding: (finding) => select(finding.ports, { finding }),
    cablesOf: (node) => tables.open("Cables", node.guid),
  };
  const clear = () => select([]);
  const map = createMap(({ node, bundle, isStep }) => {
    const cables = d3.sort(bundle?.cables ?? [], (cable) => -(RANK[faults.worst.get(cable)] ?? 0));
    const ports = node ? portsOf(node, 0) : cables.flatMap((cable) => portsOf(cable.a, cable.aPort));
    select(ports, { reveal: false, replace: isStep });
  });
  const findings = createFindings(go.finding);
  const search = createSearch({
    find: (query) => findPlaces(graph, columns, query),
    onMatches: (matches) => map.update({ matches }),
    onPick: go.port,
  });
  const reload = createReloader(loadMeasurements, setColumns);
  const colouring = createColouring({ onChange: (tints) => map.update({ tints }), onPick: go.port });
  const tables = createTables({
    onOpen: () => tables.shown() && reload(),
    onPick(places, reveal) {
      const ports = places.flatMap(({ node, port }) =>
        places.length > 1 ? { guid: node.guid, port } : portsOf(node, port),
      );
      select(ports, { reveal });
    },
  });
  const jobLegend = h("span.ib-key", { hidden: "" });
  const pager = createPager(refresh);
  const verdict = h("div.ib-verdict", {});
  const tabs = h("nav.ib-subnets", { "aria-label": "Subnets", hidden: "" });
  const captionText = h("span", {}, caption);
  const facts = h("div.ib-facts", { tabindex: -1 });
  const spoken = h("p.ib-spoken", { role: "status" });
  const button = (text, label, onclick) => h("button.ib-tool", { title: label, "aria-label": label, onclick }, text);
  const details = h(
    "section.ib-details",
    { hidden: "", "aria-label": "Selection" },
    button("×", "Close", clear),
    facts,
  );

  function select(ports, { finding = null, reveal = true, replace = false } = {}) {
    recordSelection({ ports, finding }, { ...map.place(), table: tables.shown() }, replace);
    if (reveal && ports.length) tables.open(null);
    const nodes = show({ ports, finding }, "");
    if (reveal) map.reveal(nodes);
  }

  function setColumns(json) {
    columns = readColumns(json);
    colouring.update(graph, columns);
    tables.update({ columns });
    search.refresh();
    refresh();
  }

  function show(newSelection, newNotice) {
    const fromDetails = facts.contains(document.activeElement);
    [selection, notice] = [newSelection, newNotice];
    pager.reset();
    const nodes = refresh();
    facts.scrollTop = 0;
    const names = nodes.slice(0, 2).map((node) => node.name);
    fill(spoken, names.join(" and "));
    if (fromDetails) facts.focus();
    findings.scrollToChosen();
    onSelect();
    return nodes;
  }

  /** After Back or Forward, and when the page has opened. */
  function followAddress() {
    if (!report) return;
    const { key, ports } = readAddress();
    const finding = report.byKey.get(key) ?? null;
    const isLost = key ? !finding : ports.length > 0 && !ports.some(({ guid }) => graph.byGuid.has(guid));
    const lost = isLost ? `The ${key ? "finding" : "node"} in this link is not in this report.` : "";
    const nodes = show({ ports: finding?.ports ?? ports, finding }, lost);
    tables.open(history.state?.place?.table ?? null);
    if (history.state?.place) map.returnTo(history.state.place);
    else map.reveal(nodes.length ? nodes : [...job]);
  }

  /** Returns the selected nodes. */
  function refresh() {
    const { cables, ends } = resolve(graph, selection.ports);
    const all = [...[...cables.values()].flat(), ...ends];
    const nodes = new Set(all.map((end) => end.node));
    const lone = ends.length === 1 && !ends[0].port;
    const lit = lone
      ? [...ends[0].node.cables.values()]
      : ends.flatMap(({ node, port }) => node.cables.get(port) ?? []);
    const bundles = new Set([...cables.keys(), ...lit].filter((cable) => !cable.b.within).map((cable) => cable.bundle));
    // Of many nodes, only one that is unseen gets a label: it is what the others have in common.
    const named = nodes.size <= 2 ? [...nodes] : [...nodes].filter((node) => node.unseen).slice(0, 1);
    const pins = all.length <= 2 ? all : named.map((node) => ({ node }));
    map.update({ worst: faults.worst, chosen: { nodes, bundles, pins } });
    tables.mark({ cables, ends });
    details.hidden = !nodes.size && !notice;
    const page = (key, items, first) => pager.page(key, items, printing ? Infinity : first);
    fill(
      facts,
      notice && h("p.ib-notice", { role: "status" }, notice),
      describe({ cables, ends }, { faults, measured, go, page, chosen: selection.finding }),
    );
    if (report) findings.show(report, selection.finding);
    return [...nodes];
  }

  function setPrinting(is) {
    printing = is;
    findings.setPrinting(is);
    refresh();
    if (is) map.drawForPaper();
  }

  root.classList.add("ib-view");
  root.replaceChildren(
    h(
      "header",
      {},
      tabs,
      verdict,
      origin && originOf(origin),
      h("p.ib-caption", {}, h("b", {}, "ibscope"), captionText),
    ),
    h("aside", {}, findings.element, details),
    h(
      "main",
      {},
      h(
        "div.ib-tools",
        {},
        tables.tabs,
        search.element,
        h(
          "div.ib-map-tools",
          {},
          colouring.chooser,
          button("−", "Zoom out", () => map.zoomBy(0.5)),
          button("+", "Zoom in", () => map.zoomBy(2)),
          button("Fit", "Show the whole fabric", map.fit),
        ),
      ),
      h(
        "div.ib-stage",
        {},
        map.element,
        h(
          "div.ib-legend",
          {},
          colouring.legend,
          jobLegend,
          h("span.ib-key", {}, badge("error"), "error"),
          h("span.ib-key", {}, badge("warning"), "warning"),
          h("span.ib-key", {}, h("i.ib-unseen", {}), "not read"),
          h("span.ib-key", {}, h("b", {}, "×2"), "parallel cables"),
        ),
        tables.element,
      ),
      spoken,
    ),
  );
  document.addEventListener("keydown", (event) => {
    if (event.target.matches("input, textarea, select")) return;
    if (event.key === "Escape") clear();
    if (event.key === "/") {
      event.preventDefault();
      search.focus();
    }
  });
  for (const tool of [search.element, colouring.chooser]) tool.addEventListener("focusin", reload);
  addEventListener("popstate", followAddress);
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));

  return {
    /** With one subnet there is nothing to choose. */
    setSubnets(subnets, shown) {
      tabs.hidden = subnets.length < 2;
      fill(tabs, tabsOf(subnets, shown));
    },
    /** It comes before the first report. */
    setFabric(json) {
      graph = buildGraph(json);
      faults = markFaults(graph, report?.findings ?? []);
      map.update({ graph });
      colouring.update(graph, columns);
      tables.update({ graph });
      search.refresh();
      refresh();
    },
    setReport(json) {
      const isFirst = !report;
      report = withKeys(json, graph);
      faults = markFaults(graph, report.findings);
      const finding = report.byKey.get(selection.finding?.key) ?? null;
      selection = { ports: finding?.ports ?? selection.ports, finding };
      fill(verdict, verdictOf(report));
      tables.update({ report, faults });
      if (isFirst || tables.shown() || colouring.isOn()) reload();
      if (isFirst) followAddress();
      else refresh();
    },
    setColumns,
    /** Marks the adapters of the hosts that the report is about. It comes between the fabric and the report. */
    setJob(guids) {
      job = new Set(guids.flatMap((guid) => graph.byGuid.get(guid) ?? []));
      jobLegend.hidden = !job.size;
      fill(jobLegend, h("i.ib-job", {}), `${count(new Set([...job].map(hostOf)).size, "host")} of the job`);
      map.update({ job });
      tables.update({ job });
    },
    setMeasurements(json) {
      latest = measurementsByNode(json);
      refresh();
    },
    /** Unlike other text, it changes while it is selected: the age must stay true. */
    setCaption: (text) => (captionText.textContent = text),
    /** Selects the cable in a port, or with port 0 the node. */
    select(guid, port = 0) {
      if (graph.byGuid.has(guid)) go.port(graph.byGuid.get(guid), port);
      else clear();
    },
    /** The selection's nodes that have a GUID, and the ends of its first cable or of a host's cables, the chosen end first. */
    selected() {
      const places = selection.ports
        .map(({ guid, port }) => ({ node: graph.byGuid.get(guid), port }))
        .filter(({ node }) => node?.guid.startsWith("0x"));
      const first = places.find(({ port }) => port) ?? places.find(({ node }) => !node.isSwitch);
      const numbers = !first ? [] : first.port ? [first.port] : d3.sort(first.node.cables.keys());
      return {
        any: selection.ports.some(({ guid }) => graph.byGuid.has(guid)),
        guids: [...new Set(places.map(({ node }) => node.guid))],
        unseen: places.filter(({ node }) => node.unseen).map(({ node }) => node.guid),
        ends: numbers
          .flatMap((port) => bothEnds(first.node, port))
          .filter(({ node, port }) => node.guid.startsWith("0x") && port > 0)
          .map(({ node, port }) => ({ guid: node.guid, port, name: portName(node, port), unseen: node.unseen })),
      };
    },
    /** A port of the service's JSON, named as on the map. */
    nameOf: ({ guid, port, description }) =>
      portName(graph.byGuid.get(guid) ?? { name: description?.trim() || guid, labels: [] }, port),
  };
}

globalThis.ibscope = {
  mount,
  amount,
  described,
  rangeText,
  chooseSubnet,
  h,
  fill,
  link,
  pressable,
  isSelected,
  zonedTime,
};
