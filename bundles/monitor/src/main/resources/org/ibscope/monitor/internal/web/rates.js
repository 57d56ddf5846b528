// The panel of plots: both ends of a cable, from the latest sweeps or from the history.

const RANGES = {
  "Latest sweeps": 0,
  "Last hour": 1,
  "Last 6 hours": 6,
  "Last 24 hours": 24,
  "Last 7 days": 168,
  "Last 30 days": 720,
};

async function recentCharts({ guid, port }) {
  const { rates } = await get(`api/v1/ports/${guid}/${port}`);
  const line = (name, words) => {
    const latest = rates.at(-1)?.[name];
    const points = rates.map((rate) => [new Date(rate.time), rate[name]]);
    return { name, points, legend: `${name} ${latest == null ? "unknown" : words(latest)}` };
  };
  return {
    span: rates.length ? d3.extent(rates, (rate) => new Date(rate.time)) : [Date.now(), Date.now()],
    charts: [
      { lines: [line("sent", byteRate), line("received", byteRate)], tick: byteRate },
      { lines: [line("waits", waitRate)], tick: plainNumber },
      { lines: [line("errors", errorRate)], tick: (value) => `${plainNumber(value)}/s`.replace(/ (\w+)\/s/, " $1") },
    ],
  };
}

/** Peaks, since a mean hides a short burst. Errors are counted in slices of the range. */
async function pastCharts({ guid, port }, hours, now) {
  const SLICES = 120;
  const { series, errors } = await get(`api/v1/history/${guid}/${port}?since=${hours}h`);
  const span = [now - hours * 3600e3, now];
  const line = (name, words) => {
    const samples = series.find((each) => each.id === name && each.port === port)?.samples ?? [];
    const points = samples.flatMap(({ since, until, peak }, i) => {
      const [from, to] = [since, until].map((time) => Math.max(span[0], Math.min(now, Date.parse(time))));
      const afterGap = i > 0 && from - Date.parse(samples[i - 1].until) > 1000;
      return [...(afterGap ? [[from, null]] : []), [from, peak], [to, peak]];
    });
    const peak = d3.max(samples, (sample) => sample.peak);
    return { name, points, legend: `${name} ${peak == null ? "not recorded" : `peak ${words(peak)}`}` };
  };
  // The history adds what a cable counted in the ports that it was in before.
  const own = errors.filter((each) => each.guid === guid && each.port === port);
  const total = (some) => d3.sum(some, (each) => each.increase);
  const slice = (span[1] - span[0]) / SLICES;
  const points = d3.rollups(own, total, (each) =>
    Math.min(now, Math.max(span[0], Math.ceil(Date.parse(each.time) / slice) * slice)),
  );
  const counters = d3.rollups(own, total, (each) => each.counter).map(([name, sum]) => `${name} ${plainNumber(sum)}`);
  const legend = `errors ${plainNumber(total(own))} in all${own.length ? `: ${counters.join(", ")}` : ""}`;
  return {
    span,
    charts: [
      { lines: [line("sent", byteRate), line("received", byteRate)], tick: byteRate },
      { lines: [line("waits", waitRate)], tick: plainNumber },
      { lines: [{ name: "errors", points, legend }], tick: plainNumber, bars: true },
    ],
  };
}

function createRates(view) {
  const HISTORY_MILLIS = 15000;
  const [panel, range] = [element("plot"), element("range")];
  let busiest = null;
  let sweptAt = Date.now();
  let shown = null;
  let asked = {};

  function draw() {
    if (!shown) return;
    const width = (panel.clientWidth - 12) / 2;
    const column = ({ end, charts, span, problem }) =>
      h(
        "div.end",
        { "data-key": `${end.guid} ${end.port}` },
        h("h3", { title: end.name }, end.name),
        problem ? h("p", {}, problem) : plot(charts, span, width, panel.clientHeight - 20),
      );
    fill(element("subject"), shown.title);
    fill(
      panel,
      shown.ends.length ? shown.ends.map(column) : h("p", {}, "Choose a host, a cable or a port to see its rates."),
    );
  }

  async function load() {
    const selected = view.selected();
    const fallback = busiest ? [busiest.from, busiest.to].map((end) => ({ ...end, name: view.nameOf(end) })) : [];
    const ends = selected.any ? selected.ends : fallback;
    const hours = Number(range.value);
    const key = JSON.stringify([ends, hours]);
    if (key === asked.key && (asked.pending || (hours && Date.now() - asked.at < HISTORY_MILLIS))) return;
    const request = (asked = { key, at: Date.now(), pending: true });
    const read = (end) =>
      (hours ? pastCharts(end, hours, sweptAt) : recentCharts(end)).then(
        (data) => ({ end, ...data }),
        (error) => ({ end, problem: error.message }),
      );
    const answers = await Promise.all(ends.map(read));
    request.pending = false;
    if (request !== asked) return;
    shown = { title: selected.any || !busiest ? "Rates" : "Rates of a busy cable", ends: answers };
    draw();
  }

  range.append(...Object.entries(RANGES).map(([name, value]) => h("option", { value }, name)));
  range.addEventListener("change", load);
  new ResizeObserver(draw).observe(panel);
  return {
    load,
    /** A profile may leave the history out. */
    offerHistory(has) {
      range.hidden = !has;
      if (!has) range.value = 0;
    },
    swept(time, rows) {
      sweptAt = Date.parse(time);
      // The same cable for as long as it stays among the busiest, so that its plot can be followed.
      if (!rows.some((row) => busiest && cableKey(row) === cableKey(busiest))) busiest = rows[0] ?? null;
      return load();
    },
  };
}
