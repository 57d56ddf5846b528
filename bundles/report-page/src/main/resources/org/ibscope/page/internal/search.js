// Finds nodes by a part of a name or GUID, or by a LID.

function findNodes(graph, query) {
  const words = query.trim().toLowerCase();
  if (!words) return [];
  const number = /^(?:lid\s*)?(\d+|0x[0-9a-f]{1,4})$/.exec(words);
  const lid = number ? Number(number[1]) : NaN;
  // A few digits would match most GUIDs by chance.
  const digits = words.replaceAll(":", "");
  const inGuid = (guid) => digits.length >= 4 && guid.includes(digits);
  const rank = (node) => {
    const name = node.name.toLowerCase();
    if (name === words || node.label.toLowerCase() === words) return 1;
    if (node.addresses.some((own) => own.lid && lid >= own.lid && lid < own.lid + 2 ** own.lmc)) return 2;
    if (name.includes(words)) return 3;
    return inGuid(node.guid) || node.addresses.some((own) => inGuid(own.guid)) ? 4 : 0;
  };
  return graph.nodes.filter(rank).sort((a, b) => rank(a) - rank(b) || byName(a, b));
}

function createSearch({ find, onMatches, onPick }) {
  const SHOWN = 12;
  const input = h("input", {
    type: "search",
    role: "combobox",
    placeholder: "Find a name, GUID or LID   ( / )",
    "aria-label": "Find a node by name, GUID or LID",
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
  let found = [];
  let active = 0;

  function option(node, i) {
    const lid = node.addresses.find((own) => own.lid)?.lid;
    const attributes = {
      id: `ib-result-${i}`,
      role: "option",
      "aria-selected": i === active,
      onclick: () => pick(node),
    };
    return h("li", attributes, node.name, h("small", {}, node.guid + (lid ? `, LID ${lid}` : "")));
  }

  function show(open) {
    list.hidden = !open || !input.value.trim();
    input.setAttribute("aria-expanded", !list.hidden);
    input.setAttribute("aria-activedescendant", `ib-result-${active}`);
    fill(
      list,
      found.slice(0, SHOWN).map(option),
      h("li.ib-none", { role: "status" }, count(found.length, "match", "matches")),
    );
  }

  function pick(node) {
    show(false);
    onPick(node);
  }

  function refresh() {
    [found, active] = [find(input.value), 0];
    onMatches(found);
    show(!list.hidden);
  }

  input.addEventListener("input", () => {
    refresh();
    show(true);
  });
  input.addEventListener("focus", () => show(true));
  input.addEventListener("blur", () => show(false));
  input.addEventListener("keydown", (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const shown = Math.min(found.length, SHOWN);
    if (event.key === "Enter" && shown) pick(found[active]);
    if (move && shown) {
      event.preventDefault();
      active = (active + move + shown) % shown;
      show(true);
    }
  });
  return { element: h("div.ib-search", {}, input, list), refresh, focus: () => input.select() };
}
