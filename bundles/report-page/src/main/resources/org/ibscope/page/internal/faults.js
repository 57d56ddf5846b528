// What a report's findings mean for the nodes, ports and cables.

/** Gives each finding a key, by which a link and the next sweep's report find it again. Its wording has no part in that. */
function withKeys(report, graph) {
  const used = new Map();
  // A finding about a node that nobody has read may have no port, and only the node's name as its subject.
  const unseen = new Map([...graph.byGuid.values()].filter((node) => node.unseen).map((node) => [node.name, node]));
  const placed = (finding) =>
    !finding.ports.length && unseen.has(finding.subject)
      ? { ...finding, ports: [{ guid: unseen.get(finding.subject).guid, port: 0 }] }
      : finding;
  const keyed = (finding) => {
    const place = finding.ports.slice(0, 1).map(({ guid, port }) => `${guid}/${port}`);
    const key = [finding.check ?? "unread", ...place, finding.subject].filter(Boolean).join(",");
    used.set(key, (used.get(key) ?? 0) + 1);
    return { ...placed(finding), key: used.get(key) > 1 ? `${key},${used.get(key)}` : key };
  };
  const [findings, unread, accepted] = [report.findings, report.unread, report.accepted].map((list) => list.map(keyed));
  const byKey = new Map([...findings, ...unread, ...accepted].map((finding) => [finding.key, finding]));
  return { ...report, findings, unread, accepted, byKey };
}

function markFaults(graph, findings) {
  const worst = new Map();
  const about = new Map();
  const expected = new Map();
  const note = (key, finding) => about.set(key, (about.get(key) ?? new Set()).add(finding));
  for (const finding of findings) {
    for (const { guid, port, expected: far } of finding.ports) {
      note(guid, finding);
      note(`${guid} ${port}`, finding);
      if (!far) continue;
      expected.set(`${guid} ${port}`, far);
      // The far port of a missing cable is empty too, though the finding may not list it.
      if (graph.byGuid.get(far.guid)?.cables.has(far.port) === false && far.port) {
        note(`${far.guid} ${far.port}`, finding);
        expected.set(`${far.guid} ${far.port}`, { guid, port });
      }
    }
    const { cables, ends } = resolve(graph, finding.ports);
    // A finding that missed a cable stays open for a while after that is back, and the cable is not at fault.
    const missed = finding.notSeenSince && finding.state === "open" && finding.ports.every((port) => port.expected);
    const marked = [...cables.keys()].flatMap((cable) => {
      if (missed && !cable.unseen) return [];
      // An unseen node is the fault, not its healthy neighbour. An adapter within a switch has no line to bear a mark.
      const bearers = [cable.a, cable.b].filter((node) => node.unseen || node.aggregation);
      bearers.forEach((node) => note(node.guid, finding));
      return [cable, ...(bearers.length ? bearers : [cable.bundle])];
    });
    for (const thing of [...marked, ...ends.map((end) => end.node)]) {
      if (RANK[finding.severity] > RANK[worst.get(thing) ?? "info"]) worst.set(thing, finding.severity);
    }
  }
  const listed = (keys) => [...new Set(keys.flatMap((key) => [...(about.get(key) ?? [])]))];
  return {
    /** The worst warning or error of each node, cable and bundle. */
    worst,
    ofNode: (node) => listed([node.guid]),
    ofPorts: (ends) => d3.sort(listed(ends.map(({ node, port }) => `${node.guid} ${port}`)), (f) => -RANK[f.severity]),
    /** Where a port's cable should lead, in words, if a finding says so. */
    destination(node, port) {
      const far = expected.get(`${node.guid} ${port}`);
      if (!far) return undefined;
      return portName(graph.byGuid.get(far.guid) ?? { name: far.description ?? far.guid, labels: [] }, far.port);
    },
  };
}
