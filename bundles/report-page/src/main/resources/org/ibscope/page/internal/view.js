// Puts the parts together and holds the selection. This is the script's only public face: see docs/checks/report-page.md.

function mount(root, { caption = "", onSelect = () => {} } = {}) {
  let graph = buildGraph({ nodes: [], cables: [] });
  let report = null;
  let measured = new Map();
  let faults = markFaults(graph, []);
  // By GUID and port, so that it outlives the fabric and the report from which it was made.
  let selection = { ports: [], finding: null };

  const endsOf = (cable) => [
    { guid: cable.a.guid, port: cable.aPort },
    { guid: cable.b.guid, port: cable.bPort },
  ];
  const go = {
    node: (node) => select([{ guid: node.guid, port: 0 }]),
    port: (node, port) => select(node.cables.has(port) ? endsOf(node.cables.get(port)) : [{ guid: node.guid, port }]),
    finding: (finding) => select(finding.ports, { finding }),
  };
  const clear = () => select([]);
  const map = createMap(({ node, bundle }) => {
    const cables = d3.sort(bundle?.cables ?? [], (cable) => -(RANK[faults.worst.get(cable)] ?? 0));
    select(node ? [{ guid: node.guid, port: 0 }] : cables.flatMap(endsOf), { reveal: false });
  });
  const findings = createFindings(go.finding);
  const search = createSearch({
    find: (query) => findNodes(graph, query),
    onMatches: (matches) => map.update({ matches }),
    onPick: go.node,
  });
  const verdict = h("div.ib-verdict", {});
  const facts = h("div.ib-facts", { tabindex: -1 });
  const spoken = h("p.ib-spoken", { role: "status" });
  const button = (text, label, onclick) => h("button.ib-tool", { title: label, "aria-label": label, onclick }, text);
  const details = h(
    "section.ib-details",
    { hidden: "", "aria-label": "Selection" },
    button("×", "Close", clear),
    facts,
  );

  function select(ports, { finding = null, reveal = true } = {}) {
    const fromDetails = facts.contains(document.activeElement);
    selection = { ports, finding };
    const nodes = refresh();
    if (reveal) map.reveal([...nodes]);
    facts.scrollTop = 0;
    fill(
      spoken,
      [...nodes]
        .slice(0, 2)
        .map((node) => node.name)
        .join(" and "),
    );
    if (fromDetails) facts.focus();
    findings.scrollToChosen();
    onSelect(selection);
  }

  function refresh() {
    const { cables, ends } = resolve(graph, selection.ports);
    const all = [
      ...cables.flatMap((c) => [
        { node: c.a, port: c.aPort },
        { node: c.b, port: c.bPort },
      ]),
      ...ends,
    ];
    const nodes = new Set(all.map((end) => end.node));
    const lone = ends.length === 1 && !ends[0].port;
    const lit = lone
      ? [...ends[0].node.cables.values()]
      : ends.flatMap(({ node, port }) => node.cables.get(port) ?? []);
    const bundles = new Set([...cables, ...lit].filter((cable) => !cable.b.within).map((cable) => cable.bundle));
    const pins = all.length <= 2 ? all : nodes.size <= 2 ? [...nodes].map((node) => ({ node })) : [];
    map.update({ worst: faults.worst, chosen: { nodes, bundles, pins } });
    details.hidden = !nodes.size;
    fill(facts, describe({ cables, ends }, faults, measured, go));
    if (report) findings.show(report, selection.finding);
    return nodes;
  }

  root.classList.add("ib-view");
  fill(
    root,
    h("header", {}, verdict, h("p.ib-caption", {}, h("b", {}, "ibscope"), caption)),
    h("aside", {}, findings.element, details),
    h(
      "main",
      {},
      h(
        "div.ib-tools",
        {},
        search.element,
        h("p.ib-legend", {}, badge("error"), "error", badge("warning"), "warning", h("b", {}, "×2"), "parallel cables"),
        button("−", "Zoom out", () => map.zoomBy(0.5)),
        button("+", "Zoom in", () => map.zoomBy(2)),
        button("Fit", "Show the whole fabric", map.fit),
      ),
      map.element,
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

  return {
    setFabric(json) {
      graph = buildGraph(json);
      faults = markFaults(graph, report?.findings ?? []);
      map.update({ graph });
      search.refresh();
      refresh();
    },
    setReport(json) {
      report = json;
      faults = markFaults(graph, report.findings);
      const was = selection.finding;
      const same = [...report.findings, ...report.unread, ...report.accepted].filter(
        (f) => was && findingKey(f) === findingKey(was),
      );
      selection = { ...selection, finding: same.find((f) => f.message === was.message) ?? same[0] ?? null };
      fill(verdict, verdictOf(report));
      refresh();
    },
    setMeasurements(json) {
      measured = measurementsByNode(json);
      refresh();
    },
    /** Selects the cable in a port, or with port 0 the node. */
    select(guid, port = 0) {
      if (graph.byGuid.has(guid)) go.port(graph.byGuid.get(guid), port);
      else clear();
    },
  };
}

globalThis.ibscope = { mount, h };
