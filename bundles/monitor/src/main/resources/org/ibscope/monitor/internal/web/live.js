// Keeps the report and the panels in step with the service. It asks for the map only after a scan.

const view = ibscope.mount(element("report"), {
  onSelect() {
    rates.load();
    showMeasurements();
  },
});
const rates = createRates(view);
const freshness = createFreshness(view);
const lists = createLists(view, () => (drawn = { ...drawn, swept: null }));
/** The status that the page was last drawn from. */
let drawn = {};
let loading = false;
let loadError = null;

/** Only those of the selection, since a large fabric has far more than a page can take at each sweep. */
async function showMeasurements() {
  const wanted = () => view.selected().guids.slice(0, 8);
  const asked = wanted();
  const answers = await Promise.all(asked.map((guid) => get(`api/v1/ports/${guid}`).catch(() => null)));
  await untilReleased();
  if (asked.length && String(asked) === String(wanted()))
    view.setMeasurements(answers.flatMap((answer) => answer?.measurements ?? []));
}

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
  rates.offerHistory(index.paths.includes("/api/v1/history"));
  if (fabric) view.setFabric(fabric);
  view.setReport(report);
  lists.busiest.show(top.busiest);
  lists.congested.show(top.congested);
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
  showMeasurements();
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
