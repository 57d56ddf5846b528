// The verdict, and where the data came from.

function verdictOf(report) {
  const severity = report.complete ? d3.greatest(report.findings, (f) => RANK[f.severity])?.severity : "error";
  const unproven = report.checks.filter((check) => check.status === "unproven").map((check) => check.id);
  const isProved = !unproven.length && report.checks.some((check) => check.status === "passed");
  return [
    badge(RANK[severity] > RANK.info ? severity : isProved ? "passed" : "unproven"),
    h("h1", {}, report.verdict),
    report.complete
      ? unproven.length > 0 && h("p.ib-doubt", {}, `Unproven: ${unproven.join(", ")}. The list of checks says why.`)
      : h("p.ib-incomplete", {}, "Incomplete: part of the fabric could not be read, and may hide more."),
  ];
}

function originOf({ source, taken, fileChanged, files }) {
  const unknown = fileChanged ? `not known; the file is from ${zonedTime(fileChanged)}` : "not known";
  const facts = [
    ["Source", source],
    ["Data taken", taken ? zonedTime(taken) : unknown],
    ...Object.entries(files).map(([option, names]) => [`--${option}`, names.join(", ")]),
  ];
  return h(
    "p.ib-origin",
    {},
    facts.map(([name, text]) => h("span", {}, h("b", {}, `${name}: `), text)),
  );
}

/** The subnet that the address names, or else the first that is not clean. Each has a `name`, a `verdict` and `isClean`. */
function chooseSubnet(subnets) {
  const named = new URLSearchParams(location.search).get("subnet");
  return subnets.find(({ name }) => name === named) ?? subnets.find(({ isClean }) => !isClean) ?? subnets[0];
}

/** A link to each subnet's own page. */
function tabsOf(subnets, shown) {
  return subnets.map(({ name, verdict, isClean }) =>
    h(
      "a",
      { href: `?${new URLSearchParams({ subnet: name })}`, title: verdict, "aria-current": String(name === shown.name) },
      badge(isClean ? "passed" : "warning"),
      name,
    ),
  );
}
