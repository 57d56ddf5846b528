// Values as people write them, by the rules of Java's Units.

const symbols = (object) => new Map(Object.entries(object));
const SCALED_UNITS = symbols({
  bytes: "B",
  bytes_per_second: "B/s",
  bits: "b",
  bits_per_second: "b/s",
  ticks_per_second: "ticks/s",
});
const UNITS = symbols({
  celsius: "°C",
  dbm: "dBm",
  db: "dB",
  volts: "V",
  amperes: "A",
  milliamps: "mA",
  watts: "W",
  seconds: "s",
  meters: "m",
  percent: "%",
});
const [THREE_DIGITS, WHOLE] = [{ maximumSignificantDigits: 3 }, { maximumFractionDigits: 0 }].map(
  (digits) => new Intl.NumberFormat("en", digits),
);

const symbolOf = (unit) => SCALED_UNITS.get(unit) ?? UNITS.get(unit) ?? unit.replaceAll("_", " ");

/** "956 TB", "45.5 °C", "4e-11". `unit` is as a quantity has it. */
function amount(value, unit) {
  if (SCALED_UNITS.has(unit)) {
    let [rest, power] = [Math.abs(value), 0];
    for (; rest >= 999.5 && power < 6; power++) rest /= 1000;
    const digits = rest.toFixed(rest >= 99.95 || (!power && Number.isInteger(rest)) ? 0 : rest >= 9.995 ? 1 : 2);
    return `${value < 0 ? "-" : ""}${digits} ${" kMGTPE"[power].trim()}${symbolOf(unit)}`;
  }
  const number = (["celsius", "dbm", "db"].includes(unit) ? Math.round(value * 10) / 10 : value) || 0;
  const size = Math.abs(number);
  const digits =
    size && (size < 0.01 || size >= 1e12)
      ? number.toExponential(1).replace(".0e", "e").replace("+", "")
      : (size >= 100 ? WHOLE : THREE_DIGITS).format(number);
  return `${digits} ${symbolOf(unit)}`.trim();
}

/** Adds to a quantity's description what follows from its id and unit. */
function described({ id, title, kind, unit, help, labels, tolerance }) {
  const name = (title ?? id.replaceAll("_", " "))
    .replace(/\b(ber|fec|ok|phy|psid|rx|sm|tx)\b/g, (word) => word.toUpperCase())
    .replace(/\bpcie\b/, "PCIe");
  const isFlag = kind === "gauge" && !unit && id.endsWith("_ok");
  return {
    id,
    name,
    kind,
    unit,
    help,
    labels,
    tolerance,
    isFlag,
    isBer: kind === "gauge" && /(^|_)ber(_|$)/.test(id),
    lowIsWorse: isFlag || ["dbm", "db", "rpm", "lanes"].includes(unit),
    text: (value) => (kind === "text" ? value : (isFlag && ["no", "yes"][value]) || amount(Number(value), unit)),
  };
}

/** "41 to 45 °C", or one value if both read the same. */
function rangeText(quantity, low, high) {
  const [from, to] = [low, high].map(quantity.text);
  const unit = ` ${symbolOf(quantity.unit)}`;
  return from === to ? to : `${from.endsWith(unit) && to.endsWith(unit) ? from.slice(0, -unit.length) : from} to ${to}`;
}
