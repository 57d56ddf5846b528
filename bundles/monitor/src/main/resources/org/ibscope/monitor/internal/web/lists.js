// The lists of cables and events. Their rows change places at each sweep, so a list stands still while it is in use.

/** The service gives no more of any list. */
const LONGEST_LIST = 1000;

const cableKey = ({ from, to }) =>
  [from, to]
    .map(({ guid, port }) => `${guid}/${port}`)
    .sort()
    .join(" ");

/**
 * `row(item, isGone)` gives an item's content, and `place(item)` the port that a click on it selects. `reload` is called
 * when the user has asked for more; `limit()` is then higher.
 */
function createList(id, { title, none, beyond, first, key, place, row, view, reload }) {
  const POINTING_MILLIS = 4000;
  const panel = element(id);
  let [limit, drawnLimit] = [first, 0];
  let [latest, shown] = [[], []];
  let pointedAt = 0;
  let whyEmpty = none;

  function draw() {
    const paused = limit === drawnLimit && (Date.now() - pointedAt < POINTING_MILLIS || isSelected(panel));
    const focused = panel.contains(document.activeElement) && document.activeElement.closest("li")?.dataset.key;
    if (!paused) {
      const isListed = latest.slice(0, limit).some((item) => key(item) === focused);
      const kept = shown.filter(({ item }) => !isListed && key(item) === focused);
      shown = [
        ...latest.slice(0, limit).map((item) => ({ item })),
        ...kept.map(({ item }) => ({ item, isGone: true })),
      ];
    }
    const entry = ({ item, isGone }) => {
      const port = place(item);
      const content = row(item, isGone);
      return h(
        "li",
        { "data-key": key(item) },
        port ? pressable("div", {}, () => view.select(port.guid, port.port), content) : h("div", {}, content),
      );
    };
    const more = () => {
      limit = Math.min(LONGEST_LIST, limit * 10);
      reload();
    };
    fill(
      panel,
      h("h2", {}, title, paused && h("small", {}, "paused")),
      h("ul", {}, shown.length ? shown.map(entry) : h("li", {}, h("small", {}, whyEmpty))),
      latest.length >= LONGEST_LIST && limit === LONGEST_LIST
        ? h("p", {}, h("small", {}, beyond))
        : latest.length > shown.length && h("p.ib-more", {}, link("Show more", more)),
    );
  }

  panel.addEventListener("pointermove", () => (pointedAt = Date.now()));
  panel.addEventListener("pointerleave", () => (pointedAt = 0));
  return {
    /** One more than it shows, to tell whether there are more. */
    limit: () => Math.min(LONGEST_LIST, limit + 1),
    show(items, reason) {
      [latest, whyEmpty] = [items, reason || none];
      draw();
      drawnLimit = limit;
    },
  };
}

function createLists(view, reload) {
  const cables = (id, title, none, amount) =>
    createList(id, {
      title,
      none,
      beyond: "/metrics has the counters of all ports.",
      first: 10,
      key: cableKey,
      place: (cable) => cable.from,
      row: (cable, isGone) => [
        h("span.wide", {}, `${view.nameOf(cable.from)} → ${view.nameOf(cable.to)}`),
        isGone ? h("small.amount", {}, "now lower") : amount(cable),
      ],
      view,
      reload,
    });
  const share = ({ sent, capacity }) =>
    capacity && h("meter", { value: sent / capacity, "aria-label": "Share of the cable's rate" });
  return {
    busiest: cables("busiest", "Busiest cables", "No traffic was counted.", (cable) => [
      share(cable),
      h("b.amount", {}, byteRate(cable.sent)),
    ]),
    congested: cables("congested", "Most congested", "No port had to wait.", (cable) =>
      h("b.amount", {}, waitRate(cable.waits)),
    ),
    events: createList("events", {
      title: "Events",
      none: "Nothing has happened.",
      beyond: "ibscope events lists the older ones.",
      first: 100,
      key: ({ time, type, message }) => `${time} ${type} ${message}`,
      place: (event) => event.ports[0],
      row: ({ time, type, message }) => [
        h("b", {}, type),
        h("small", {}, zonedTime(time)),
        h("span.wide", {}, message),
      ],
      view,
      reload,
    }),
  };
}
