// Keeps the report and the panels in step with the service. It asks for the map only after a scan.

const element = (id) => document.getElementById(id);
const nameOf = ({ guid, port, description }) => `${description?.trim() || guid} port ${port}`;
const seen = { scans: null, swept: null };
let chosen = null;
let busiest = null;
let selectedNodes = [];

const view = ibscope.mount(element("report"), {
  caption: "live",
  onSelect({ ports }) {
    chosen = ports.find(({ port }) => port > 0) ?? null;
    selectedNodes = [...new Set(ports.map(({ guid }) => guid))].slice(0, 8);
    showRates();
    showMeasurements();
  },
});

async function get(path) {
  const response = await fetch(new URL(path, location.origin + location.pathname), { signal: AbortSignal.timeout(30000) });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/** Fills a list, and leaves the keyboard's focus in the row that had it. */
function list(id, rows, none) {
  const focused = [...element(id).children].findIndex((row) => row.contains(document.activeElement));
  element(id).replaceChildren(...(rows.length ? rows : [h("small", {}, none)]).map((row) => h("li", {}, row)));
  element(id).children[focused]?.firstChild.focus({ preventScroll: true });
}

const pointAt = (place, ...children) =>
  h(
    "button",
    {
      disabled: place ? null : "",
      onclick() {
        view.select(place.guid, place.port);
        chosen = place.port > 0 ? place : null;
        showRates();
      },
    },
    children,
  );

const cable = (row, text, ...more) => pointAt(row.from, h("span", {}, `${nameOf(row.from)} → ${nameOf(row.to)}`), h("b", {}, text), more);

async function showRates() {
  const port = chosen ?? busiest;
  const data = port && (await get(`api/v1/ports/${port.guid}/${port.port}`).catch(() => null));
  if (port !== (chosen ?? busiest)) return;
  element("port").textContent = data ? nameOf(data.port) : "Rates";
  const content = data ? plot(data.rates, element("plot").clientWidth) : [h("small", {}, "Choose a cable to see its rates.")];
  element("plot").replaceChildren(...content);
}

/** Only those of the selection, since a large fabric has far more than a page can take at each sweep. */
async function showMeasurements() {
  const asked = selectedNodes;
  const answers = await Promise.all(asked.map((guid) => get(`api/v1/ports/${guid}`).catch(() => null)));
  if (asked.length && asked === selectedNodes) view.setMeasurements(answers.flatMap((answer) => answer?.measurements ?? []));
}

async function showSweep() {
  const [report, top, { events }, { bundles }] = await Promise.all(
    ["findings", "top", "events?limit=100", "bundles"].map((name) => get(`api/v1/${name}`)),
  );
  document.title = `${report.verdict} - ibscope`;
  view.setReport(report);
  const share = (row) => row.capacity && h("meter", { value: row.sent / row.capacity, "aria-label": "Share of the cable's rate" });
  list("busiest", top.busiest.map((row) => cable(row, amount(row.sent, "B/s"), share(row))), "No traffic was counted.");
  list("congested", top.congested.map((row) => cable(row, amount(row.waits, "/s"))), "No port had to wait.");
  const event = ({ time, type, message, ports }) =>
    pointAt(ports[0], h("b", {}, type), h("small", {}, new Date(time).toLocaleString()), h("span.wide", {}, message));
  list("events", events.reverse().map(event), "Nothing has happened.");
  const bundle = ({ name, version, state }) =>
    h("div", { title: `${name} ${version}` }, h("span", {}, String(name).split(".").at(-1)), h("small", {}, state));
  list("bundles", bundles.map(bundle), "");
  // The same cable for as long as it stays among the busiest, so that its plot can be followed.
  busiest = (top.busiest.find((row) => busiest && nameOf(row.from) === nameOf(busiest)) ?? top.busiest[0])?.from ?? null;
  await Promise.all([showRates(), showMeasurements()]);
}

async function refresh() {
  try {
    const status = await get("api/v1/status");
    const restarted = status.sweeps < seen.sweeps;
    if (status.scans !== seen.scans || restarted) view.setFabric(await get("page/map.json"));
    if (status.swept !== seen.swept) await showSweep();
    Object.assign(seen, status);
    element("stale").hidden = true;
    document.querySelector(".ib-caption").lastChild.data = `swept ${Math.round(status.ageSeconds)} s ago`;
  } catch (error) {
    seen.scans = null;
    element("stale").hidden = false;
    element("stale").textContent = `Not live: ${error.message}`;
  }
  setTimeout(refresh, 1000);
}

refresh();
