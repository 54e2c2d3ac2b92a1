// The server draws every page. This joins its forms, links and keys to the saves.
import { resume, savesItself } from "./drafts.js";
import { revealMarks } from "./lines.js";
import { allSaved, hasUnsent, hold, isIdle, queue, refresh, refusals, send } from "./saves.js";
import { withCode } from "./toast.js";

const TROUBLE_EVERY_MS = 3000, TIME_TO_READ_MS = 500;
const memberBoxes = () => [...document.querySelectorAll("tr:not([hidden]) [name=member]")];

function showTicks() {
  const boxes = memberBoxes(), count = boxes.filter((box) => box.checked).length, all = document.getElementById("all");
  if (!all) return;
  Object.assign(all, { checked: count > 0 && count === boxes.length, indeterminate: count > 0 && count < boxes.length });
  document.getElementById("ticked").textContent = count;
}

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (target.id === "all") for (const box of memberBoxes()) box.checked = target.checked;
  if (target.id === "all" || target.name === "member") hold(...document.querySelectorAll("tr [name=member]"));
  if (target.name === "share") form.elements.points.value = "share";
  if (["share", "points"].includes(target.name)) hold(...form.elements.points);
  if (form?.method === "post") hold(target);
  refusals.delete(form);
  form?.classList.remove("refused");
  showTicks();
});
for (const name of ["patched", "restored"]) document.addEventListener(name, showTicks);

// A key that is pressed twice, or while the next question is on its way, must not answer that one unseen.
const questionShown = () => document.getElementById("question")?.dataset.question;
let lastQuestion = questionShown(), readableAt = 0;
document.addEventListener("patched", () => {
  if (questionShown() !== lastQuestion) readableAt = performance.now() + TIME_TO_READ_MS;
  lastQuestion = questionShown();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  event.preventDefault();
  if (form.id === "answer" && (queue.length || performance.now() < readableAt)) return;
  if (hasUnsent(form) || !form.querySelector("[data-saves]")) send(form, event.submitter);
});

document.addEventListener("focusout", ({ target }) => {
  const { form } = target;
  if (target.matches("#page [data-saves]") && hasUnsent(form) && savesItself(form)) send(form);
});

// The second click of a double click would land on whatever the first has put there.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("#page form button")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]:not([target])"), isInPlace = link?.matches("[data-in-place]");
  if (!link || !(queue.length || isInPlace) || event.ctrlKey || event.metaKey) return;
  // What is being saved is saved first, and a refusal is not left behind.
  event.preventDefault();
  const address = link.href;
  if (!await allSaved()) return;
  if (!isInPlace) return void (location.href = address);
  await refresh(address);
  document.getElementById(link.dataset.inPlace)?.focus();
  revealMarks();
});

document.addEventListener("keydown", (event) => {
  const { target } = event, isCommand = event.ctrlKey || event.metaKey, isInADialog = document.querySelector("dialog[open]");
  if (target.matches("textarea, select, input:not([type=checkbox])")) {
    if (event.key === "Enter" && isCommand) target.form.requestSubmit();
    if (event.key === "Escape" && !isInADialog) target.blur();
    return;
  }
  const key = isCommand ? event.key === "z" && "u" : !event.altKey && event.key;
  const control = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key.split(" ").includes(key));
  if (!control || isInADialog) return;
  event.preventDefault();
  if (control.matches("input, textarea")) control.focus();
  else if (!(event.repeat && control.matches("button"))) control.click();
});

// Another tab, or an editor, may have decided something meanwhile.
document.addEventListener("visibilitychange", () => !document.hidden && isIdle() && refresh());

setInterval(async () => {
  const banner = document.getElementById("trouble");
  const response = !document.hidden && await fetch(banner.dataset.address).catch(() => null);
  if (!response?.ok) return;
  const text = await response.text();
  if (text.replaceAll("`", "") !== banner.textContent) banner.replaceChildren(...withCode(text));
}, TROUBLE_EVERY_MS);

// Typing may have begun before this script came.
hold(...[...document.querySelectorAll("form[method=post] :is(textarea, input)")].filter((field) => field.value !== field.defaultValue));
showTicks();
resume();
