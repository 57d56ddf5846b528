// Wording and signs that all parts share.

const RANK = { info: 1, warning: 2, error: 3 };
const SIGNS = { error: "×", warning: "!", info: "i", passed: "✓", unproven: "?", skipped: "–" };
const STATUSES = ["failed", "unproven", "passed", "skipped"];
const KINDS = { switch: "Switch", ca: "Adapter", router: "Router" };
/** Why a node is on the map though it was not read. */
const UNSEEN = { silent: "does not answer", missing: "missing", behind: "not seen" };

/** Each kind has its own shape and sign as well as its colour. */
const badge = (kind) => h(`span.ib-badge.ib-${kind}`, { role: "img", "aria-label": kind }, SIGNS[kind]);
const count = (n, one, many = one + "s") => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
const share = ({ judged, of, unit }) => `${judged.toLocaleString("en")} of ${of.toLocaleString("en")} ${unit}`;
const portNumber = (node, port) => (node.labels[port - 1] ? `${port} (cage ${node.labels[port - 1]})` : String(port));
const portName = (node, port) => (port > 0 ? `${node.name} port ${portNumber(node, port)}` : node.name);
const collator = new Intl.Collator("en", { numeric: true });
const byName = (a, b) => a.order - b.order;

const dateAndTime = (time) => d3.timeFormat("%Y-%m-%d %H:%M:%S")(new Date(time));

/** In the reader's zone, which it names: a report may be read far from where it was made. */
function zonedTime(time) {
  const parts = new Intl.DateTimeFormat("en", { timeZoneName: "short" }).formatToParts(new Date(time));
  return `${dateAndTime(time)} ${parts.find((part) => part.type === "timeZoneName").value}`;
}
