// The measurements of the whole fabric. They stay in the lists that they came in, since there can be millions.

/** The sum of a port's error counters, which MeasurementColumns adds. */
const LINK_ERRORS = "port_link_errors";

/** Whether a quantity says how badly a cable carries bits. */
const countsErrors = (quantity) => quantity.id === LINK_ERRORS || quantity.isBer;

function readColumns({ guids, quantities: lists } = { guids: [], quantities: [] }) {
  const places = new Map(guids.map((guid, i) => [guid, i]));

  function read(list) {
    const { counts, ports, values, labelValues } = list;
    const ends = d3.cumsum(counts);
    const quantity = {
      ...described(list),
      isOfNodes: ports.includes(0),
      isOfPorts: ports.some((port) => port > 0),
      values,
      labelAt: (i) =>
        labelText(
          list.labels,
          labelValues.map((own) => own[i]),
        ),
      /** The indexes of a port's values, or with no port those of a node and all its ports. */
      at(guid, port) {
        const place = places.get(guid);
        const found = [];
        for (let i = ends[place] - counts[place]; i < ends[place]; i++)
          if (port === undefined || ports[i] === port) found.push(i);
        return found;
      },
      each(visit) {
        for (let place = 0, i = 0; place < guids.length; place++)
          for (; i < ends[place]; i++) visit(guids[place], ports[i], values[i]);
      },
      rowsOf: (guid) =>
        quantity.at(guid).map((i) => ({ quantity, port: ports[i], label: quantity.labelAt(i), value: values[i] })),
    };
    return quantity;
  }

  const quantities = inReadingOrder(lists.map(read));
  return { quantities, rowsOf: (guid) => quantities.flatMap((quantity) => quantity.rowsOf(guid)) };
}

/** Errors first, and of the BERs the one that tolerates least. Then heat, light, other numbers and texts. */
function inReadingOrder(quantities) {
  const group = ({ id, isBer, unit, isFlag, kind }) =>
    [
      id === LINK_ERRORS,
      isBer,
      unit === "celsius",
      unit === "dbm",
      isFlag,
      kind === "gauge",
      kind === "counter",
      true,
    ].indexOf(true);
  return d3.sort(quantities, group, (quantity) => (quantity.isBer ? quantity.tolerance : 0));
}

/** Loads anew when asked, but on a large fabric spends at most a tenth of the time on it. Without `load` it does nothing. */
function createReloader(load, onLoaded) {
  let notBefore = 0;
  return async () => {
    const began = Date.now();
    if (!load || began < notBefore) return;
    notBefore = Infinity;
    // The live page has a banner of its own for a service that does not answer.
    const json = await load().catch(() => null);
    // An answer that was slow only because the service was starting must not hold up the next for long.
    notBefore = began + (json ? Math.min(10 * (Date.now() - began), json.guids.length * 10) : 0);
    if (json) onLoaded(json);
  };
}
