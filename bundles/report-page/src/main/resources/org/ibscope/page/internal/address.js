// The selection in the page's address, so that it can be linked to and Back undoes it: #finding=KEY or #at=GUID/PORT,...

function addressOf({ ports, finding }) {
  const encode = (text) => encodeURIComponent(text).replaceAll("%2F", "/");
  if (finding) return `#finding=${encode(finding.key).replaceAll("%2C", ",")}`;
  return ports.length ? `#at=${ports.map(({ guid, port }) => `${encodeURIComponent(guid)}/${port}`).join(",")}` : "";
}

/** The finding's key if the address has one, and the ports that it names. A finding's key names its first port. */
function readAddress() {
  const [, kind, rest = ""] = /^#(finding|at)=(.*)$/.exec(location.hash) ?? [];
  // Unlike decodeURIComponent, this takes an address that was cut short.
  const decode = (text) => new URLSearchParams(`v=${text}`).get("v");
  const ports = rest
    .split(",")
    .map((part) => /^(.+)\/(-?\d+)$/.exec(part))
    .filter(Boolean)
    .map(([, guid, port]) => ({ guid: decode(guid), port: Number(port) }));
  return { key: kind === "finding" ? decode(rest) : undefined, ports };
}

/** The entry that is left keeps the map's place, for Back. */
function recordSelection(selection, place, replace) {
  const hash = addressOf(selection);
  if (hash === location.hash) return;
  if (!replace) history.replaceState({ place }, "");
  history[replace ? "replaceState" : "pushState"](null, "", location.href.split("#")[0] + hash);
}
