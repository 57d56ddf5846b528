// The map: zooming, pointing and keys. It tells onPick of a {node} or a {bundle}, or {} for the background.

function createMap(onPick) {
  const canvas = h("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "Map of the fabric. Arrows move from node to node, plus and minus zoom, and 0 shows all.",
  });
  const pins = h("div.ib-pins", {});
  const tip = h("div.ib-tip", { hidden: "" });
  const element = h("div.ib-map", {}, canvas, pins, tip);
  const surface = d3.select(canvas);
  const scene = { worst: new Map(), chosen: { nodes: new Set(), bundles: new Set(), pins: [] }, matches: [] };
  let pointable = [];
  let frame = 0;

  const zoom = d3.zoom().clickDistance(4).on("zoom", redraw);
  surface.call(zoom).on("dblclick.zoom", null);
  const smoothly = () => surface.transition().duration(matchMedia("(prefers-reduced-motion)").matches ? 0 : 300);
  const fit = () => smoothly().call(zoom.transform, d3.zoomIdentity);
  const scaleFor = (columnWidth) => Math.max(1, (scene.layout.units * columnWidth) / canvas.clientWidth);

  function arrange() {
    if (!scene.graph || !canvas.clientWidth) return;
    scene.layout = layOut(scene.graph, canvas.clientHeight);
    zoom.scaleExtent([1, scaleFor(420)]).translateExtent([
      [0, 0],
      [canvas.clientWidth, canvas.clientHeight],
    ]);
    surface.call(zoom.scaleBy, 1);
  }

  /** About the selection if that is in view, and otherwise about the middle. */
  function zoomBy(factor) {
    const places = scene.screen ? [...scene.chosen.nodes].map((node) => scene.screen.box(node).x) : [];
    const x = d3.mean(places.filter((x) => scene.screen.inView(x, 0))) ?? canvas.clientWidth / 2;
    smoothly().call(zoom.scaleBy, factor, [x, 0]);
  }

  function redraw() {
    tip.hidden = true;
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      if (!scene.layout) return;
      scene.screen = project(scene.layout, d3.zoomTransform(canvas), canvas.clientWidth);
      pointable = paint(canvas, scene);
      fill(pins, d3.sort(scene.chosen.pins, ({ node }) => node.y).map(pin));
    });
  }

  /** Names a chosen end at any zoom. A host is named beside it; of two switches, one above and one below. */
  function pin({ node, port }, index) {
    const box = scene.screen.box(node);
    if (!scene.screen.inView(box.x, 4)) return null;
    const label = h("span", {}, port ? `${node.label} port ${port}` : node.label);
    const side = box.x > canvas.clientWidth - 130 ? "-100%" : box.x < 130 ? "0" : "-50%";
    const gap = box.h / 2 + 8;
    const offset = node.stack
      ? `${box.x > canvas.clientWidth - 170 ? "calc(-100% - 18px)" : "9px"}, -50%`
      : `${side}, ${index ? `${gap}px` : `calc(-100% - ${Math.min(gap, box.y - 23)}px)`}`;
    label.style.transform = `translate(${offset})`;
    return place(h("div.ib-pin", {}, label), box.x, box.y);
  }

  function place(child, x, y) {
    Object.assign(child.style, { left: `${x}px`, top: `${y}px` });
    return child;
  }

  /** Zooms as far as names need, but no farther than keeps all the nodes in view. */
  function reveal(nodes) {
    if (!scene.layout || !nodes.length) return;
    const width = canvas.clientWidth;
    const [left, right] = d3
      .extent(nodes, (node) => node.x + (node.stack ? node.slot / 2 : 0))
      .map((x) => GUTTER + x * (width - GUTTER - 16));
    const k = Math.max(1, Math.min(scaleFor(150), (width * 0.7) / (right - left)));
    const x = Math.max(width * (1 - k), Math.min(0, (width + GUTTER) / 2 - (k * (left + right)) / 2));
    smoothly().call(zoom.transform, d3.zoomIdentity.translate(x, 0).scale(k));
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
    onPick({ node });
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
    fill(tip, node ? node.name : `${bundle.a.label} ↔ ${bundle.b.label}: ${count(bundle.cables.length, "cable")}`);
    const [x, y] = d3.pointer(event);
    place(tip, Math.max(0, Math.min(x + 12, canvas.clientWidth - tip.offsetWidth - 4)), Math.max(0, y - 30));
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
  new ResizeObserver(arrange).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);

  return {
    element,
    zoomBy,
    fit,
    reveal,
    /** Takes any of graph, worst, chosen and matches, and keeps the zoom. */
    update(changes) {
      Object.assign(scene, changes);
      if (changes.graph) arrange();
      redraw();
    },
  };
}
