// The measured values in the pane, whatever their quantities.

/** "fan 3". */
const labelText = (names, values) => names.map((name, i) => `${name} ${values[i]}`).join(", ");

/** From the list that /api/v1/ports gives, each node's values as { quantity, port, label, value, note }. */
function measurementsByNode(lists) {
  const quantities = inReadingOrder(lists.map((list) => ({ ...described(list), values: list.values })));
  const rows = quantities.flatMap((quantity) =>
    quantity.values.map((value) => ({ ...value, quantity, label: labelText(quantity.labels, value.labels) })),
  );
  return d3.group(rows, (row) => row.guid);
}

/** One quantity's values at one place. Of many fans, only those that tell something are named. */
function summary(rows) {
  const [{ quantity }] = rows;
  const text = (row) => quantity.text(row.value);
  if (quantity.isFlag && quantity.labels.length) {
    const failed = rows.filter((row) => !row.value).map((row) => row.label);
    return failed.length ? `no: ${failed.join(", ")}` : "yes";
  }
  if (!quantity.labels.length || (rows.length > 1 && new Set(rows.map(text)).size === 1)) return text(rows[0]);
  if (rows.length <= 4 || quantity.kind === "text") return rows.map((row) => `${row.label}: ${text(row)}`).join("\n");
  const sorted = d3.sort(rows, (row) => Number(row.value));
  return [sorted[0], sorted.at(-1)].map((row) => `${text(row)} (${row.label})`).join(" to ");
}

/** A line for each quantity, and a column for each of one or two sides. A side has `rows`, and may have a `heading`. */
function measurementList(sides) {
  const quantities = new Map(sides.flatMap((side) => side.rows).map(({ quantity }) => [quantity.name, quantity]));
  const cell = (rows) =>
    rows.length ? h("dd", {}, summary(rows), rows[0].note && h("small", {}, ` ${rows[0].note}`)) : h("dd", {});
  return (
    quantities.size > 0 &&
    h(
      `dl.ib-measured${sides.length > 1 ? ".ib-paired" : ""}`,
      {},
      sides[0].heading && [h("dt", {}, "Measured at"), sides.map((side) => h("dd.ib-heading", {}, side.heading))],
      inReadingOrder(quantities.values()).map(({ name, help }) => [
        h("dt", { title: help }, name),
        sides.map((side) => cell(side.rows.filter((row) => row.quantity.name === name))),
      ]),
    )
  );
}
