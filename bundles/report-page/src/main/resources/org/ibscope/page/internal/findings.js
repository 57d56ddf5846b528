// The list of findings with its filter, and the checks.

/** Why serve lists a finding that the last sweep did not have. */
function heldNote({ state, notSeenSince }) {
  const since = notSeenSince && `Not seen since ${zonedTime(notSeenSince)}.`;
  const why =
    state === "unknown"
      ? "The last sweep could not read this port or node."
      : since && "It stays open in case it comes back.";
  return why && h("span.ib-held", {}, [since, why].filter(Boolean).join(" "));
}

function createFindings(onPick) {
  const FIRST = 5;
  const NOUNS = { error: "error", warning: "warning", info: "note" };
  const pager = createPager(render);
  const top = h("div", {});
  const list = h("div", {});
  const words = h("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter the findings",
    oninput: render,
  });
  const severity = h(
    "select",
    { "aria-label": "Severity", oninput: render },
    h("option", { value: "" }, "All severities"),
    ["error", "warning", "info"].map((value) => h("option", { value }, `Only ${NOUNS[value]}s`)),
  );
  const element = h("div.ib-findings", { tabindex: -1 }, top, h("div.ib-filter", {}, words, severity), list);
  let report, current, copied;
  let printing = false;

  function passes(finding) {
    const places = finding.ports.map(({ guid, description }) => `${guid} ${description ?? ""}`);
    const text = [finding.check, finding.message, finding.advice, ...places].join(" ").toLowerCase();
    const asked = words.value.toLowerCase().split(/\s+/);
    return [finding.severity, ""].includes(severity.value) && asked.every((word) => text.includes(word));
  }

  function copier(label, text) {
    const tell = (outcome) => () => {
      copied = { label, outcome };
      render();
    };
    return link(
      copied?.label === label ? `${label}: ${copied.outcome}` : label,
      () => copyText(text()).then(tell("done"), tell("refused by the browser")),
      label,
    );
  }

  function item(finding, index, group) {
    const chosen = finding === current;
    const advised = chosen || index + 1 === group.length || group[index + 1].advice !== finding.advice;
    const asText = () =>
      [[finding.severity, finding.check, finding.message].filter(Boolean).join(": "), finding.advice].join("\n");
    return h(
      "li",
      { "data-key": finding.key },
      pressable(
        "div.ib-finding",
        { "data-key": finding.key, "aria-current": chosen },
        () => onPick(finding),
        h("span", {}, finding.message),
        heldNote(finding),
        advised && finding.advice && h("span.ib-advice", {}, finding.advice),
      ),
      chosen &&
        h(
          "p.ib-actions",
          {},
          copier("Copy text", asText),
          copier("Copy link", () => location.href),
        ),
    );
  }

  function section(kind, title, findings) {
    const key = `${kind} ${title}`;
    const [shown, more] = pager.page(
      key,
      findings,
      printing ? Infinity : Math.max(FIRST, findings.indexOf(current) + 1),
    );
    return (
      findings.length > 0 &&
      h(
        "section.ib-group",
        { "data-key": key },
        h("h3", {}, badge(kind), title, h("small", {}, count(findings.length, NOUNS[kind] ?? "item"))),
        h("ul", {}, shown.map(item)),
        more,
      )
    );
  }

  function check({ id, status, reason, coverage }) {
    const worst = report.findings.find((finding) => finding.check === id)?.severity;
    return h(
      "li",
      { "data-key": id },
      badge(status === "failed" ? (RANK[worst] > RANK.info ? worst : "warning") : status),
      h("b", {}, id),
      h("small", {}, status, coverage.judged > 0 && coverage.unit !== "subnets" && `; judged ${share(coverage)}`),
      reason && h("p", {}, reason),
      { failed: coverage.unproven, passed: coverage.exempt }[status]?.map((part) =>
        h("p", {}, `Not judged: ${part.message}`),
      ),
    );
  }

  function render() {
    if (!report) return;
    const told = new Set(report.findings.map((finding) => finding.message));
    const lists = [report.findings, report.unread.filter((gap) => !told.has(gap.message)), report.accepted];
    const filtered = !printing && Boolean(words.value.trim() || severity.value);
    const [findings, unread, accepted] = lists.map((all) => all.filter((f) => !filtered || f === current || passes(f)));
    const checks = d3.sort(report.checks, (c) => STATUSES.indexOf(c.status));
    const tally = d3
      .groups(checks, (c) => c.status)
      .map(([status, all]) => `${all.length} ${status}`)
      .join(", ");
    const jump = link(`Checks: ${tally}`, () => list.querySelector("h2").scrollIntoView(), "checks");
    const matching = filtered && `${lists.flat().filter(passes).length} of ${lists.flat().length} match the filter.`;
    fill(top, h("h2", {}, "Findings", report.findings.length > 0 && h("small", {}, jump)));
    element.classList.toggle("ib-empty", !filtered && !lists.flat().length);
    fill(
      list,
      filtered && h("p.ib-none", { role: "status", "data-key": "matching" }, matching),
      report.notes.map((note) => h("p.ib-none", { role: "note" }, `Note: ${note}`)),
      !report.findings.length && h("p.ib-none", {}, "None from the checks that ran."),
      d3
        .flatGroup(
          findings,
          (f) => f.severity,
          (f) => f.check,
        )
        .map((group) => section(...group)),
      section("skipped", "Could not be read", unread),
      section("passed", "Accepted", accepted),
      h("h2", {}, "Checks", h("small", {}, tally)),
      h("ul.ib-checks", {}, checks.map(check)),
    );
  }

  return {
    element,
    show(newReport, finding) {
      if (finding?.key !== current?.key) copied = undefined;
      [report, current] = [newReport, finding];
      render();
    },
    /** Paper gets every finding, whatever the filter says. */
    setPrinting(is) {
      printing = is;
      render();
    },
    scrollToChosen: () => element.querySelector("[aria-current=true]")?.parentNode.scrollIntoView({ block: "nearest" }),
  };
}
