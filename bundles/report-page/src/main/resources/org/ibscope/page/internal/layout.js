// Where things go. Across, a place is a fraction of the fabric's width, which zooming stretches. Down, it is in
// pixels, so that every tier stays in view at any zoom.

const HOST_ROW = { least: 13, most: 20 };

/** Gives each node x, y and slot (the width that is its own). A host also gets the stack in which it is listed. */
function layOut(graph, height) {
  const switches = graph.nodes.filter((node) => node.isSwitch).sort(byName);
  const top = d3.max(switches, (node) => node.tier) ?? 0;
  const { stacks, builtIn } = stackHosts(graph);
  const most = d3.max(stacks.values(), (stack) => stack.hosts.length) ?? 0;
  const fitting = Math.max(1, Math.floor((height * (top > 1 ? 0.42 : 0.5)) / HOST_ROW.least));
  // The longest list is split evenly, and the rows that this saves go to the cables.
  const rows = most ? Math.ceil(most / Math.ceil(most / fitting)) : 1;
  const isLow = height < 420;
  const row = Math.min(HOST_ROW.most, Math.max(HOST_ROW.least, (height * (isLow ? 0.3 : 0.4)) / rows));
  const hostTop = Math.min(height - (isLow ? 6 : 14) - rows * row, 200 * (top + 1) + 100);
  const leafY = hostTop - (isLow ? 42 : 58);
  const tierY = (tier) => (top ? leafY - (tier * (leafY - (isLow ? 36 : 50))) / top : leafY);
  const columns = (stack) => Math.max(1, Math.ceil((stack?.hosts.length ?? 0) / rows));
  const pods = [];

  // A block knows how wide it is, and can be put anywhere.
  const column = (leaf, stack) => ({
    width: columns(stack),
    put(left, width) {
      if (leaf) Object.assign(leaf, { x: left + width / 2, y: leafY, slot: width });
      if (!stack) return;
      Object.assign(stack, { x: left + width / 2, slot: width, isGuest: Boolean(stack.owner) && !leaf });
      const slot = width / columns(stack);
      const depth = Math.ceil(stack.hosts.length / columns(stack));
      stack.hosts.forEach((host, i) => {
        const x = left + slot * Math.floor(i / depth);
        Object.assign(host, { x, y: hostTop + row * ((i % depth) + 0.5), slot, stack });
      });
    },
  });
  const beside = (blocks, gap) => ({
    width: d3.sum(blocks, (block) => block.width + gap) - gap,
    put(left, width) {
      const unit = width / this.width;
      for (const block of blocks) {
        block.put(left, block.width * unit);
        left += (block.width + gap) * unit;
      }
    },
  });
  // Take away a group's top tier, and the parts that stay connected are what it is drawn over.
  const group = (members, tier) => {
    if (tier === 0)
      return beside(
        members.map((leaf) => column(leaf, stacks.get(leaf))),
        0,
      );
    const heads = members.filter((node) => node.tier === tier).sort(byName);
    const parts = connected(members.filter((node) => node.tier < tier)).map((part) => group(part, tier - 1));
    const guests = heads.filter((head) => stacks.has(head)).map((head) => column(null, stacks.get(head)));
    const below = beside([...parts, ...guests], tier > 1 ? 1 : 0);
    return {
      width: Math.max(below.width, heads.length / 2),
      put(left, width) {
        below.put(left, width);
        const slot = width / heads.length;
        heads.forEach((head, i) => Object.assign(head, { x: left + slot * (i + 0.5), y: tierY(tier), slot }));
        if (tier === 1 && top > 1 && heads.length) pods.push({ left, right: left + width, y: tierY(1) });
      },
    };
  };
  const islands = connected(switches).map((island) => group(island, top));
  for (const stack of stacks.values()) if (!stack.owner) islands.push(column(null, stack));
  const whole = beside(islands, 0.5);
  whole.put(0, 1);
  for (const [node, owner] of builtIn) Object.assign(node, { x: owner.x, y: owner.y, slot: owner.slot, within: owner });

  const tiers = d3
    .groups(switches, (node) => node.tier)
    .map(([tier, nodes]) => ({
      name: top === 0 ? "Switches" : (["Leaves", "Spines", "Core"][tier] ?? `Tier ${tier + 1}`),
      y: tierY(tier),
      nodes,
    }));
  for (const peers of [...tiers.map((tier) => tier.nodes), ...[...stacks.values()].map((stack) => stack.hosts)])
    prepareNames(peers);
  const pitch = top ? tierY(0) - tierY(1) : leafY;
  return { tiers, pitch, leafY, pods, stacks: [...stacks.values()], hostTop, row, units: Math.max(1, whole.width) };
}

/**
 * Lists each host under the switch of its first cable. An adapter within a switch is drawn as that switch. Hosts that are
 * cabled only to hosts stand side by side, each in a list of its own.
 */
function stackHosts(graph) {
  const stacks = new Map();
  const builtIn = new Map();
  for (const node of graph.nodes.filter((node) => !node.isSwitch).sort(byName)) {
    const owner = [...node.neighbours].find((other) => other.isSwitch) ?? null;
    const key = owner ?? (node.neighbours.size ? node : null);
    if (owner && node.aggregation) builtIn.set(node, owner);
    else if (stacks.has(key)) stacks.get(key).hosts.push(node);
    else stacks.set(key, { owner, hosts: [node] });
  }
  return { stacks, builtIn };
}

/** The sets that cables hold together, each in the order of a walk along them, so that a ring lies in a row. */
function connected(nodes) {
  const unseen = new Set(nodes);
  const parts = [];
  for (const first of [...nodes].sort((a, b) => a.tier - b.tier || byName(a, b))) {
    const part = [];
    for (const path = [first]; path.length;) {
      const node = path.pop();
      if (!unseen.delete(node)) continue;
      part.push(node);
      path.push(
        ...[...node.neighbours]
          .filter((other) => unseen.has(other))
          .sort(byName)
          .reverse(),
      );
    }
    if (part.length) parts.push(part);
  }
  return parts;
}
