// One port's charts. Traffic, waits and errors each have their own scale, and share the time axis below them.

const AXIS = { left: 62, right: 6, below: 15 };
const LEGEND_HEIGHT = 15;

/** Labels as far apart as their length needs, at round times. */
function timeLabels(x) {
  const [[from, to], [left, right]] = [x.domain(), x.range()];
  const all = x.ticks(Math.max(2, (right - left) / 50));
  const isDay = (time) => +d3.timeDay(time) === +time;
  const hours = (to - from) / 3600e3;
  const clock = all.some((time) => time.getSeconds()) ? "%H:%M:%S" : "%H:%M";
  const ticks = hours > 48 ? all.filter(isDay) : all.filter((time) => !time.getMilliseconds());
  const room = clock.length > 5 ? 64 : 50;
  const stride = Math.ceil(room / (d3.min(d3.pairs(ticks), ([a, b]) => x(b) - x(a)) ?? room));
  return ticks
    .filter((time, i) => i % stride === 0 && x(time) < right - room / 2 + 10)
    .map((time) => ({ at: x(time), text: d3.timeFormat(hours > 1 && isDay(time) ? "%b %-d" : clock)(time) }));
}

const fromZero = (top) => (heights) => {
  const y = d3.scaleLinear([0, top || 1], heights).nice(2);
  return { y, ticks: top ? y.domain() : [0] };
};

/**
 * A chart has `lines`, each with a name, points of [time, value] and the words for its legend, and `tick`, which words its
 * scale. A value of null was not read: it leaves a break in the line, never a zero. With `bars`, each point stands alone.
 * `scale` makes the scale from the range of heights, where it does not run from zero. A point may add [low, high] and words for the pointer.
 */
function drawChart({ lines, tick, bars, scale }, x, width, height, isLast) {
  const svg = d3.create("svg").attr("viewBox", [0, 0, width, height + (isLast ? AXIS.below : 0)]);
  svg.attr("role", "img").attr("aria-label", lines.map(({ legend }) => legend).join(", "));
  const top = d3.max(lines, ({ points }) => d3.max(points, ([, value]) => value));
  const { y, ticks } = (scale ?? fromZero(top))([height - 5, 6]);
  const label = (text, at, anchor) =>
    svg.append("text").attr("x", at[0]).attr("y", at[1]).attr("text-anchor", anchor).text(text);
  for (const value of ticks) {
    svg
      .append("path")
      .attr("class", "grid")
      .attr("d", `M${AXIS.left},${y(value)}H${width - AXIS.right}`);
    label(value ? tick(value) : "0", [AXIS.left - 5, y(value) + 3.5], "end");
  }
  for (const { at, text } of timeLabels(x)) {
    svg
      .append("path")
      .attr("class", "grid")
      .attr("d", `M${at},6V${height - (isLast ? 1 : 5)}`);
    if (isLast) label(text, [at, height + 9], "middle").attr("class", "time");
  }
  const curve = d3
    .line(
      ([time]) => x(time),
      ([, value]) => y(value),
    )
    .defined(([, value]) => value != null);
  for (const { name, points } of lines) {
    const path = bars
      ? points
          .map(([time, value]) =>
            curve([
              [time, 0],
              [time, value],
            ]),
          )
          .join("")
      : curve(points);
    const band = d3
      .area(
        ([time]) => x(time),
        ([, , [low]]) => y(low),
        ([, , [, high]]) => y(high),
      )
      .defined(([, , spread]) => spread);
    if (scale) svg.append("path").attr("class", `band ${name}`).attr("d", band(points));
    svg.append("path").attr("class", `line ${name}`).attr("d", path);
  }
  const told = lines.flatMap(({ points }) => points.filter(([, , , words]) => words));
  for (const [strip, near] of d3.group(told, ([time]) => Math.round(x(time) / 8))) {
    const area = svg.append("rect").attr("class", "hover");
    area.attr("x", 8 * strip - 4).attr("width", 8);
    area.attr("height", height).append("title").text([...new Set(near.map(([, , , words]) => words))].slice(-8).join("\n"));
  }
  const legends = lines.map(({ name, legend }) =>
    h(`span.${name}`, { title: legend }, `${name === "received" ? "╍" : "━"} ${legend}`),
  );
  return [h(scale ? "p.legend.tall" : "p.legend", {}, legends), svg.node()];
}

function plot(charts, span, width, height) {
  const x = d3.scaleTime(span, [AXIS.left, width - AXIS.right]).clamp(true);
  // A quantity's legend is a grid, with this width in the style.
  const rows = charts[0].scale ? Math.ceil(charts[0].lines.length / Math.max(1, Math.floor(width / 280))) : 1;
  const each = Math.max(28, (height - AXIS.below) / charts.length - rows * LEGEND_HEIGHT);
  return charts.map((chart, i) => drawChart(chart, x, width, each, i === charts.length - 1));
}
