// Makes a page like a fresh copy while keeping its nodes, and so the focus and the scrolling.

const FIELDS = "input, textarea, select";
const keyOf = (node) => node.nodeName + (node.getAttribute?.("id") ?? "");

/** A node that `isKept` stays as it is. Were the focus to be lost, the nearest container takes it. */
export function patch(old, fresh, isKept) {
  const focused = document.activeElement, containers = [];
  for (let node = focused; old.contains(node); node = node.parentNode) if (node.id) containers.push(node.id);
  morph(old, fresh, isKept);
  if (focused.isConnected && !focused.disabled) return;
  const heir = containers.map((id) => document.getElementById(id)).find((node) => node && !node.disabled);
  if (heir?.tabIndex < 0) heir.tabIndex = -1;
  heir?.focus({ preventScroll: true });
}

function morph(old, fresh, isKept) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (isKept(old)) return;
  const { value, checked } = fresh;
  morphAttributes(old, fresh);
  morphChildren(old, fresh, isKept);
  if (!old.matches(FIELDS)) return;
  if (old.value !== value) old.value = value;
  if (checked !== undefined) old.checked = checked;
}

function morphAttributes(old, fresh) {
  const isThePagesOwn = (name) => name === "open" || name === "tabindex";
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !isThePagesOwn(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

/** A child with an id is looked for further on. Any other must be the next. */
function morphChildren(old, fresh, isKept) {
  let next = old.firstChild;
  const dropUntil = (end) => {
    while (next !== end) {
      const dropped = next;
      next = next.nextSibling;
      dropped.remove();
    }
  };
  for (const child of [...fresh.childNodes]) {
    let same = next;
    while (same && keyOf(same) !== keyOf(child)) same = child.id ? same.nextSibling : null;
    if (same) {
      dropUntil(same);
      morph(same, child, isKept);
      next = same.nextSibling;
    } else old.insertBefore(child, next);
  }
  dropUntil(null);
}
