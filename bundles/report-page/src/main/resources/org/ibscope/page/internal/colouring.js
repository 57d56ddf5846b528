// Colours the map by a quantity. A tint is { colour, weight, text() }, and its weight goes from 0 to 1, the worst.

/** `onChange` gets the tints of nodes and bundles. `onPick` gets a node and a port. */
function createColouring({ onChange, onPick }) {
  const chooser = h("select.ib-tool", { "aria-label": "Colour the map", oninput: apply });
  const legend = h("span.ib-scale", {});
  let graph, columns;

  function swatch(tag, background) {
    const element = h(tag, {});
    element.style.background = background;
    return element;
  }

  function byNumber(quantity) {
    const [low, high] = d3.extent(quantity.isFlag ? [0, 1] : quantity.values, Number);
    const least = d3.min(quantity.values, (value) => (value > 0 ? Number(value) : undefined));
    // Rates and counts differ by powers of ten.
    const scale =
      quantity.isBer || quantity.kind === "counter"
        ? d3.scaleLog([least / (low > 0 ? 1 : 10), high], [0, 1]).clamp(true)
        : d3.scaleLinear([low, high], [0, 1]);
    const weight = (value) => (low === high ? 0 : quantity.lowIsWorse ? 1 - scale(value) : scale(value));
    const colours = d3.quantize((t) => d3.interpolateTurbo(0.12 + 0.8 * t), 33);
    const colour = (value) => colours[Math.round(32 * weight(value))];
    const ramp = low === high ? [colours[0], colours[0]] : quantity.lowIsWorse ? colours.toReversed() : colours;
    const bar = swatch("i.ib-ramp", `linear-gradient(to right, ${ramp})`);
    return {
      weight,
      colour,
      key: h(
        "span.ib-key",
        {},
        low !== high && quantity.text(low),
        bar,
        quantity.text(high),
        low === high && " everywhere",
      ),
      extreme: low !== high && (quantity.lowIsWorse ? "Lowest" : "Highest"),
    };
  }

  /** The rarer a text, the more it stands out. */
  function byText(quantity) {
    const tally = d3.rollup(
      quantity.values,
      (same) => same.length,
      (value) => value,
    );
    const named = d3.sort(tally.keys(), (value) => -tally.get(value)).slice(0, 8);
    const place = (value) => (named.includes(value) ? named.indexOf(value) : named.length);
    const colour = (value) => d3.schemeTableau10[place(value)];
    const entry = (text, i) => h("span.ib-key", {}, swatch("i", d3.schemeTableau10[i]), text);
    const rest = tally.size - named.length;
    return {
      weight: (value) => place(value) && 0.5 + place(value) / 16,
      colour,
      key: [...named, ...(rest ? [count(rest, "other")] : [])].map(entry),
    };
  }

  function apply() {
    const quantity = columns.quantities.find(({ id }) => id === chooser.value);
    const tints = new Map();
    legend.replaceChildren();
    if (quantity) {
      const scale = quantity.kind === "text" ? byText(quantity) : byNumber(quantity);
      let worst;
      quantity.each((guid, port, value) => {
        const node = graph.byGuid.get(guid);
        if (!node) return;
        const cable = node.cables.get(port);
        const tint = {
          node,
          port,
          weight: scale.weight(value),
          colour: scale.colour(value),
          text: () => quantity.text(value),
        };
        // A host's line is short and shares its way with others, so the host bears the colour too.
        const bearers = cable
          ? [cable.bundle, ...[cable.a, cable.b].filter((end) => !end.isSwitch)]
          : port
            ? []
            : [node];
        for (const thing of bearers) if (!(tints.get(thing)?.weight >= tint.weight)) tints.set(thing, tint);
        if (!(worst?.weight >= tint.weight)) worst = tint;
      });
      const extreme =
        scale.extreme &&
        worst &&
        link(`${scale.extreme}: ${portName(worst.node, worst.port)}`, () => onPick(worst.node, worst.port));
      legend.append(...[h("b", {}, quantity.name), scale.key, extreme].flat().filter(Boolean));
    }
    onChange(tints);
  }

  return {
    chooser,
    legend,
    isOn: () => Boolean(chooser.value),
    update(newGraph, newColumns) {
      [graph, columns] = [newGraph, newColumns];
      const option = (value, text) => h("option", { value, "data-key": value }, text);
      fill(
        chooser,
        option("", "Colour by findings"),
        columns.quantities.map(({ id, name }) => option(id, name)),
      );
      chooser.hidden = !columns.quantities.length;
      apply();
    },
  };
}
