// Long lists show their beginning and offer the rest: a real fabric can have thousands of items alike.

/** `render` is called when the user has asked for more. */
function createPager(render) {
  const STEP = 100;
  const limits = new Map();
  return {
    /** The items to show, and the links for more. `key` names the list. */
    page(key, items, first) {
      const limit = Math.max(first, limits.get(key) ?? 0);
      const left = items.length - limit;
      const upTo = (end) => () => {
        limits.set(key, end);
        render();
      };
      const more = h(
        "p.ib-more",
        {},
        left > STEP && link(`Show ${STEP} more`, upTo(limit + STEP), "more"),
        link(`Show all ${items.length.toLocaleString("en")}`, upTo(Infinity), "all"),
      );
      return [items.slice(0, limit), left > 0 && more];
    },
    reset: () => limits.clear(),
  };
}
