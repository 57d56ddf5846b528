// Keeps the report and the panels in step with the service. It asks for the map only after a scan.

const view = ibscope.mount(element("report"), {
  loadMeasurements: () => get("page/measurements.json").finally(untilReleased),
  onSelect() {
    rates.load();
    values.load();
  },
});
const rates = createRates(view);
const values = createValues(view);
const freshness = createFreshness(view);
const lists = createLists(view, () => (drawn = { ...drawn, swept: null }));
/** The status that the page was last drawn from. */
let drawn = {};
let loading = false;
let loadError = null;

async function showSweep(status) {
  const isNewFabric = status.scans !== drawn.scans || status.sweeps < drawn.sweeps;
  const cables = Math.max(lists.busiest.limit(), lists.congested.limit());
  const paths = ["findings", `top?limit=${cables}`, `events?limit=${lists.events.limit()}`, "bundles", ""];
  const [fabric, report, top, { events }, { bundles }, index] = await Promise.all([
    isNewFabric && get("page/map.json"),
    ...paths.map((path) => get(`api/v1/${path}`)),
  ]);
  await untilReleased();
  drawn = status;
  const hasHistory = index.paths.includes("/api/v1/history");
  rates.offerHistory(hasHistory);
  if (fabric) view.setFabric(fabric);
  view.setReport(report);
  const noRates = !top.ratesKnown && "No rates are known yet. They need two readings of the counters.";
  lists.busiest.show(top.busiest, noRates);
  lists.congested.show(top.congested, noRates);
  lists.events.show(events.reverse());
  const bundle = ({ id, name, version, state }) =>
    h(
      "li",
      { "data-key": id, title: `${name} ${version}` },
      `${String(name).split(".").at(-1)} `,
      h("small", {}, state),
    );
  fill(element("bundles"), bundles.map(bundle));
  freshness.showing(status);
  rates.swept(status.swept, top.busiest);
  values.swept(status, hasHistory);
}

/** It does not wait for a sweep's data, so that a slow answer cannot hide that the service has stopped. */
async function poll() {
  try {
    freshness.asking();
    let status = await get("api/v1/status");
    if (status.subnets.length > 1 && !shownSubnet) {
      shownSubnet = ibscope.chooseSubnet(status.subnets).name;
      drawn = {};
      status = await get("api/v1/status");
    }
    view.setSubnets(status.subnets, { name: shownSubnet });
    freshness.answered(status, loadError);
    if (!loading && status.swept !== drawn.swept) {
      loading = true;
      showSweep(status)
        .then(
          () => (loadError = null),
          (error) => (loadError = error),
        )
        .finally(() => (loading = false));
    }
  } catch (error) {
    // It may come back as a new process, with another fabric under the same count of scans.
    drawn = {};
    shownSubnet = null;
    freshness.failed(error);
  }
  setTimeout(poll, 1000);
}

poll();
