// A port's recent rates. A sweep that did not read the port leaves a break in the line, never a zero.

const { h } = ibscope;
const amount = (value, unit) => (value == null ? "unknown" : (value ? d3.format(".3~s")(value) : "0").replace(/([a-zA-Zµ]?)$/, " $1") + unit);

function chart(rates, series, width, height) {
  const svg = d3.create("svg").attr("viewBox", [0, 0, width, height]).attr("role", "img");
  svg.attr("aria-label", series.map((each) => each.label).join(" and "));
  const top = d3.max(rates, (rate) => d3.max(series, (each) => rate[each.key]));
  const x = d3.scaleTime(d3.extent(rates, (rate) => new Date(rate.time)), [40, width - 24]);
  const y = d3.scaleLinear([0, top || 1], [height - 18, 6]).nice();
  svg.append("g").attr("transform", `translate(0,${height - 18})`).call(d3.axisBottom(x).ticks(3, "%H:%M:%S"));
  svg.append("g").attr("transform", "translate(40,0)").call(d3.axisLeft(y).ticks(2, "~s"));
  series.forEach(({ key, style }) => {
    const line = d3.line((rate) => x(new Date(rate.time)), (rate) => y(rate[key])).defined((rate) => rate[key] != null);
    svg.append("path").attr("class", `line ${style}`).attr("d", line(rates));
  });
  const legend = series.map(({ key, label, unit, style }) =>
    h(`span.${style}`, {}, `${style === "first" ? "━" : "╍"} ${label} ${amount(rates.at(-1)?.[key], unit)}  `),
  );
  return [h("p", {}, legend), svg.node()];
}

function plot(rates, width) {
  const traffic = [
    { key: "sent", label: "sent", unit: "B/s", style: "first" },
    { key: "received", label: "received", unit: "B/s", style: "second" },
  ];
  // Waits come in millions and errors in ones, so only one of them fits the second scale.
  const trouble = rates.some((rate) => rate.errors)
    ? { key: "errors", label: "errors", unit: "/s", style: "first" }
    : { key: "waits", label: "XmitWait", unit: "/s", style: "first" };
  return [...chart(rates, traffic, width, 110), ...chart(rates, [trouble], width, 70)];
}
