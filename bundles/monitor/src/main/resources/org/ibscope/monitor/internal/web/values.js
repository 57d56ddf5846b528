// The measured values of the selection, with their ages. A large fabric has far more than a page can take at each sweep.

function createValues(view) {
  const FRESH_SECONDS = 60;
  /** As long as the service remembers a node by default. */
  const REMEMBERED_HOURS = 168;
  let now = Date.now();
  let hasHistory = false;
  /** The history of the nodes that are out of sight, which does not change while they are. */
  const pasts = new Map();
  let scans;

  const age = (time) => Math.max(0, now - Date.parse(time)) / 1000;
  const noteOn = (time) => `read ${duration(age(time))} ago`;

  async function latest(guid) {
    const { measurements, read } = await get(`api/v1/ports/${guid}`);
    return measurements.map((quantity) => {
      const note = age(read[quantity.id]) > FRESH_SECONDS ? noteOn(read[quantity.id]) : undefined;
      return { ...quantity, values: quantity.values.map((value) => ({ ...value, note })) };
    });
  }

  /** The last that were recorded, in the form of the service's measurements. */
  async function recorded({ guid, port }) {
    const key = `${guid} ${port}`;
    if (!pasts.has(key)) pasts.set(key, pastOf({ guid, port }, REMEMBERED_HOURS));
    const { series, texts } = await pasts.get(key);
    const quantity = ({ id, name, unit = "", port: at }, kind, value, note) => ({
      id,
      title: name,
      kind,
      unit,
      help: "",
      labels: [],
      values: [{ guid, port: at, labels: [], value, note }],
    });
    return [
      ...series
        .filter(({ id }) => !TRAFFIC.includes(id))
        .map((one) => quantity(one, "gauge", one.samples.at(-1).mean, noteOn(one.samples.at(-1).until))),
      ...[...new Map(texts.map((one) => [`${one.port} ${one.name}`, one])).values()].map((one) =>
        quantity(one, "text", one.value, "when last seen"),
      ),
    ];
  }

  async function load() {
    const wanted = () => view.selected().guids.slice(0, 8);
    const [asked, { unseen, ends }] = [wanted(), view.selected()];
    const placeOf = (guid) => ends.find((end) => end.guid === guid) ?? { guid, port: 0 };
    const read = async (guid) => (!unseen.includes(guid) ? latest(guid) : hasHistory ? recorded(placeOf(guid)) : []);
    const answers = await Promise.all(asked.map((guid) => read(guid).catch(() => [])));
    await untilReleased();
    if (asked.length && String(asked) === String(wanted())) view.setMeasurements(answers.flat());
  }

  return {
    load,
    swept(status, offersHistory) {
      if (status.scans !== scans) pasts.clear();
      [now, scans, hasHistory] = [Date.parse(status.swept), status.scans, offersHistory];
      return load();
    },
  };
}
