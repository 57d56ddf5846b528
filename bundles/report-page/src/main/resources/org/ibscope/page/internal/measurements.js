// The values that collectors have measured, whatever their quantities.

/** From the list that snapshots and /api/v1/ share, each node's values as { port, name, text, help, note }. */
function measurementsByNode(quantities) {
  const words = (name) => name.replaceAll("_", " ");
  const symbols = new Map(Object.entries({ dbm: "dBm", celsius: "°C", volts: "V" }));
  const rows = quantities.flatMap(({ id, title, unit, help, labels, values }) =>
    values.map((value) => ({
      guid: value.guid,
      port: value.port,
      name:
        (title ?? words(id)) + (labels.length ? ` (${labels.map((label, i) => `${label} ${value.labels[i]}`).join(", ")})` : ""),
      text: `${value.value} ${symbols.get(unit) ?? words(unit)}`.trim(),
      help,
      note: value.note,
    })),
  );
  return d3.group(rows, (row) => row.guid);
}

function measurementList(rows, label = (row) => row.name) {
  return (
    rows.length > 0 &&
    h(
      "dl.ib-measured",
      {},
      rows.map((row) => [h("dt", { title: row.help }, label(row)), h("dd", {}, row.text, row.note && h("small", {}, ` ${row.note}`))]),
    )
  );
}
