// Elements and wording. A string given to h() becomes a text node, so nothing from the fabric is ever parsed as HTML.

/** h("button.link", {onclick}, "text", child): a tag with classes, attributes or listeners, and children. */
function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value != null) element.setAttribute(key, value);
  }
  return fill(element, ...children);
}

/** Replaces the children. The keyboard's focus passes to the new element that has the same data-key. */
function fill(element, ...children) {
  const key = element.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (key)
    [...element.querySelectorAll("[data-key]")].find((e) => e.dataset.key === key)?.focus({ preventScroll: true });
  return element;
}

const RANK = { info: 1, warning: 2, error: 3 };
const SIGNS = { error: "×", warning: "!", info: "i", passed: "✓", skipped: "–" };
const KINDS = { switch: "Switch", ca: "Adapter", router: "Router" };

/** Each kind has its own shape and sign as well as its colour. */
const badge = (kind) => h(`span.ib-badge.ib-${kind}`, { role: "img", "aria-label": kind }, SIGNS[kind]);
const count = (n, one, many = one + "s") => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
const portNumber = (node, port) => (node.labels[port - 1] ? `${port} (cage ${node.labels[port - 1]})` : String(port));
const portName = (node, port) => (port ? `${node.name} port ${portNumber(node, port)}` : node.name);
const byName = (
  (collator) => (a, b) =>
    collator.compare(a.name, b.name) || collator.compare(a.guid, b.guid)
)(new Intl.Collator("en", { numeric: true }));
