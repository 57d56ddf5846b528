// The verdict, the findings and the checks.

const findingKey = (finding) =>
  [finding.check, ...(finding.ports.length ? finding.ports.map((p) => `${p.guid}/${p.port}`) : [finding.message])].join(
    " ",
  );

function verdictOf(report) {
  const severity = report.complete ? d3.greatest(report.findings, (f) => RANK[f.severity])?.severity : "error";
  return [
    badge(RANK[severity] > RANK.info ? severity : "passed"),
    h("h1", {}, report.verdict),
    !report.complete &&
      h("p.ib-incomplete", {}, "Incomplete: part of the fabric could not be read, and may hide more."),
  ];
}

function createFindings(onPick) {
  const FIRST = 5;
  const MORE = 100;
  const NOUNS = { error: "error", warning: "warning", info: "note" };
  const element = h("div.ib-findings", {});
  const limits = new Map();
  let report, current;

  function item(finding, index, group) {
    const key = findingKey(finding);
    const chosen = finding === current;
    const advised = chosen || index + 1 === group.length || group[index + 1].advice !== finding.advice;
    return h(
      "li",
      {},
      h(
        "button.ib-finding",
        { "data-key": key, "aria-current": chosen, onclick: () => onPick(finding) },
        h("span", {}, finding.message),
        finding.state === "unknown" && h("span.ib-advice", {}, "Unknown: this could not be read in the last sweep."),
        advised && finding.advice && h("span.ib-advice", {}, finding.advice),
      ),
    );
  }

  /** Findings of one kind, a few at first: a real fabric can have hundreds alike. */
  function section(kind, title, findings) {
    const key = `${kind} ${title}`;
    const limit = Math.max(limits.get(key) ?? FIRST, findings.indexOf(current) + 1);
    const left = findings.length - limit;
    const more = () => {
      limits.set(key, limit + MORE);
      render();
    };
    return h(
      "section.ib-group",
      {},
      h("h3", {}, badge(kind), title, h("small", {}, count(findings.length, NOUNS[kind] ?? "item"))),
      h("ul", {}, findings.slice(0, limit).map(item)),
      left > 0 &&
        h(
          "button.ib-link",
          { "data-key": key, onclick: more },
          left > MORE ? `Show ${MORE} more of ${left}` : `Show ${left} more`,
        ),
    );
  }

  function check({ id, status, reason }) {
    const severity = report.findings.find((finding) => finding.check === id)?.severity;
    return h(
      "li",
      {},
      badge(status === "failed" ? severity : status),
      h("b", {}, id),
      h("small", {}, status),
      reason && h("p", {}, reason),
    );
  }

  function render() {
    const told = new Set(report.findings.map((finding) => finding.message));
    const unread = report.unread.filter((gap) => !told.has(gap.message));
    const checks = d3.sort(report.checks, (c) => c.status);
    const tally = d3
      .groups(checks, (c) => c.status)
      .map(([status, all]) => `${all.length} ${status}`)
      .join(", ");
    const heading = h("h2", {}, "Checks", h("small", {}, tally));
    const jump = h(
      "button.ib-link",
      { "data-key": "checks", onclick: () => heading.scrollIntoView() },
      `Checks: ${tally}`,
    );
    fill(
      element,
      h("h2", {}, "Findings", report.findings.length > 0 && h("small", {}, jump)),
      report.notes.map((note) => h("p.ib-none", { role: "note" }, `Note: ${note}`)),
      !report.findings.length && h("p.ib-none", {}, "None from the checks that ran."),
      d3
        .flatGroup(
          report.findings,
          (f) => f.severity,
          (f) => f.check,
        )
        .map((group) => section(...group)),
      unread.length > 0 && section("skipped", "Could not be read", unread),
      report.accepted.length > 0 && section("passed", "Accepted", report.accepted),
      heading,
      h("ul.ib-checks", {}, checks.map(check)),
    );
  }

  return {
    element,
    show(newReport, finding) {
      [report, current] = [newReport, finding];
      render();
    },
    scrollToChosen: () => element.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }),
  };
}
