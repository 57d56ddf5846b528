// Elements. A string given to h() becomes a text node, so nothing from the fabric is ever parsed as HTML.

const HANDLERS = ["onclick", "onkeydown", "onmousedown", "oninput"];

/** h("button.link", {onclick}, "text", child): a tag with classes, attributes or handlers, and children. */
function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(key)) element[key] = value;
    else if (value != null) element.setAttribute(key, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

/**
 * Makes an element's content look like the children given. It changes what is there in place, so that the focus, a
 * selection and a click that has begun all survive. Siblings are paired by their data-key, or else by tag and order.
 */
function fill(element, ...children) {
  const focused = element.contains(document.activeElement);
  patchChildren(element, [...h("div", {}, children).childNodes]);
  if (focused && !element.contains(document.activeElement))
    element.closest("[tabindex]")?.focus({ preventScroll: true });
  return element;
}

function patchChildren(parent, wanted) {
  const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? ""} ${node.classList?.[0] ?? ""}`;
  const spare = d3.group(parent.childNodes, identity);
  const nodes = wanted.map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    if (old) patch(old, fresh);
    return old ?? fresh;
  });
  for (const old of [...spare.values()].flat()) old.remove();
  // A node that is moved loses the focus and the selection, so the others move around one that has them.
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next || (node.parentNode === parent && isInUse(node))) {
      next = node.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
  }
}

function patch(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    // Selected text keeps its old figures until it is released.
    if (old.data !== fresh.data && !isSelected(old)) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const handler of HANDLERS) if (old[handler] !== fresh[handler]) old[handler] = fresh[handler];
  patchChildren(old, [...fresh.childNodes]);
}

/** Whether the user has selected some of a node's text. */
function isSelected(node) {
  const selection = getSelection();
  return selection.rangeCount > 0 && !selection.getRangeAt(0).collapsed && selection.getRangeAt(0).intersectsNode(node);
}

const isInUse = (node) => node.contains(document.activeElement) || isSelected(node);

/** Works like a button, but its text can be selected and copied. */
function pressable(tag, attributes, action, ...children) {
  const handlers = {
    onclick: (event) => isSelected(event.currentTarget) || action(),
    onkeydown(event) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      action();
    },
  };
  return h(tag, { role: "button", tabindex: 0, ...handlers, ...attributes }, children);
}

const link = (text, action, key = text) => pressable("span.ib-link", { "data-key": key }, action, text);

/** A page that came over plain HTTP from another host has no clipboard API, but it has the copy command. */
async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  if (!copied) throw new Error("the browser refused to copy");
}
