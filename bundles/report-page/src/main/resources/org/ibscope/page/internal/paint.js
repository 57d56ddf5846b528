// Draws one frame on a canvas, which unlike SVG stays quick with thousands of cables. Colours come from the style.

/** Returns the bundles that stand out enough to be pointed at. */
function paint(canvas, { graph, layout, screen, worst, chosen, matches, job, tints }, [width, height], density) {
  [canvas.width, canvas.height] = [width * density, height * density];
  const pen = canvas.getContext("2d");
  pen.scale(density, density);
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  const style = getComputedStyle(canvas);
  const names = ["paper", "band", "ink", "faint", "cable", "switch", "edge", "accent", "error", "warning", "job"];
  const colour = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--ib-${name}`)]));
  const font = style.fontFamily;
  const DOTS = [2, 4];

  function line(points, stroke, thickness, dashes) {
    pen.strokeStyle = stroke;
    pen.lineWidth = thickness;
    if (dashes) pen.setLineDash(dashes);
    pen.beginPath();
    points.forEach(([x, y]) => pen.lineTo(x, y));
    pen.stroke();
    if (dashes) pen.setLineDash([]);
  }

  /** Takes a text, or its forms from the longest to the shortest. */
  function text(forms, x, y, fill, { room = Infinity, align = "center", face = "11px" } = {}) {
    Object.assign(pen, { font: `${face} ${font}`, textAlign: align, fillStyle: fill });
    const shown = [forms].flat().find((form) => pen.measureText(form).width <= room);
    if (shown) pen.fillText(shown, x, y);
  }

  function rectangle({ x, y, w, h }, grow, fill, stroke, thickness = 1) {
    pen.beginPath();
    pen.roundRect(x - w / 2 - grow, y - h / 2 - grow, w + 2 * grow, h + 2 * grow, Math.min(4, w / 4));
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: thickness });
    if (fill) pen.fill();
    if (stroke) pen.stroke();
  }

  function sign(severity, [x, y], r) {
    pen.beginPath();
    if (severity === "error") pen.arc(x, y, r, 0, 2 * Math.PI);
    else
      [
        [0, -1.25],
        [1.2, 0.9],
        [-1.2, 0.9],
      ].forEach(([dx, dy]) => pen.lineTo(x + dx * r, y + dy * r));
    pen.closePath();
    Object.assign(pen, { fillStyle: colour[severity], strokeStyle: colour.paper, lineWidth: 2 });
    pen.stroke();
    pen.fill();
    if (r >= 6) text(SIGNS[severity], x, y + 1, colour.paper, { face: "bold 11px" });
  }

  function drawNode(node) {
    const box = screen.box(node);
    if (!screen.inView(box.x, 160)) return;
    const ink = node.unseen ? colour[worst.get(node) ?? "faint"] : colour.ink;
    const named = box.flat || box.upright;
    const tint = tints.get(node)?.colour;
    const plain = tint ?? (tints.size || (job.size && !node.isSwitch) ? colour.cable : colour.edge);
    if (box.w < 5) {
      pen.fillStyle = node.unseen ? colour[worst.get(node) ?? "cable"] : plain;
      pen.fillRect(box.x - box.w / 2, box.y - box.h / 2, box.w, box.h);
    } else if (node.unseen) {
      pen.setLineDash(node.isSwitch ? [4, 3] : []);
      rectangle(box, 0, colour.paper, ink, worst.has(node) ? 1.75 : 1);
      pen.setLineDash([]);
    } else {
      rectangle(box, 0, named ? colour.switch : plain, named && colour[worst.get(node) ?? "edge"]);
      // Pale enough to read the name on.
      if (named && tint) rectangle(box, 0, d3.color(tint).copy({ opacity: 0.5 }).formatRgb(), tint, 2);
    }
    const [hostInk, face] = job.has(node) ? [colour.job, "600 11px"] : [ink, "11px"];
    if (box.room >= NAME_ROOM)
      text(node.forms(), box.x + 8, box.y + 0.5, hostInk, { room: box.room, align: "left", face });
    if (box.flat) text(node.forms(), box.x, box.y + 0.5, ink, { room: box.w - 8, face: "600 12px" });
    if (box.flat && node.unseen) caption([UNSEEN[node.unseen]], box.x, box.y + box.h / 2 + 9, ink, box.w);
    if (box.upright) {
      pen.save();
      pen.translate(box.x, box.y);
      pen.rotate(-Math.PI / 2);
      text(node.forms(), 0, 0.5, ink, { room: box.h - 6, face: "10px" });
      pen.restore();
    }
  }

  /** Small words that interrupt the lines behind them. */
  function caption(forms, x, y, fill, room) {
    pen.font = `11px ${font}`;
    const shown = forms.find((form) => pen.measureText(form).width <= room);
    if (!shown) return;
    rectangle({ x, y, w: pen.measureText(shown).width + 6, h: 13 }, 0, colour.paper);
    text(shown, x, y + 0.5, fill);
  }

  pen.fillStyle = colour.band;
  for (const pod of layout.pods) {
    const [left, right] = [screen.across(pod.left) - 1, screen.across(pod.right) + 1];
    pen.fillRect(left, pod.y, right - left, height);
  }

  // A cable that only passes through the view would be clutter.
  const shown = graph.bundles.filter(({ a, b }) => !b.within && [a, b].some((n) => screen.inView(screen.box(n).x)));
  const [stacked, between] = [true, false].map((is) => shown.filter(({ a, b }) => (b.stack?.owner === a) === is));
  const layers = [...d3.group(between, ({ a, b }) => a.y + b.y).values()];
  const sparse = layers.filter((layer) => layer.length <= 400);
  for (const layer of layers) {
    // The more cables between two tiers, the fainter each; those that leave the view give way to those within it.
    const alpha = Math.min(0.8, 6 / Math.sqrt(layer.length)) * (chosen.bundles.size ? 0.55 : 1);
    for (const bundle of layer.filter((one) => !tints.has(one))) {
      const points = screen.route(bundle);
      const thick = layer.length <= 100 ? Math.min(4, 0.8 + bundle.cables.length * 0.35) : 1 / density;
      pen.globalAlpha = sparse.includes(layer) || points.every(([x]) => screen.inView(x)) ? alpha : alpha / 3;
      line(points, colour.cable, thick, bundle.unseen && DOTS);
    }
  }
  pen.globalAlpha = 1;
  for (const bundle of stacked) {
    if (screen.box(bundle.b).room > 0) line(screen.route(bundle), colour.cable, 1, bundle.unseen && DOTS);
  }
  // The worst come last and strongest, so that a crowd of sound cables cannot hide them.
  const tinted = d3.sort(
    shown.filter((bundle) => tints.has(bundle)),
    (bundle) => tints.get(bundle).weight,
  );
  const faintest = Math.min(0.8, 12 / Math.sqrt(tinted.length));
  tinted.forEach((bundle, i) => {
    const { colour: tint, weight } = tints.get(bundle);
    const standsOut = weight > 0.5 && i >= tinted.length - 100;
    pen.globalAlpha = standsOut ? 1 : faintest;
    line(screen.route(bundle), tint, standsOut || tinted.length <= 400 ? 2 : 1 / density);
  });
  pen.globalAlpha = 1;
  for (const bundle of chosen.bundles) line(screen.route(bundle), colour.accent, chosen.bundles.size > 4 ? 1.5 : 6);
  const faulty = d3.sort(
    shown.filter((bundle) => worst.has(bundle)),
    (bundle) => RANK[worst.get(bundle)],
  );
  for (const bundle of faulty.filter((one) => !tints.has(one))) {
    const severity = worst.get(bundle);
    line(screen.route(bundle), colour.paper, 3);
    line(screen.route(bundle), colour[severity], 2.25, severity === "warning" && [7, 4]);
  }
  for (const bundle of layers.filter((layer) => layer.length <= 40).flat()) {
    if (bundle.cables.length === 1 || worst.has(bundle)) continue;
    const [x, y] = screen.anchor(bundle);
    rectangle({ x, y, w: 20, h: 13 }, 0, colour.paper);
    text(`×${bundle.cables.length}`, x, y + 0.5, colour.faint, { face: "10px" });
  }

  const outOfUse = graph.outOfUse.filter(({ a, b }) => [a, b].some((node) => screen.inView(screen.box(node).x)));
  const outColour = ({ why }) => (why === "isolated" ? colour.accent : colour.ink);
  for (const bundle of outOfUse) line(screen.route(bundle), outColour(bundle), 2.25, [2, 3]);

  graph.nodes.filter((node) => !node.within).forEach(drawNode);
  for (const { owner, x, slot } of layout.stacks.filter((stack) => stack.isGuest)) {
    const room = screen.across(x + slot) - screen.across(x) - 8;
    const forms = owner.forms().map((form) => `on ${form}`);
    caption(forms, screen.across(x), layout.leafY, colour.faint, room);
  }
  for (const node of job) rectangle(screen.box(node), 1.5, !tints.has(node) && colour.job, colour.job);
  for (const node of matches) rectangle(screen.box(node), 2, null, colour.accent, 1.5);
  for (const node of chosen.nodes) rectangle(screen.box(node), 2.5, null, colour.accent, 2.5);
  for (const bundle of outOfUse.length <= 40 ? outOfUse : []) {
    const [x, y] = screen.anchor(bundle);
    const words = bundle.cables.length > 1 ? `${bundle.cables.length} ${bundle.why}` : bundle.why;
    // Beside a host, it leaves the name and the sign free.
    if (bundle.b.stack?.owner === bundle.a) caption([words], x - 10 - 3 * words.length, y, outColour(bundle), Infinity);
    else caption([words], x, y - (bundle.why === "isolated" ? 29 : 15), outColour(bundle), Infinity);
  }
  const radius = faulty.length > 100 ? 4 : 7;
  for (const bundle of faulty) sign(worst.get(bundle), screen.anchor(bundle), radius);
  for (const node of graph.nodes.filter((node) => worst.has(node))) {
    const box = screen.box(node);
    if (node.stack) sign(worst.get(node), [box.x, box.y], box.room > 0 || worst.size < 100 ? 6 : 3);
    else sign(worst.get(node), [box.x + (box.flat ? box.w / 2 - 2 : 0), box.y - box.h / 2 - 2], 7);
  }

  pen.fillStyle = colour.paper;
  pen.fillRect(0, 0, GUTTER - 6, height);
  const hosts = { name: "Hosts", y: layout.hostTop + 16, nodes: layout.stacks.flatMap((stack) => stack.hosts) };
  for (const { name, y, nodes } of [...layout.tiers, hosts].filter((tier) => tier.nodes.length)) {
    text(name, 10, y - 7, colour.ink, { align: "left", face: "600 11px" });
    text(nodes.filter((node) => !node.unseen).length.toLocaleString("en"), 10, y + 8, colour.faint, { align: "left" });
  }
  return [...outOfUse, ...chosen.bundles, ...faulty, ...sparse.flat()];
}
