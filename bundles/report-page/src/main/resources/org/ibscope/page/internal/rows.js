// The rows and columns of the three tables.
//
// A row has `places`, the {node, port} that it selects, and its `findings`. A column has a `title`, text(row), and `fields`
// for CSV, each a heading and a function of the row. If it has key(row, isDescending) it sorts by that, and else by its text.

const textColumn = (title, text) => ({ title, text, fields: [[title, text]] });
const distinct = (values) => [...new Set(values)].filter(Boolean).join(", ");
const worstOf = (row) => d3.greatest(row.findings, (finding) => RANK[finding.severity]);

const FINDINGS_COLUMN = {
  title: "Findings",
  text: (row) => distinct(row.findings.map((finding) => finding.check)),
  help: "Sorts the worst first.",
  tip: (row) =>
    row.findings
      .slice(0, 5)
      .map((finding) => finding.message)
      .join("\n"),
  badge: (row) => worstOf(row)?.severity,
  key: (row) => (row.findings.length ? RANK[worstOf(row).severity] : 0),
  descendsFirst: true,
  fields: [
    ["Severity", (row) => worstOf(row)?.severity],
    ["Findings", (row) => row.findings.map((finding) => finding.message).join(" | ")],
  ],
};

/** `sides` are the parts of a row that CSV keeps apart, each a name and the indexes of its values. */
function quantityColumn(quantity, sides, hasSeveral) {
  const { name, help, kind, unit, values } = quantity;
  const indexes = (row) => sides.flatMap(([, of]) => of(row));
  const range = (at) => d3.extent(at, (i) => Number(values[i]));
  const texts = (at) => distinct(at.map((i) => values[i]));
  const heading = (...parts) => [name, ...parts].filter(Boolean).join(" ") + (unit ? ` (${symbolOf(unit)})` : "");
  const column = { title: name, help, quantity, has: (row) => indexes(row).length > 0 };
  if (kind === "text")
    return {
      ...column,
      text: (row) => texts(indexes(row)),
      fields: sides.map(([side, of]) => [heading(side), (row) => texts(of(row))]),
    };
  // A count too large for a number came as text, and must lose no digit.
  const exact = (value) => (typeof value === "string" ? BigInt(value) : value);
  return {
    ...column,
    isNumber: true,
    descendsFirst: !quantity.lowIsWorse,
    key: (row, isDescending) => range(indexes(row))[Number(isDescending)],
    text(row) {
      const at = indexes(row);
      if (!at.length) return "";
      return quantity.isFlag && quantity.labels.length
        ? summary(at.map((i) => ({ quantity, label: quantity.labelAt(i), value: values[i] })))
        : quantity.isFlag
          ? quantity.text(range(at)[0])
          : rangeText(quantity, ...range(at));
    },
    fields: sides.flatMap(([side, of]) =>
      hasSeveral || quantity.labels.length
        ? ["lowest", "highest"].map((which, i) => [heading(side, which), (row) => range(of(row))[i]])
        : [[heading(side), (row) => exact(values[of(row)[0]])]],
    ),
  };
}

const measuredColumns = (rows, quantities, sides, hasSeveral) =>
  quantities
    .map((quantity) => quantityColumn(quantity, sides(quantity), hasSeveral))
    .filter((column) => rows.some(column.has));

/** A port that has lost its link, or has a finding and no link, gets a row too: its cable may be the worst of all. */
function cableTable({ graph, columns, report, faults }) {
  const byCable = new Map();
  for (const bundle of graph.bundles) {
    for (const cable of bundle.cables) {
      const ends = [
        { node: cable.a, port: cable.aPort },
        { node: cable.b, port: cable.bPort },
      ];
      byCable.set(cable, { cable, places: ends, findings: [] });
    }
  }
  for (const { a: node, aPort: port } of graph.outOfUse.flatMap((bundle) => bundle.cables)) {
    if (!node.cables.has(port)) byCable.set(`${node.guid} ${port}`, { places: [{ node, port }], findings: [] });
  }
  for (const finding of report.findings) {
    for (const { guid, port, expected } of finding.ports) {
      const node = graph.byGuid.get(guid);
      if (!node || !port) continue;
      const far = `${expected?.guid} ${expected?.port}`;
      const key = node.cables.get(port) ?? (byCable.has(far) ? far : `${guid} ${port}`);
      if (!byCable.has(key)) byCable.set(key, { places: [{ node, port }], findings: [] });
      const { findings } = byCable.get(key);
      if (findings.at(-1) !== finding) findings.push(finding);
    }
  }
  // A link within a switch is no cable, but its faults must show.
  const rows = [...byCable.values()].filter(
    ({ places, findings }) => findings.length || !places.some(({ node }) => node.builtIn),
  );
  const end = (side, i) => ({
    title: `End ${side}`,
    text: ({ places }) =>
      places[i] ? portName(places[i].node, places[i].port) : (faults.destination(places[0].node, places[0].port) ?? ""),
    fields: [
      [`Node ${side}`, ({ places }) => places[i]?.node.name],
      [`Port ${side}`, ({ places }) => (places[i]?.port > 0 ? places[i].port : undefined)],
      [`Cage ${side}`, ({ places }) => places[i]?.node.labels[places[i].port - 1]?.replace(/^./, "cage $&")],
      [`GUID ${side}`, ({ places }) => places[i]?.node.guid],
    ],
  });
  const rate = ({ cable, places: [{ node, port }] }) =>
    cable
      ? cable.unseen
        ? "not read"
        : (cable.rate ?? "")
      : (node.outOfUse.get(port) ?? UNCABLED[node.uncabled[port]] ?? "no link");
  const sides = (quantity) =>
    ["A", "B"].map((side, i) => [
      side,
      ({ places }) => (places[i] ? quantity.at(places[i].node.guid, places[i].port) : []),
    ]);
  return {
    rows,
    noun: "cable",
    columns: [
      end("A", 0),
      end("B", 1),
      FINDINGS_COLUMN,
      textColumn("Rate", rate),
      ...measuredColumns(
        rows,
        columns.quantities.filter((quantity) => quantity.isOfPorts),
        sides,
      ),
    ],
  };
}

function deviceTable({ graph, columns, faults }) {
  const rows = graph.nodes.map((node) => ({ node, places: [{ node, port: 0 }], findings: faults.ofNode(node) }));
  const sides = (quantity) => [["", ({ node }) => quantity.at(node.guid, 0)]];
  const kind = ({ node }) => distinct([KINDS[node.type], UNSEEN[node.unseen]]);
  const lid = ({ node }) => node.addresses.find((own) => own.lid)?.lid;
  return {
    rows,
    noun: "device",
    columns: [
      textColumn("Device", ({ node }) => node.name),
      textColumn("Kind", kind),
      FINDINGS_COLUMN,
      ...measuredColumns(
        rows,
        columns.quantities.filter((quantity) => quantity.isOfNodes),
        sides,
      ),
      { title: "LID", isNumber: true, key: lid, text: (row) => String(lid(row) ?? ""), fields: [["LID", lid]] },
      textColumn("GUID", ({ node }) => (node.guid.startsWith("0x") ? node.guid : "")),
    ],
  };
}

function hostTable({ graph, columns, faults, job }) {
  const adapters = graph.nodes.filter((node) => node.type === "ca" && !node.aggregation);
  const rows = d3.groups(adapters, hostOf).map(([, nodes]) => ({
    nodes,
    places: nodes.map((node) => ({ node, port: 0 })),
    findings: [
      ...new Set(
        nodes.flatMap((node) => [
          ...faults.ofNode(node),
          ...faults.ofPorts([...node.cables.keys()].flatMap((port) => bothEnds(node, port))),
        ]),
      ),
    ],
  }));
  const sides = (quantity) => [["", ({ nodes }) => nodes.flatMap((node) => quantity.at(node.guid))]];
  const adapterCount = ({ nodes }) => nodes.length;
  return {
    rows,
    noun: "host",
    columns: [
      textColumn("Host", ({ nodes: [node] }) => node.host ?? node.name),
      ...(job.size
        ? [
            {
              ...textColumn("In the job", ({ nodes }) => (nodes.some((node) => job.has(node)) ? "yes" : "no")),
              descendsFirst: true,
            },
          ]
        : []),
      FINDINGS_COLUMN,
      {
        title: "Adapters",
        isNumber: true,
        key: adapterCount,
        text: (row) => String(adapterCount(row)),
        fields: [["Adapters", adapterCount]],
      },
      textColumn("Rate", ({ nodes }) =>
        distinct(nodes.flatMap((node) => [...node.cables.values()].map((cable) => cable.rate))),
      ),
      textColumn("Cabled to", ({ nodes }) =>
        distinct(nodes.flatMap((node) => [...node.neighbours].map((far) => far.label))),
      ),
      ...measuredColumns(rows, columns.quantities, sides, true),
    ],
  };
}

const TABLES = { Cables: cableTable, Devices: deviceTable, Hosts: hostTable };

/** A row that lacks a value comes last, in either direction. Later columns decide between equals, and then the names. */
function sortRows(rows, columns, isDescending) {
  const keys = columns.map((column) =>
    rows.map((row) => (column.key ? column.key(row, isDescending) : column.text(row) || undefined)),
  );
  function compare(a, b) {
    for (const own of keys) {
      const [p, q] = [own[a], own[b]];
      if (p === q) continue;
      if (p === undefined || q === undefined) return p === undefined ? 1 : -1;
      return (typeof p === "string" ? collator.compare(p, q) : p - q) * (isDescending ? -1 : 1);
    }
    const [p, q] = [rows[a].places[0], rows[b].places[0]];
    return q.node.isSwitch - p.node.isSwitch || byName(p.node, q.node) || p.port - q.port;
  }
  return d3
    .range(rows.length)
    .sort(compare)
    .map((i) => rows[i]);
}
