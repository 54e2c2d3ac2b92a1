// What the app says about a save.
export const words = document.body.dataset;
const toast = document.getElementById("toast");
let fading;

/** A message's `backticks` become code. */
export function withCode(text) {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? Object.assign(document.createElement("code"), { textContent: part }) : part));
}

/** With a `look`, slow or refused, it stays until the next. */
export function tell(text, look = "") {
  clearTimeout(fading);
  Object.assign(toast, { className: look, hidden: false }).replaceChildren(...withCode(text));
  if (!look) fading = setTimeout(() => (toast.hidden = true), Math.max(2500, 70 * text.length));
}

toast.addEventListener("click", () => (toast.hidden = true));
