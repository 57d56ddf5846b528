// The map's JSON as linked objects, and what a report's findings mean for them.

function buildGraph(json) {
  const nodes = json.nodes.map((node) => ({
    ...node,
    labels: json.panels[node.panel],
    isSwitch: node.type === "switch",
    label: shortName(node.name),
    cables: new Map(),
    neighbours: new Set(),
  }));
  const bundles = new Map();
  for (const [from, aPort, to, bPort, rate] of json.cables) {
    const [a, b] = [nodes[from], nodes[to]];
    const key = `${from} ${to}`;
    if (!bundles.has(key)) bundles.set(key, { a, b, cables: [] });
    const cable = { a, aPort, b, bPort, rate, bundle: bundles.get(key) };
    cable.bundle.cables.push(cable);
    a.cables.set(aPort, cable);
    b.cables.set(bPort, cable);
    if (a !== b) {
      a.neighbours.add(b);
      b.neighbours.add(a);
    }
  }
  return { nodes, bundles: [...bundles.values()], byGuid: new Map(nodes.map((node) => [node.guid, node])) };
}

/** "MF0;leaf01:MQM8700/U1" is "leaf01" on the map, and a chip of a director keeps its slot. */
function shortName(name) {
  const parts = /^MF0;([^:]+):[^/]*\/(?:U1|(.+))$/.exec(name);
  return parts ? [parts[1], parts[2]].join(" ").trim() : name;
}

function farEnd(cable, node, port) {
  return cable.a === node && cable.aPort === port
    ? { node: cable.b, port: cable.bPort }
    : { node: cable.a, port: cable.aPort };
}

/** Sorts {guid, port} pairs into cables, of which they name both ends, and the ends that are left. */
function resolve(graph, ports) {
  const named = new Set(ports.map(({ guid, port }) => `${guid} ${port}`));
  const cables = new Set();
  const ends = [];
  for (const { guid, port } of ports) {
    const node = graph.byGuid.get(guid);
    const cable = node?.cables.get(port);
    const far = cable && farEnd(cable, node, port);
    if (far && named.has(`${far.node.guid} ${far.port}`)) cables.add(cable);
    else if (node) ends.push({ node, port });
  }
  return { cables: [...cables], ends };
}

/** The worst warning or error of each node, cable and bundle, and the findings that name each node. */
function markFaults(graph, findings) {
  const worst = new Map();
  const about = new Map();
  for (const finding of findings) {
    for (const guid of new Set(finding.ports.map((port) => port.guid))) {
      if (!about.has(guid)) about.set(guid, []);
      about.get(guid).push(finding);
    }
    const { cables, ends } = resolve(graph, finding.ports);
    // The cable of an adapter within a switch has no line on the map, so the adapter bears the mark.
    const lines = cables.map((cable) => (cable.b.aggregation ? cable.b : cable.bundle));
    for (const thing of [...cables, ...lines, ...ends.map((end) => end.node)]) {
      if (RANK[finding.severity] > RANK[worst.get(thing) ?? "info"]) worst.set(thing, finding.severity);
    }
  }
  return { worst, about };
}
