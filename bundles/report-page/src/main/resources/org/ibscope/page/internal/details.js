// What is known of the selection: both ends of a cable, or a node and its ports, and the findings there.

const WHY_UNSEEN = {
  silent: "Links to it are up, but it does not answer.",
  missing: "It was not found, and the links to it are down.",
  behind: "It was not read, and no node that was read has a cable to it.",
};

/**
 * `go` has node(node), port(node, number) and finding(finding), each of which selects, and cablesOf(node). `chosen` is the selected finding,
 * which the list beside this already shows.
 */
function describe({ cables, ends }, { faults, measured, go, chosen, page }) {
  const facts = (pairs) =>
    h(
      "dl",
      {},
      pairs.filter(([, value]) => value).map(([name, value]) => [h("dt", {}, name), h("dd", {}, String(value))]),
    );
  const lid = (address) => address && (address.lid ?? "none");
  const guid = (node) => ["GUID", node.guid.startsWith("0x") && node.guid];
  const told = new Set([chosen]);

  /** Each finding once, at the first place that it is about. */
  function findings(key, all) {
    const fresh = all.filter((finding) => !told.has(finding) && told.add(finding));
    const [shown, more] = page(key, fresh, 10);
    const item = (f) =>
      h(
        "div.ib-about",
        { "data-key": f.key },
        badge(f.severity),
        link(f.message, () => go.finding(f), "finding"),
        heldNote(f),
        f.advice && h("span.ib-advice", {}, f.advice),
      );
    return h("div.ib-abouts", {}, shown.map(item), more);
  }

  function end({ node, port }) {
    const address = node.addresses.find((own) => node.isSwitch || own.port === port);
    return h(
      "div.ib-end",
      { "data-key": `${node.guid} ${port}` },
      link(portName(node, port), () => go.node(node)),
      facts([
        guid(node),
        ["Port GUID", address?.guid !== node.guid && address?.guid],
        ["LID", lid(address)],
        ["State", UNSEEN[node.unseen] ?? uncabledState(node, port) ?? node.states[port]],
        ["Should go to", !node.cables.get(port)?.unseen && faults.destination(node, port)],
      ]),
    );
  }

  /** Side by side. A switch's own values are with the switch. */
  function valuesAt(places) {
    const sides = places.map(({ node, port }) => ({
      heading: portName(node, port),
      rows: measured(node.guid).filter((row) => row.port === port || (!row.port && !node.isSwitch)),
    }));
    return measurementList(sides);
  }

  function cable([one, both]) {
    const [{ node, port }] = both;
    const parallel = one.bundle.cables.length;
    const key = `${node.guid} ${port}`;
    return h(
      "section",
      { "data-key": key },
      h(
        "h3",
        {},
        faults.worst.has(one) && badge(faults.worst.get(one)),
        cables.size > 1 ? link("Cable", () => go.port(node, port)) : "Cable",
        h("small", {}, [one.rate, parallel > 1 && `one of ${parallel} in parallel`].filter(Boolean).join(", ")),
      ),
      findings(key, faults.ofPorts(both)),
      both.map(end),
      cables.size === 1 && valuesAt(both),
    );
  }

  function whole(node) {
    const addresses = node.addresses.map((own) =>
      node.isSwitch ? ["LID", lid(own)] : [`Port ${own.port}`, `${own.guid}, LID ${lid(own)}`],
    );
    const cabled = [...node.cables.values()].filter((one) => !one.unseen).length;
    // The values of a switch's ports would take many screens. The table of cables has them.
    const ports = node.isSwitch ? [0] : d3.range(node.portCount + 1);
    const valuesOf = (port) =>
      measurementList([
        { heading: port > 0 && `Port ${port}`, rows: measured(node.guid).filter((row) => row.port === port) },
      ]);
    return h(
      "section",
      { "data-key": node.guid },
      h("h3", {}, node.name, h("small", {}, [KINDS[node.type], UNSEEN[node.unseen]].filter(Boolean).join(", "))),
      node.unseen && h("p", {}, WHY_UNSEEN[node.unseen]),
      facts([guid(node), ...addresses, ["Cabled", !node.unseen && `${cabled} of ${count(node.portCount, "port")}`]]),
      findings(node.guid, faults.ofNode(node)),
      ports.map(valuesOf),
      node.isSwitch &&
        h(
          "p.ib-more",
          {},
          link("Compare its cables in the table", () => go.cablesOf(node)),
        ),
      portTable(node, faults, go),
    );
  }

  if (!cables.size && ends.length === 1 && !ends[0].port) return whole(ends[0].node);
  const [someCables, moreCables] = page("cables", [...cables], 40);
  const [someEnds, moreEnds] = page("ends", ends, 40);
  return [
    someCables.map(cable),
    moreCables,
    ends.length > 0 &&
      h(
        "section",
        { "data-key": `ends ${ends[0].node.guid} ${ends[0].port}` },
        h("h3", {}, "Where"),
        findings("at ends", faults.ofPorts(ends.filter(({ port }) => port))),
        someEnds.map(end),
        moreEnds,
        ends.length <= 2 && valuesAt(ends),
      ),
  ];
}
