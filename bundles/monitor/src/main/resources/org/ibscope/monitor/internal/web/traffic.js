// The charts of a port's traffic, waits and errors.

/** Those that the service adds up as a sweep's errors. */
const LINK_ERRORS = ["SymbolErrorCounter", "PortRcvErrors", "LinkErrorRecoveryCounter", "LinkDownedCounter"];

async function recentCharts({ guid, port }) {
  const { rates, measurements = [] } = await get(`api/v1/ports/${guid}/${port}`);
  const line = (name, words) => {
    const latest = rates.at(-1)?.[name];
    const points = rates.map((rate) => [new Date(rate.time), rate[name]]);
    return { name, points, legend: `${name} ${latest == null ? "unknown" : words(latest)}` };
  };
  return {
    quantities: measurements.filter(({ kind }) => kind !== "text").map(({ id, title }) => [id, title]),
    span: rates.length ? d3.extent(rates, (rate) => new Date(rate.time)) : [Date.now(), Date.now()],
    charts: [
      { lines: [line("sent", byteRate), line("received", byteRate)], tick: byteRate },
      { lines: [line("waits", waitRate)], tick: plainNumber },
      { lines: [line("errors", errorRate)], tick: (value) => `${plainNumber(value)}/s`.replace(/ (\w+)\/s/, " $1") },
    ],
  };
}

/** Peaks, since a mean hides a short burst. Errors are counted in slices of the range. */
function pastCharts({ series, errors }, { guid, port }, span) {
  const SLICES = 120;
  const now = span[1];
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
  const bars = (name, words, some) => {
    const points = d3.rollups(some, total, (each) =>
      Math.min(now, Math.max(span[0], Math.ceil(Date.parse(each.time) / slice) * slice)),
    );
    const sums = d3.rollups(some, total, (each) => each.counter).map(([what, sum]) => `${what} ${plainNumber(sum)}`);
    const legend = `${words} ${plainNumber(total(some))} in all${some.length ? `: ${sums.join(", ")}` : ""}`;
    return { name, points, legend };
  };
  const [ofLink, others] = [true, false].map((is) => own.filter(({ counter }) => LINK_ERRORS.includes(counter) === is));
  const counted = [bars("errors", "errors", ofLink), others.length > 0 && bars("others", "other counters", others)];
  return {
    charts: [
      { lines: [line("sent", byteRate), line("received", byteRate)], tick: byteRate },
      { lines: [line("waits", waitRate)], tick: plainNumber },
      { lines: counted.filter(Boolean), tick: plainNumber, bars: true },
    ],
  };
}
