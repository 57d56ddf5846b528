// What is known of the selection: both ends of a cable, or a node and its ports.

/** `go` has node(node), port(node, number) and finding(finding), each of which selects. */
function describe({ cables, ends }, { worst, about }, measured, go) {
  const MOST = 40;
  const link = (text, onclick) => h("button.ib-link", { "data-key": text, onclick }, text);
  const facts = (pairs) =>
    h(
      "dl",
      {},
      pairs.filter(([, value]) => value).map(([name, value]) => [h("dt", {}, name), h("dd", {}, String(value))]),
    );
  const lid = (address) => address && (address.lid ?? "none");

  function end(node, port) {
    const address = node.addresses.find((own) => node.isSwitch || own.port === port);
    return h(
      "div.ib-end",
      {},
      link(portName(node, port), () => go.node(node)),
      facts([
        ["GUID", node.guid],
        ["Port GUID", address?.guid !== node.guid && address?.guid],
        ["LID", lid(address)],
        ["State", node.states[port]],
      ]),
      measurementList((measured.get(node.guid) ?? []).filter((row) => row.port === port || row.port === 0)),
    );
  }

  function cable(one) {
    const parallel = one.bundle.cables.length;
    return [
      h(
        "h3",
        {},
        worst.has(one) && badge(worst.get(one)),
        "Cable",
        h("small", {}, [one.rate, parallel > 1 && `one of ${parallel} in parallel`].filter(Boolean).join(", ")),
      ),
      end(one.a, one.aPort),
      end(one.b, one.bPort),
    ];
  }

  function row(node, port) {
    const cable = node.cables.get(port);
    const far = cable && farEnd(cable, node, port);
    const state = node.states[port];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, portNumber(node, port)),
      h(
        "td",
        {},
        far ? link(portName(far.node, far.port), () => go.port(node, port)) : h("small", {}, "no cable seen"),
      ),
      h(
        "td",
        {},
        worst.has(cable) && badge(worst.get(cable)),
        [cable?.rate, state !== "Active" && state].filter(Boolean).join(" "),
      ),
    );
  }

  function whole(node) {
    const addresses = node.addresses.map((own) =>
      node.isSwitch ? ["LID", lid(own)] : [`Port ${own.port}`, `${own.guid}, LID ${lid(own)}`],
    );
    return [
      h("h3", {}, node.name, h("small", {}, KINDS[node.type])),
      facts([["GUID", node.guid], ...addresses, ["Cabled", `${node.cables.size} of ${count(node.portCount, "port")}`]]),
      measurementList(
        d3.sort(measured.get(node.guid) ?? [], (row) => row.port),
        (row) => (row.port ? `port ${row.port}: ${row.name}` : row.name),
      ),
      (about.get(node.guid) ?? []).slice(0, MOST).map((f) =>
        h(
          "p.ib-about",
          {},
          badge(f.severity),
          link(f.message, () => go.finding(f)),
        ),
      ),
      h(
        "table",
        {},
        h(
          "tr",
          {},
          ["Port", "Cabled to", "Link"].map((title) => h("th", { scope: "col" }, title)),
        ),
        d3.range(1, node.portCount + 1).map((port) => row(node, port)),
      ),
    ];
  }

  if (!cables.length && ends.length === 1 && !ends[0].port) return whole(ends[0].node);
  const left = Math.max(0, cables.length - MOST) + Math.max(0, ends.length - MOST);
  return [
    cables.slice(0, MOST).map(cable),
    ends.length > 0 && h("h3", {}, "Where"),
    ends.slice(0, MOST).map(({ node, port }) => end(node, port)),
    left > 0 && h("p.ib-none", {}, `And ${left} more, marked on the map.`),
  ];
}
