// The tabs, and the table that is shown in place of the map. Only one page of its rows is ever made into elements.

/** `onPick` gets a row's places, and whether to go to the map. */
function createTables({ onOpen, onPick }) {
  const PAGE = 100;
  // A table may be opened before the measurements have come.
  const data = { job: new Set(), columns: readColumns() };
  // What the user chose in each table. `by` is a column's title.
  const choices = new Map(
    Object.keys(TABLES).map((name) => [name, { by: FINDINGS_COLUMN.title, isDescending: true, words: "", first: 0 }]),
  );
  let shown = null;
  let selection;
  // Each follows from the one before, and is made when it is needed.
  let table, sorted, matching;

  const tabs = h("nav.ib-tabs", { "aria-label": "Map and tables" });
  const words = h("input.ib-tool", {
    type: "search",
    placeholder: "Filter the rows",
    "aria-label": "Filter the rows",
    oninput: () => choose({ words: words.value }),
  });
  const kinds = h(
    "select.ib-tool",
    { "aria-label": "Kind of device", oninput: () => choose({}) },
    Object.entries({ "": "All kinds", switch: "Switches", ca: "Adapters" }).map(([value, text]) =>
      h("option", { value }, text),
    ),
  );
  const status = h("p", { role: "status" });
  const tool = (text, onclick) => h("button.ib-tool", { onclick }, text);
  const [previous, next] = [tool("Previous", () => turn(-PAGE)), tool("Next", () => turn(PAGE))];
  const save = tool("Save as CSV", () => saveCsv(`ibscope-${shown.toLowerCase()}.csv`, table.columns, matching));
  const body = h("div.ib-rows", { tabindex: 0 });
  const element = h(
    "section.ib-table",
    { hidden: "" },
    h("div.ib-tools", {}, words, kinds, status, previous, next, save),
    body,
  );

  function choose(changes) {
    Object.assign(choices.get(shown), changes, { first: 0 });
    if (changes.by) sorted = null;
    matching = null;
    turn(0);
  }

  function turn(rows) {
    choices.get(shown).first += rows;
    render();
    body.scrollTop = 0;
  }

  function passes(row, asked) {
    if (shown === "Devices" && kinds.value && row.node.type !== kinds.value) return false;
    if (!asked.length) return true;
    row.searched ??= [
      ...table.columns.filter((column) => !column.isNumber).map((column) => column.text(row)),
      ...row.places.map(({ node }) => node.guid),
    ]
      .join(" ")
      .toLowerCase();
    return asked.every((word) => row.searched.includes(word));
  }

  function isChosen({ cable, places }) {
    return cable
      ? selection.cables.has(cable)
      : places.every(({ node, port }) => selection.ends.some((end) => end.node === node && end.port === port));
  }

  function heading(column, { by, isDescending }) {
    const isSorted = column === by;
    const onclick = () =>
      choose({ by: column.title, isDescending: isSorted ? !isDescending : Boolean(column.descendsFirst) });
    return h(
      `th${column.isNumber ? ".ib-number" : ""}`,
      { scope: "col", title: column.help, "aria-sort": isSorted ? (isDescending ? "descending" : "ascending") : null },
      h("button", { onclick }, column.title),
    );
  }

  function line(row) {
    const cell = (column, i) => {
      const text = column.text(row);
      const severity = column.badge?.(row);
      return h(
        `td${column.isNumber ? ".ib-number" : ""}`,
        { title: i ? column.tip?.(row) || (text.length > 40 ? text : null) : "Show on the map" },
        severity && badge(severity),
        i ? text : link(text, () => onPick(row.places, true), "map"),
      );
    };
    const [{ node, port }] = row.places;
    const onclick = (event) =>
      event.target.closest(".ib-link") || isSelected(event.currentTarget) || onPick(row.places, false);
    return h(
      "tr",
      { "data-key": `${node.guid} ${port}`, "aria-selected": isChosen(row), onclick },
      table.columns.map(cell),
    );
  }

  function render() {
    const tab = (name) => h("button", { "aria-current": name === shown, onclick: () => open(name) }, name ?? "Map");
    fill(tabs, [null, ...choices.keys()].map(tab));
    element.hidden = !shown;
    if (!shown || !data.report) return;
    const choice = choices.get(shown);
    table ??= TABLES[shown](data);
    const by = table.columns.find((column) => column.title === choice.by) ?? FINDINGS_COLUMN;
    const ties =
      by === FINDINGS_COLUMN ? table.columns.filter(({ quantity }) => quantity && countsErrors(quantity)) : [];
    sorted ??= sortRows(table.rows, [by, ...ties], choice.isDescending);
    const asked = choice.words.toLowerCase().split(/\s+/).filter(Boolean);
    matching ??= sorted.filter((row) => passes(row, asked));
    if (choice.first >= matching.length) choice.first = 0;
    const rows = matching.slice(choice.first, choice.first + PAGE);

    const order =
      by === FINDINGS_COLUMN
        ? `${choice.isDescending ? "Worst" : "Best"} first: by findings${ties.length ? `, ${distinct(ties.map(({ quantity }) => `then ${quantity.isBer ? "BER" : quantity.name}`))}` : ""}.`
        : `By ${by.title}.`;
    const part =
      rows.length < matching.length
        ? `${WHOLE.format(choice.first + 1)} to ${WHOLE.format(choice.first + rows.length)} of `
        : "";
    const all =
      matching.length < table.rows.length
        ? ` of ${WHOLE.format(table.rows.length)}${asked.length ? `, with "${choice.words.trim()}"` : ""}`
        : "";
    fill(status, `${part}${count(matching.length, table.noun)}${all}. ${order}`);
    kinds.hidden = shown !== "Devices";
    previous.hidden = next.hidden = !part;
    previous.disabled = !choice.first;
    next.disabled = choice.first + PAGE >= matching.length;
    const headings = table.columns.map((column) => heading(column, { ...choice, by }));
    fill(
      body,
      h("table", { "data-key": shown }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows.map(line))),
    );
  }

  /** Null is the map. */
  function open(name, filter) {
    if (name !== shown || filter) table = sorted = matching = null;
    if (name !== shown) body.scrollTo(0, 0);
    shown = name;
    if (filter) Object.assign(choices.get(name), { words: filter, first: 0 });
    words.value = choices.get(name)?.words ?? "";
    render();
    if (filter) element.scrollIntoView({ block: "nearest" });
    onOpen();
  }

  return {
    tabs,
    element,
    open,
    shown: () => shown,
    /** Takes any of graph, columns, report, faults and job. They show at the next mark(). */
    update(changes) {
      Object.assign(data, changes);
      table = sorted = matching = null;
    },
    /** Shows which rows are selected. */
    mark(cablesAndEnds) {
      selection = cablesAndEnds;
      render();
    },
  };
}
