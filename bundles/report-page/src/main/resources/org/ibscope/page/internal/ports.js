// A node's table of ports.

const UNCABLED = { disabled: "disabled", up: "up, far end not read", unread: "not read" };

/** What is at a port that has no cable to a node that was read. Undefined for any other port. */
function uncabledState(node, port) {
  if (node.unseen || !port || node.cables.get(port)?.unseen === false) return undefined;
  if (node.outOfUse.get(port) === "isolated") return "isolated";
  // A scan reaches an adapter's port only through that port's own cable.
  const otherwise = node.isSwitch || node.states[port] ? "empty" : "not on this fabric";
  return UNCABLED[node.uncabled[port]] ?? node.outOfUse.get(port) ?? otherwise;
}

function portTable(node, faults, go) {
  const ports = node.unseen ? d3.sort(node.cables.keys(), Math.abs) : d3.range(1, node.portCount + 1);
  const findingsAt = (port) => faults.ofPorts(bothEnds(node, port));

  function row(port) {
    const cable = node.cables.get(port);
    const [, far] = bothEnds(node, port);
    const [worst] = findingsAt(port);
    const planned = !far && faults.destination(node, port);
    const uncabled = uncabledState(node, port);
    const open = (text) => link(text, () => go.port(node, port), "port");
    const state =
      uncabled ?? [cable?.rate, node.states[port] !== "Active" && node.states[port]].filter(Boolean).join(" ");
    return h(
      `tr${uncabled && worst ? ".ib-lacking" : ""}`,
      { "data-key": port },
      h("th", { scope: "row" }, port > 0 ? portNumber(node, port) : "?"),
      h(
        "td",
        {},
        far && [open(portName(far.node, far.port)), far.node.unseen && h("small", {}, ` (${UNSEEN[far.node.unseen]})`)],
        !far && worst && open(planned ? `Should lead to ${planned}` : "See the finding"),
      ),
      h("td", {}, worst && badge(worst.severity), h(uncabled && !worst ? "small" : "span", {}, state)),
    );
  }

  // A finding about the switch as a whole may count missing cables, and not know their ports.
  const vague =
    node.isSwitch &&
    faults.ofPorts([{ node, port: 0 }]).some((finding) => !finding.subject) &&
    ports.some((port) => uncabledState(node, port) === "empty" && !findingsAt(port).length);
  return [
    vague &&
      h("p.ib-vague", {}, "Whether a cable belongs in an unmarked empty port cannot be told. A cabling plan can tell."),
    h(
      "table",
      {},
      h(
        "tr",
        {},
        ["Port", "Cabled to", "Link"].map((title) => h("th", { scope: "col" }, title)),
      ),
      ports.map(row),
    ),
  ];
}
