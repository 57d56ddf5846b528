// The map's JSON as linked objects.

function buildGraph(json) {
  const absent = { portCount: 0, addresses: [], states: {}, uncabled: {}, unseen: "behind" };
  const nodes = [...json.nodes, ...json.unseen.nodes.map((node) => ({ ...absent, ...node }))].map((node) => ({
    ...node,
    labels: json.panels[node.panel] ?? [],
    isSwitch: node.type === "switch",
    label: shortName(node.name),
    cables: new Map(),
    outOfUse: new Map(),
    neighbours: new Set(),
  }));
  // Comparing names is slow, so it is done once.
  [...nodes]
    .sort((a, b) => collator.compare(a.name, b.name) || collator.compare(a.guid, b.guid))
    .forEach((node, i) => (node.order = i));
  const byGuid = new Map(nodes.map((node) => [node.guid, node]));
  const bundles = new Map();

  function join([a, aPort], [b, bPort], rate) {
    const key = `${a.guid} ${b.guid}`;
    const unseen = Boolean(a.unseen || b.unseen);
    if (!bundles.has(key)) bundles.set(key, { a, b, unseen, cables: [] });
    const cable = { a, aPort, b, bPort, rate, unseen, bundle: bundles.get(key) };
    cable.bundle.cables.push(cable);
    a.cables.set(aPort, cable);
    b.cables.set(bPort, cable);
    if (a !== b) {
      a.neighbours.add(b);
      b.neighbours.add(a);
    }
  }

  for (const [from, aPort, to, bPort, rate] of json.cables) join([nodes[from], aPort], [nodes[to], bPort], rate);
  for (const [from, aPort, to, bPort] of json.unseen.cables) {
    // A port whose number is not known gets one below zero, which is never shown.
    const end = (node, port) => [node, port || -1 - node.cables.size];
    const ends = [end(byGuid.get(from), aPort), end(byGuid.get(to), bPort)];
    ends.sort(([p], [q]) => q.isSwitch - p.isSwitch || byName(p, q));
    join(...ends);
    for (const [[near, port], [far]] of [ends, [ends[1], ends[0]]]) {
      if (!near.unseen && far.unseen !== "silent") far.unseen = near.uncabled[port] === "up" ? "silent" : "missing";
    }
  }
  return { nodes, bundles: [...bundles.values()], byGuid, outOfUse: outOfUse(json.out ?? [], byGuid) };
}

/** The isolated and pulled cables, as bundles of their own with a `why`. With one end on the map, `a` and `b` are the same. */
function outOfUse(cables, byGuid) {
  const bundles = new Map();
  for (const { why, ends } of cables) {
    const known = ends.map(({ guid, port }) => ({ node: byGuid.get(guid), port })).filter(({ node }) => node);
    const isUp = ({ node, port }) => node.cables.get(port)?.unseen === false;
    if (!known.length || known.some(isUp) || known.some(({ node, port }) => node.outOfUse.has(port))) continue;
    known.forEach(({ node, port }) => node.outOfUse.set(port, why));
    // A switch that has gone bears the mark for its cables.
    if (why === "down" && known.some(({ node }) => node.unseen && node.isSwitch)) continue;
    known.sort((p, q) => q.node.isSwitch - p.node.isSwitch || byName(p.node, q.node));
    const [a, b] = [known[0].node, known.at(-1).node];
    const key = `${a.guid} ${b.guid} ${why}`;
    if (!bundles.has(key)) bundles.set(key, { a, b, why, cables: [] });
    bundles.get(key).cables.push({ a, aPort: known[0].port });
  }
  return [...bundles.values()];
}

/** "MF0;leaf01:MQM8700/U1" is "leaf01" on the map, and a chip of a director keeps its slot. */
function shortName(name) {
  const parts = /^MF0;([^:]+):[^/]*\/(?:U1|(.+))$/.exec(name);
  return parts ? [parts[1], parts[2]].join(" ").trim() : name;
}

/** An adapter that names no host stands for a host of its own. */
const hostOf = (node) => node.host ?? node;

function farEnd(cable, node, port) {
  return cable.a === node && cable.aPort === port
    ? { node: cable.b, port: cable.bPort }
    : { node: cable.a, port: cable.aPort };
}

/** A port, and then the other end of its cable if it has one. */
function bothEnds(node, port) {
  const cable = node.cables.get(port);
  return cable ? [{ node, port }, farEnd(cable, node, port)] : [{ node, port }];
}

/**
 * Sorts {guid, port} pairs into cables, of which they name both ends, and the ends that are left. To name the cable to
 * an unseen node, one end is enough. `cables` maps each cable to its two ends, in the order in which they were named.
 */
function resolve(graph, ports) {
  const named = new Set(ports.map(({ guid, port }) => `${guid} ${port}`));
  const cables = new Map();
  const ends = [];
  for (const { guid, port } of ports) {
    const node = graph.byGuid.get(guid);
    if (!node) continue;
    const cable = node.cables.get(port);
    const [near, far] = bothEnds(node, port);
    if (!far || !(cable.unseen || named.has(`${far.node.guid} ${far.port}`))) ends.push(near);
    else if (!cables.has(cable)) cables.set(cable, [near, far]);
  }
  return { cables, ends };
}
