// The chart of any quantity, from the history.

const TRAFFIC = ["sent", "received", "waits"];
/** A quantity whose id has this ending is the other's value between readings. The two are plotted together. */
const RECENT = /_recent$/;

/** A switch's own values come with those of any port, which spares reading all its ports. */
async function pastOf({ guid, port }, hours) {
  const past = await get(`api/v1/history/${guid}/${port || 1}?since=${hours}h`);
  const own = (list) => list.filter((one) => one.port === port || one.port === 0);
  return { ...past, series: own(past.series), texts: own(past.texts) };
}

const quantityOf = ({ id, name, unit }) => ibscope.described({ id, title: name, kind: "gauge", unit });

/** Pairs of an id and a name, which leaves out labels such as "(lane 2)". */
const quantitiesIn = ({ series }) =>
  series.filter(({ id }) => !TRAFFIC.includes(id)).map((one) => [one.id, quantityOf(one).name.replace(/ \(.*\)$/, "")]);

/** Error rates span many powers of ten. Zero, which has no place among those, gets the bottom line. */
const scaleFor = (values) => (heights) => {
  const [low, high] = d3.extent(values);
  if (low < 0 || high >= 1e-3 || !high) {
    const y = d3.scaleLinear(low === high ? [low && low - 1, high + 1] : [low, high], heights).nice(3);
    return { y, ticks: low || high ? y.ticks(3) : [0] };
  }
  const top = Math.floor(Math.log10(high)) + 1;
  const bottom = Math.floor(Math.log10(d3.min(values, (value) => value || undefined))) - (low ? 0 : 1);
  const place = d3.scaleLinear([bottom, top], heights);
  const powers = d3.range(top, bottom, -Math.ceil((top - bottom) / 4)).map((power) => Number(`1e${power}`));
  return {
    y: (value) => place(value ? Math.log10(value) : bottom),
    ticks: [...powers, low && Number(`1e${bottom}`)],
  };
};

/** A line is the mean, and the band around it reaches from the low to the high. */
function quantityCharts({ series, unrecorded, unread }, id) {
  const own = d3.sort(
    series.filter((one) => one.id.replace(RECENT, "") === id.replace(RECENT, "")),
    (one) => !RECENT.test(one.id),
    (one) => one.name,
  );
  if (!own.length) return { problem: "That was not read here in this time." };
  const holes = [...unrecorded, ...unread].map(({ since, until }) => [Date.parse(since), Date.parse(until)]);
  const spreadOf = ({ low, mean, peak }) => [low ?? mean, peak];
  const lines = own.map((one, index) => {
    const [quantity, { samples }] = [quantityOf(one), one];
    const { name } = quantity;
    const words = ([low, high]) => ibscope.rangeText(quantity, low, high);
    const points = samples.flatMap((sample, i) => {
      const [before, from, to] = [samples[i - 1]?.until, sample.since, sample.until].map(Date.parse);
      const spread = spreadOf(sample);
      const afterHole = holes.some(([since, until]) => since < from && until > before);
      return [
        ...(afterHole ? [[from, null]] : []),
        [from, sample.mean, spread, `${zonedTime(from)}  ${name}: ${words(spread)}`],
        [to, sample.mean, spread],
      ];
    });
    const last = samples.at(-1).mean;
    const legend = `${name}: ${words([last, last])}`;
    return { name: `value${index % 4}`, points, legend };
  });
  const values = own.flatMap(({ samples }) => samples.flatMap(spreadOf));
  return { charts: [{ lines, tick: quantityOf(own[0]).text, scale: scaleFor(values) }] };
}
