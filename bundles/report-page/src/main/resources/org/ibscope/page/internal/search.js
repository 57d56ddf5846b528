// Finds nodes by a part of a name or GUID, or by a LID; a port by its node and number; and either by a serial number.

/** The matches as {node, port}, the best first. Port 0 is the whole node. */
function findPlaces(graph, columns, query) {
  const text = query.trim().toLowerCase().replaceAll('"', "");
  if (!text) return [];
  const whole = rankNodes(graph, text).map((match) => ({ ...match, port: 0 }));
  // As findings and other tools write it: "leaf05 port 7", "leaf05 7", "leaf05/7", "leaf05:7", "leaf05[7]", "leaf05 17/2".
  const parts = /^(.+?)(?:\s+port\s*|\s+p?|\s*[/:]p?|\s*\[)([1-9]\d*(?:\/\d+)*)\]?(?:\s*\(.*\))?$/.exec(text);
  const portOf = (node) => {
    const port = parts[2].includes("/") ? node.labels.indexOf(parts[2]) + 1 : Number(parts[2]);
    return port <= node.portCount || node.cables.has(port) ? port : 0;
  };
  const ports = (parts ? rankNodes(graph, parts[1]) : [])
    .map(({ node, rank }) => ({ node, rank: rank + 0.5, port: portOf(node) }))
    .filter(({ rank, port }) => port && (rank < 2 || !whole.length));
  const named = [...whole, ...ports].sort((a, b) => a.rank - b.rank || byName(a.node, b.node));
  return named.concat(bySerial(graph, columns, text)).sort((a, b) => a.rank - b.rank);
}

/** A cable that has one serial number at both ends is found once. A few letters would match by chance. */
function bySerial(graph, columns, text) {
  const found = [];
  const serials = new Map();
  for (const quantity of columns.quantities.filter(({ id, kind }) => kind === "text" && /serial/.test(id))) {
    quantity.each((guid, port, serial) => {
      const node = text.length >= 4 && serial.toLowerCase().includes(text) && graph.byGuid.get(guid);
      const cable = node && node.cables.get(port);
      if (!node || (cable && serials.get(cable) === serial)) return;
      serials.set(cable, serial);
      found.push({ node, port, rank: serial.length === text.length ? 1.25 : 5, note: `${quantity.name} ${serial}` });
    });
  }
  return found;
}

function rankNodes(graph, text) {
  const number = /^(?:lid\s*)?(\d+|0x[0-9a-f]{1,4})$/.exec(text);
  const lid = number ? Number(number[1]) : NaN;
  // ibnetdiscover writes S-, H- or R- for 0x, and other tools drop leading zeros. A few digits would match by chance.
  const digits = text.replace(/^(?:0x|[shr]-)/, "").replaceAll(":", "");
  const inGuid = (guid) => digits.length >= 4 && guid.startsWith("0x") && guid.includes(digits);
  const rank = (node) => {
    const names = [node.name, node.label, node.description ?? ""].map((name) => name.toLowerCase());
    if (names.includes(text)) return 1;
    if (node.addresses.some((own) => own.lid && lid >= own.lid && lid < own.lid + 2 ** own.lmc)) return 2;
    if (names.some((name) => name.includes(text))) return 3;
    return inGuid(node.guid) || node.addresses.some((own) => inGuid(own.guid)) ? 4 : 0;
  };
  return graph.nodes.map((node) => ({ node, rank: rank(node) })).filter((match) => match.rank);
}

function createSearch({ find, onMatches, onPick }) {
  const FIRST = 12;
  const input = h("input", {
    type: "search",
    role: "combobox",
    placeholder: "Name, port, GUID, LID or serial  ( / )",
    "aria-label": "Find by name, port, GUID, LID or serial number",
    "aria-controls": "ib-results",
    "aria-expanded": false,
    spellcheck: false,
  });
  // A click must not take the focus from the input, which would close the list first.
  const list = h("ul", {
    id: "ib-results",
    role: "listbox",
    hidden: "",
    onmousedown: (event) => event.preventDefault(),
  });
  const pager = createPager(() => show(true));
  let found = [];
  let active = 0;

  function option({ node, port, note: why }, i) {
    const lid = node.addresses.find((own) => own.lid)?.lid;
    const attributes = { id: `ib-result-${i}`, role: "option", "aria-selected": i === active, onclick: () => pick(i) };
    const note = why ?? UNSEEN[node.unseen] ?? node.guid + (lid ? `, LID ${lid}` : "");
    return h("li", attributes, portName(node, port), h("small", {}, note));
  }

  function show(open) {
    list.hidden = !open || !input.value.trim();
    input.setAttribute("aria-expanded", !list.hidden);
    input.setAttribute("aria-activedescendant", `ib-result-${active}`);
    const [shown, more] = pager.page("matches", found, Math.max(FIRST, active + 1));
    fill(list, shown.map(option), h("li.ib-none", { role: "status" }, count(found.length, "match", "matches"), more));
  }

  function pick(i) {
    show(false);
    onPick(found[i].node, found[i].port);
  }

  /** The highlighted match stays so when the fabric is new. */
  function refresh() {
    const was = found[active];
    found = find(input.value);
    active = Math.max(
      0,
      found.findIndex(({ node, port }) => node.guid === was?.node.guid && port === was.port),
    );
    onMatches([...new Set(found.map(({ node }) => node))]);
    show(!list.hidden);
  }

  input.addEventListener("input", () => {
    found = [];
    pager.reset();
    refresh();
    show(true);
    list.scrollTop = 0;
  });
  input.addEventListener("focus", () => show(true));
  input.addEventListener("blur", () => show(false));
  input.addEventListener("keydown", (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" && found.length) pick(active);
    if (move && found.length) {
      event.preventDefault();
      active = Math.max(0, Math.min(found.length - 1, active + move));
      show(true);
      list.children[active].scrollIntoView({ block: "nearest" });
    }
  });
  return { element: h("div.ib-search", {}, input, list), refresh, focus: () => input.select() };
}
