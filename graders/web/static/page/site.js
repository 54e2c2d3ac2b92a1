// What the export says of this site, its words, and the browser's storage.

export const $ = (id) => document.getElementById(id);
export const site = JSON.parse($("site").textContent);

export function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), className && { className });
  made.append(...children);
  return made;
}

// Several sites may share an origin, and so a storage.
export const storageKey = (name) => `croupier ${new URL(".", location.href).pathname} ${name}`;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(storageKey(name)));
  } catch {
    return null;
  }
}

/** False if the browser refuses. */
export function keep(name, value) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const settings = { format: 1, ...recall("") };
export let lang = settings.lang ?? site.lang ?? (navigator.language.startsWith("fr") ? "fr" : "en");

export function choose(changes) {
  keep("", Object.assign(settings, changes));
  lang = settings.lang ?? lang;
}

export function say(key, values = {}) {
  return site.words[lang][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function fraction(score, outOf) {
  return [score, outOf].map((n) => n.toLocaleString(lang, { maximumFractionDigits: 2 })).join(" / ");
}

export function translate() {
  document.documentElement.lang = lang;
  for (const node of document.querySelectorAll("[data-text], [data-label], [data-title]")) {
    const { text, label, title } = node.dataset;
    if (text) node.textContent = say(text);
    if (label) node.setAttribute("aria-label", say(label));
    if (title || (label && node.matches("button, summary"))) node.title = say(title ?? label);
  }
}

let hiding;

/** Once the student has gone on typing, going back would lose that. */
export function withdrawUndo() {
  if (!$("undo").hidden) $("toast").hidden = true;
}

/** A passing message. With `undo`, it stays longer and offers to take the change back. */
export function toast(text, undo) {
  const box = $("toast"), hide = () => { box.hidden = true; };
  box.hidden = false;
  box.firstChild.textContent = text;
  $("undo").hidden = !undo;
  $("undo").onclick = () => { hide(); undo(); };
  $("dismiss").onclick = hide;
  clearTimeout(hiding);
  hiding = setTimeout(hide, undo ? 30_000 : 15_000);
}
