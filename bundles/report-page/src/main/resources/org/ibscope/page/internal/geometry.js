// A layout at one zoom, in pixels: what the painter draws and the pointer hits.

const GUTTER = 70;
/** A host with less room than this beside it has no name on the map. */
const NAME_ROOM = 20;

function project(layout, transform, width) {
  const span = (width - GUTTER - 16) * transform.k;
  const across = (x) => transform.applyX(GUTTER + x * (width - GUTTER - 16));

  /** A switch lies flat if its name has room, stands upright if it has not, and is a plain bar when tiny. */
  function box(node) {
    if (node.within) return box(node.within);
    const room = node.slot * span;
    if (!node.isSwitch) {
      const size = Math.max(1.5, Math.min(8, room * 0.6));
      const indent = room <= 24 ? room / 2 : room < 44 ? room / 2 + 4 : Math.max(14, (room - 170) / 2);
      return { x: across(node.x) + indent, y: node.y, w: size, h: Math.max(size, 5), room: room - indent - 10 };
    }
    const flat = room >= 76;
    const upright = !flat && room >= 14;
    const w = flat ? Math.min(room - 8, 150) : Math.max(1, Math.min(room * 0.84, 22));
    return { x: across(node.x), y: node.y, w, h: Math.min(upright ? 76 : 26, layout.pitch * 0.55), flat, upright };
  }

  /** The corners of the line that stands for a bundle, or for a host's cable to its own switch. */
  function route({ a, b }) {
    const [p, q] = [box(a), box(b)];
    if (b.stack?.owner === a) {
      const trunk = q.room > 0 ? q.x - 9 : q.x;
      const bar = layout.hostTop - 6;
      // The hosts of a spine have a gap between the leaves, and their cable runs through that.
      const drop = b.stack.isGuest ? across(b.stack.x) : p.x;
      return [
        [p.x, p.y + p.h / 2],
        [drop, b.stack.isGuest ? layout.leafY - 13 : p.y + p.h / 2],
        [drop, bar],
        [trunk, bar],
        [trunk, q.y],
        [q.x, q.y],
      ];
    }
    if (p.y !== q.y) {
      const down = Math.sign(q.y - p.y);
      return [
        [p.x, p.y + (down * p.h) / 2],
        [q.x, q.y - (down * q.h) / 2],
      ];
    }
    // Within a tier a cable is an arch, the higher the longer. One that returns to its own switch is a small loop.
    const side = Math.sign(q.x - p.x) || -1;
    const [from, to] = [p.x + (side * p.w) / 6, q.x - (side * q.w) / 6];
    const base = p.y - p.h / 2;
    const rise = Math.min(base - 12, layout.pitch * 0.75, 14 + Math.abs(to - from) * 0.22);
    const angles = d3.range(25).map((i) => (Math.PI * i) / 24);
    return angles.map((angle) => [from + ((to - from) * (1 - Math.cos(angle))) / 2, base - rise * Math.sin(angle)]);
  }

  /** Where a bundle's badge or count goes. Off the middle, since the cables of a tree cross there. */
  function anchor(bundle) {
    const points = route(bundle);
    if (bundle.b.stack?.owner === bundle.a) return points.at(-2);
    if (points.length > 2) return points[12];
    const [low, high] = d3.sort(points, (point) => -point[1]);
    return d3.interpolateArray(low, high)(0.28);
  }

  const inView = (x, margin = 80) => x > GUTTER - margin && x < width + margin;
  return { across, box, route, anchor, inView };
}

/** The node under the pointer, or else the nearest of some bundles. */
function hit(graph, screen, bundles, [x, y]) {
  const gap = (node) => {
    const box = screen.box(node);
    const right = box.x + box.w / 2 + (box.room >= NAME_ROOM ? Math.min(box.room, 120) : 0);
    return Math.hypot(Math.max(box.x - box.w / 2 - x, x - right, 0), Math.max(Math.abs(y - box.y) - box.h / 2, 0));
  };
  const node = d3.least(
    graph.nodes.filter((node) => !node.within && Math.abs(node.y - y) < 50),
    gap,
  );
  if (node && gap(node) < 4) return { node };
  const distance = (bundle) =>
    d3.min(d3.pairs(screen.route(bundle)), ([[x0, y0], [x1, y1]]) => {
      const along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2 || 1);
      const t = Math.max(0, Math.min(1, along));
      return Math.hypot(x0 + t * (x1 - x0) - x, y0 + t * (y1 - y0) - y);
    });
  const bundle = d3.least(bundles, distance);
  return bundle && distance(bundle) < 5 ? { bundle } : {};
}
