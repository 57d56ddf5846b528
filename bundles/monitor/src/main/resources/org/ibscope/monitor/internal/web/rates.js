// The panel of plots: both ends of a cable, from the latest sweeps or from the history.

const RANGES = {
  "Latest sweeps": 0,
  "Last hour": 1,
  "Last 6 hours": 6,
  "Last 24 hours": 24,
  "Last 7 days": 168,
  "Last 31 days": 744,
};

function createRates(view) {
  const HISTORY_MILLIS = 15000;
  const [panel, range, quantity] = ["plot", "range", "quantity"].map(element);
  let busiest = null;
  let sweptAt = Date.now();
  let shown = null;
  let asked = {};
  /** The id of the quantity that is plotted, or "" for the traffic. */
  let chosen = "";

  function draw() {
    if (!shown) return;
    const isNarrow = matchMedia("screen and (max-width: 1000px)").matches;
    const width = isNarrow || shown.ends.length === 1 ? panel.clientWidth : (panel.clientWidth - 12) / 2;
    // It is hidden while a table is printed.
    if (width <= 0) return;
    const column = ({ end, charts, span, problem }) =>
      h(
        "div.end",
        { "data-key": `${end.guid} ${end.port}` },
        h("h3", { title: end.name }, end.name, end.unseen && h("small", {}, " not seen now")),
        problem ? h("p", {}, problem) : plot(charts, span, width, isNarrow ? 200 : panel.clientHeight - 20),
      );
    fill(element("subject"), shown.title, h("small", {}, `times in ${zonedTime(sweptAt).split(" ").at(-1)}`));
    fill(
      panel,
      shown.ends.length ? shown.ends.map(column) : h("p", {}, "Choose a host, a cable or a port to see its rates."),
    );
  }

  /** What the ends have, and the chosen quantity even if they lack it. */
  function offer(ends) {
    const names = new Map(ends.flatMap(({ quantities }) => quantities ?? []));
    if (chosen && !names.has(chosen)) names.set(chosen, chosen.replaceAll("_", " "));
    const options = [["", "Traffic and errors"], ...d3.sort(names, ([id]) => id)];
    fill(
      quantity,
      options.map(([value, name]) => h("option", { value, "data-key": value }, name)),
    );
    quantity.value = chosen;
  }

  async function read(end, hours) {
    if (end.unseen && range.hidden) return { problem: "Its rates were not kept, since there is no history." };
    const charts =
      chosen || hours || end.unseen
        ? await pastOf(end, hours || 1).then((past) => {
            const span = [sweptAt - (hours || 1) * 3600e3, sweptAt];
            // Only the history has a quantity's readings, and the sweeps of a node that is out of sight.
            if (!hours) span[0] = Math.max(span[0], d3.min(past.series, (one) => Date.parse(one.samples[0].since)) ?? 0);
            const own = chosen ? quantityCharts(past, chosen) : pastCharts(past, end, span);
            return { span, quantities: quantitiesIn(past), ...own };
          })
        : await recentCharts(end);
    return end.port || chosen ? charts : { ...charts, problem: "Choose one of its ports, or a quantity above." };
  }

  async function load() {
    const selected = view.selected();
    const named = (end) => ({ ...end, name: view.nameOf(end) });
    const whole = selected.guids.slice(0, 2).map((guid) => ({ guid, port: 0, unseen: selected.unseen.includes(guid) }));
    const fallback = busiest ? [busiest.from, busiest.to] : [];
    const ends = selected.ends.length ? selected.ends : (selected.any ? whole : fallback).map(named);
    const hours = Number(range.value);
    const key = JSON.stringify([ends, hours, chosen]);
    if (key === asked.key && (asked.pending || (hours && Date.now() - asked.at < HISTORY_MILLIS))) return;
    const request = (asked = { key, at: Date.now(), pending: true });
    const answers = await Promise.all(
      ends.map((end) =>
        read(end, hours).then(
          (data) => ({ end, ...data }),
          (error) => ({ end, problem: error.message }),
        ),
      ),
    );
    request.pending = false;
    if (request !== asked) return;
    shown = { title: selected.any || !busiest ? "Over time" : "A busy cable", ends: answers };
    offer(answers);
    draw();
  }

  /** The address keeps both choices, for a reload and for a link. */
  function remember() {
    const address = new URL(location.href);
    for (const [name, value] of Object.entries({ plot: chosen, hours: Number(range.value) }))
      value ? address.searchParams.set(name, value) : address.searchParams.delete(name);
    history.replaceState(history.state, "", address);
    load();
  }

  function recall() {
    const query = new URLSearchParams(location.search);
    chosen = query.get("plot") ?? "";
    range.value = Object.values(RANGES).find((hours) => hours === Number(query.get("hours"))) ?? 0;
  }

  range.append(...Object.entries(RANGES).map(([name, value]) => h("option", { value }, name)));
  recall();
  range.addEventListener("change", remember);
  quantity.addEventListener("change", () => {
    chosen = quantity.value;
    remember();
  });
  addEventListener("popstate", () => {
    recall();
    load();
  });
  new ResizeObserver(draw).observe(panel);
  return {
    load,
    /** A profile may leave the history out. */
    offerHistory(has) {
      range.hidden = quantity.hidden = !has;
      if (!has) [range.value, chosen] = [0, ""];
    },
    swept(time, rows) {
      sweptAt = Date.parse(time);
      // The same cable for as long as it stays among the busiest, so that its plot can be followed.
      if (!rows.some((row) => busiest && cableKey(row) === cableKey(busiest))) busiest = rows[0] ?? null;
      return load();
    },
  };
}
