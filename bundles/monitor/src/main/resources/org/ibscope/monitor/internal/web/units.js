// Amounts and times in plain words. A prefix alone would read as a unit: half an error a second is not "500 m/s".

const figures = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

function scaled(value, steps) {
  const rounded = Number(value.toPrecision(3));
  const [size, word] = steps.findLast(([least]) => rounded >= least) ?? [1, steps[0][1]];
  return `${figures(rounded / size)} ${word}`.trim();
}

const plainNumber = (value) =>
  scaled(value, [
    [1, ""],
    [1e6, "million"],
    [1e9, "billion"],
  ]);
const byteRate = (value) =>
  scaled(value, [
    [1, "B/s"],
    [1e3, "kB/s"],
    [1e6, "MB/s"],
    [1e9, "GB/s"],
  ]);
const waitRate = (value) => `${plainNumber(value)} ticks/s`;
const errorRate = (value) => `${plainNumber(value)} per second`;

function duration(seconds) {
  if (seconds < 120) return `${Math.floor(seconds)} s`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}
