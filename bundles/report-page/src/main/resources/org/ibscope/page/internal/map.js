// The map: zooming, pointing and keys. It tells onPick of a {node} or a {bundle}, or {} for the background.
// A node that an arrow key leads to comes with isStep.

function createMap(onPick) {
  const WIDEST = 420;
  const SHEET = [1000, 620];
  const canvas = h("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "Map of the fabric. Arrows move from node to node, plus and minus zoom, and 0 shows all.",
  });
  const pins = h("div.ib-pins", {});
  const tip = h("div.ib-tip", { hidden: "" });
  const paper = h("canvas.ib-paper", { "aria-hidden": true });
  const element = h("div.ib-map", {}, canvas, pins, tip, paper);
  const surface = d3.select(canvas);
  const scene = {
    worst: new Map(),
    chosen: { nodes: new Set(), bundles: new Set(), pins: [] },
    matches: [],
    job: new Set(),
    tints: new Map(),
  };
  let pointable = [];
  let frame = 0;
  // The nodes that the map is moving to.
  let destination = [];
  // The size for which the layout was made. During a resize, the canvas already has another.
  let [width, height] = [0, 0];

  const zoom = d3.zoom().clickDistance(4).on("zoom", redraw);
  surface.call(zoom).on("dblclick.zoom", null);
  const smoothly = () => surface.transition().duration(matchMedia("(prefers-reduced-motion)").matches ? 0 : 300);
  const fit = () => smoothly().call(zoom.transform, d3.zoomIdentity);
  const scaleFor = (columnWidth) => Math.max(1, (scene.layout.units * columnWidth) / width);

  const screenNow = () => project(scene.layout, d3.zoomTransform(canvas), width);

  /** What is in view, in a form that holds for another size or fabric: a node, where it is, and how wide a column is. */
  function place() {
    const { k } = d3.zoomTransform(canvas);
    if (!scene.layout || k === 1) return {};
    const screen = screenNow();
    const chosen = [...scene.chosen.nodes].find((node) => screen.inView(screen.box(node).x, 0));
    const node = chosen ?? d3.least(scene.graph.nodes, (any) => Math.abs(screen.box(any).x - width / 2));
    return { guid: node?.guid, share: node && screen.box(node).x / width, column: (k * width) / scene.layout.units };
  }

  function returnTo({ guid, share, column }) {
    if (!scene.layout) return;
    const node = scene.graph.byGuid.get(guid);
    const k = column ? scaleFor(Math.min(column, WIDEST)) : 1;
    const unmoved = project(scene.layout, d3.zoomIdentity.scale(k), width);
    const x = node ? share * width - unmoved.box(node).x : d3.zoomTransform(canvas).x;
    surface
      .interrupt()
      .call(zoom.transform, d3.zoomIdentity.translate(Math.max(width * (1 - k), Math.min(0, x)), 0).scale(k));
  }

  function arrange(graph = scene.graph) {
    const isSame = graph === scene.graph && canvas.clientWidth === width && canvas.clientHeight === height;
    if (isSame && scene.layout) return;
    const [before, underWay] = [place(), destination];
    scene.graph = graph;
    // While it is printed the canvas has no size.
    if (canvas.clientWidth) [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (!graph || !width) return;
    scene.layout = layOut(graph, height);
    zoom.scaleExtent([1, scaleFor(WIDEST)]).translateExtent([
      [0, 0],
      [width, height],
    ]);
    returnTo(before);
    reveal(underWay.flatMap(({ guid }) => graph.byGuid.get(guid) ?? []));
  }

  /** The whole fabric, in the shape of a sheet and in light colours. */
  function drawForPaper() {
    if (!scene.layout) return;
    const layout = layOut(scene.graph, SHEET[1]);
    paint(paper, { ...scene, layout, screen: project(layout, d3.zoomIdentity, SHEET[0]), matches: [] }, SHEET, 2);
    // A layout leaves its places in the nodes.
    scene.layout = layOut(scene.graph, height);
  }

  /** About the selection if that is in view, and otherwise about the middle. */
  function zoomBy(factor) {
    const places = scene.screen ? [...scene.chosen.nodes].map((node) => scene.screen.box(node).x) : [];
    const x = d3.mean(places.filter((x) => scene.screen.inView(x, 0))) ?? width / 2;
    smoothly().call(zoom.scaleBy, factor, [x, 0]);
  }

  function redraw() {
    tip.hidden = true;
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      if (!scene.layout) return;
      scene.screen = screenNow();
      pointable = paint(canvas, scene, [width, height], devicePixelRatio);
      pins.replaceChildren(
        ...d3
          .sort(scene.chosen.pins, ({ node }) => node.y)
          .map(pin)
          .filter(Boolean),
      );
    });
  }

  /** Names a chosen end at any zoom. A host is named beside it; of two switches, one above and one below. */
  function pin({ node, port }, index) {
    const box = scene.screen.box(node);
    if (!scene.screen.inView(box.x, 4)) return null;
    const label = h("span", {}, port > 0 ? `${node.label} port ${port}` : node.label);
    const side = box.x > width - 130 ? "-100%" : box.x < 130 ? "0" : "-50%";
    const gap = box.h / 2 + 8;
    const offset = node.stack
      ? `${box.x > width - 170 ? "calc(-100% - 18px)" : "9px"}, -50%`
      : `${side}, ${index ? `${gap}px` : `calc(-100% - ${Math.min(gap, box.y - 23)}px)`}`;
    label.style.transform = `translate(${offset})`;
    return put(h("div.ib-pin", {}, label), box.x, box.y);
  }

  function put(child, x, y) {
    Object.assign(child.style, { left: `${x}px`, top: `${y}px` });
    return child;
  }

  /** Zooms as far as names need, but no farther than keeps all the nodes in view. */
  function reveal(nodes) {
    if (!scene.layout || !nodes.length) return;
    const [left, right] = d3
      .extent(nodes, (node) => node.x + (node.stack ? node.slot / 2 : 0))
      .map((x) => GUTTER + x * (width - GUTTER - 16));
    const letters = d3.max(nodes, (node) => node.label.length);
    const k = Math.max(
      1,
      Math.min(scaleFor(Math.min(260, Math.max(150, 40 + 7 * letters))), (width * 0.7) / (right - left)),
    );
    const x = Math.max(width * (1 - k), Math.min(0, (width + GUTTER) / 2 - (k * (left + right)) / 2));
    surface.interrupt();
    destination = nodes;
    smoothly()
      .call(zoom.transform, d3.zoomIdentity.translate(x, 0).scale(k))
      .on("end interrupt cancel", () => (destination = []));
  }

  /** The next node across in the same row, or the nearest in the next row up or down. */
  function step(dx, dy) {
    const [from] = scene.chosen.nodes;
    const nodes = scene.graph.nodes.filter((node) => !node.within);
    const middle = (node) => node.x + (node.stack ? node.slot / 2 : 0);
    const node = from
      ? d3.least(
          nodes.filter((to) => (dx ? to.y === from.y && (to.x - from.x) * dx > 0 : (to.y - from.y) * dy > 0)),
          (to) => Math.abs(to.y - from.y) + Math.abs(middle(to) - middle(from)),
        )
      : d3.least(nodes, (to) => to.y + to.x);
    if (!node) return;
    onPick({ node, isStep: Boolean(from) });
    reveal([node]);
  }

  const under = (event) => (scene.screen ? hit(scene.graph, scene.screen, pointable, d3.pointer(event)) : {});
  surface.on("click", (event) => onPick(under(event)));
  surface.on("pointerleave", () => (tip.hidden = true));
  surface.on("pointermove", (event) => {
    const { node, bundle } = event.buttons ? {} : under(event);
    tip.hidden = !node && !bundle;
    canvas.style.cursor = tip.hidden ? "" : "pointer";
    if (tip.hidden) return;
    fill(
      tip,
      node
        ? [node.name, UNSEEN[node.unseen]].filter(Boolean).join(": ")
        : `${bundle.a.label} ↔ ${bundle.b.label}: ${count(bundle.cables.length, "cable")} ${bundle.why ?? ""}`.trim(),
      scene.tints.has(node ?? bundle) && `, ${scene.tints.get(node ?? bundle).text()}`,
    );
    const [x, y] = d3.pointer(event);
    put(tip, Math.max(0, Math.min(x + 12, width - tip.offsetWidth - 4)), Math.max(0, y - 30));
  });
  const keys = {
    ArrowLeft: () => step(-1, 0),
    ArrowRight: () => step(1, 0),
    ArrowUp: () => step(0, -1),
    ArrowDown: () => step(0, 1),
    "+": () => zoomBy(2),
    "=": () => zoomBy(2),
    "-": () => zoomBy(0.5),
    0: fit,
  };
  surface.on("keydown", (event) => {
    if (!keys[event.key] || !scene.layout || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  new ResizeObserver(() => canvas.clientWidth && arrange()).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);

  return {
    element,
    zoomBy,
    fit,
    reveal,
    place,
    returnTo,
    drawForPaper,
    /** Takes any of graph, worst, chosen, matches, job and tints, and keeps the place. */
    update({ graph, ...changes }) {
      if (graph) arrange(graph);
      Object.assign(scene, changes);
      redraw();
    },
  };
}
