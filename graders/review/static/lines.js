// A student's code: its lines take comments, by mouse or keyboard, and follow the evidence.
import { forget, hasUnsent, refusals, send } from "./saves.js";
import { withCode } from "./toast.js";

const dialog = document.getElementById("on-a-line"), form = dialog?.querySelector("form");
const STEPS = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" };

function commentOn(line) {
  // One that could not be saved comes back first.
  if (hasUnsent(form)) return open();
  const said = line.querySelector(".said"), text = said?.textContent ?? "";
  const values = {
    exercise: line.closest("[data-exercise]").dataset.exercise,
    line: `${line.closest("[data-file]").dataset.file}:${[...line.parentNode.children].indexOf(line) + 1}`,
    code: line.querySelector("code").textContent.trim(),
    work: document.getElementById("comment-form").elements.work.value,
    key: said?.dataset.place ?? "", was: text, value: text,
  };
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  focusOn(line);
  open();
}

function open() {
  const { why = "" } = refusals.get(form) ?? {};
  form.querySelector("label code").textContent = form.elements.line.value;
  form.querySelector("pre").textContent = form.elements.code.value;
  Object.assign(form.querySelector(".trouble"), { hidden: !why }).replaceChildren(...withCode(why));
  if (!dialog.open) dialog.showModal();
}

async function saveAndClose() {
  const { value, was, key, line } = form.elements, sent = value.value;
  if (sent === was.value) forget(form);
  if (hasUnsent(form)) {
    if (!await send(form)) {
      // The teacher has now been told of any other comment here, and may replace it.
      const others = [...document.querySelectorAll(".said")].filter(({ dataset }) => [key.value, line.value].includes(dataset.place));
      was.value = others[0]?.textContent ?? "";
      return open();
    }
    was.value = sent;
  }
  if (!hasUnsent(form)) dialog.close();
}

/** As with any field, leaving saves. */
const leave = () => (refusals.has(form) ? dialog.close() : saveAndClose());

/** Tab stops once in each file, and the arrows go through its lines. */
function focusOn(line) {
  for (const other of line.parentNode.querySelectorAll("[tabindex='0']")) other.tabIndex = -1;
  line.tabIndex = 0;
  line.focus();
}

function addTabStops() {
  for (const list of document.querySelectorAll(".commentable .source:not(:has([tabindex='0']))")) {
    (list.querySelector(".look") ?? list.firstElementChild).tabIndex = 0;
  }
}

/** Scrolls the code to a line that the evidence quotes. */
function reveal(place) {
  const pane = place?.closest(".columns")?.querySelector(".code");
  const quoted = place?.lastChild.textContent.trim().replace(/…$/, "");
  const line = [...(pane?.querySelectorAll(".look code") ?? [])].find((code) => code.textContent.includes(quoted));
  if (line) scrollTo(line);
}

function scrollTo(line) {
  const pane = line.closest(".code");
  pane.scrollTop += line.getBoundingClientRect().top - pane.getBoundingClientRect().top - 120;
}

/** Beside a question, marks the functions that it is about. The code only scrolls when it is new. */
let lastShown;
function revealSubjects() {
  const pane = document.getElementById("program"), names = pane?.dataset.about.split(", ");
  if (!pane) return;
  const lines = [...pane.querySelectorAll("dfn")].filter((name) => names.includes(name.textContent)).map((name) => name.closest("li"));
  for (const line of lines) line.classList.add("look");
  const shown = pane.dataset.about + pane.textContent;
  if (lines.length && shown !== lastShown) scrollTo(lines[0]);
  lastShown = shown;
}

export function revealMarks() {
  for (const columns of document.querySelectorAll(".columns")) reveal(columns.querySelector(".place"));
}

document.addEventListener("click", ({ target }) => {
  const line = target.closest(".commentable li");
  if (line && getSelection().isCollapsed) commentOn(line);
  else if (target.matches("[data-closes]")) leave();
  else reveal(target.closest(".place"));
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event, isLine = target.matches(".commentable li");
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (dialog?.open && key === "Escape") leave();
  else if (isLine && key === "Enter") commentOn(target);
  else if (isLine && key in STEPS) focusOn(target[STEPS[key]] ?? target);
  else if (key === "l" && !dialog?.open && !target.matches("input, textarea, select")) document.querySelector(".commentable [tabindex='0']")?.focus();
  else return;
  event.preventDefault();
});

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  saveAndClose();
});
form?.addEventListener("restored", open);
document.addEventListener("patched", addTabStops);
document.addEventListener("patched", revealSubjects);
revealSubjects();
addTabStops();
revealMarks();
