// Nothing typed is lost by leaving a page: it is sent on the way out, or kept for the way back.
import { bodyOf, hasUnsent, hold, post, queue, refresh, refusals, refuse } from "./saves.js";
import { tell, words } from "./toast.js";

const recall = (name) => JSON.parse(sessionStorage.getItem(name)) ?? {};
const keep = (name, value) => sessionStorage.setItem(name, JSON.stringify(value));
const nameOf = (form) => `${location.pathname} ${form.id}`;
const typedIn = () => [...document.forms].filter(hasUnsent);
export const savesItself = (form) => Boolean(form.querySelector("[data-saves]")) && !refusals.has(form);

addEventListener("beforeunload", (event) => {
  const isWritten = (form) => form.querySelector("textarea") && form.elements.value.value.trim();
  if (typedIn().some((form) => !savesItself(form) && isWritten(form))) event.preventDefault();
});

// The beacons may not arrive, or be refused unseen. So the next page sends the same again.
addEventListener("pagehide", () => {
  const drafts = recall("drafts"), outbox = recall("outbox"), about = document.querySelector("h1")?.textContent;
  const bodies = new Map(queue.filter(({ form }) => form.id !== "undo").map(({ form, body }) => [form, body]));
  for (const form of typedIn().filter(savesItself)) bodies.set(form, bodyOf(form));
  for (const form of [...bodies.keys(), ...typedIn()]) {
    if (!refusals.get(form)?.isInvalid) drafts[nameOf(form)] = [...new FormData(form)];
  }
  for (const [form, body] of bodies) {
    outbox[nameOf(form)] = { body: String(body), about };
    navigator.sendBeacon(location.href, body);
  }
  keep("drafts", drafts);
  keep("outbox", outbox);
});

// A page brought back from the browser's memory would show old marks.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

function drop(store, name) {
  const { [name]: dropped, ...rest } = recall(store);
  keep(store, rest);
  return dropped;
}

/** Gives what was refused. */
async function sendOutbox() {
  const outbox = Object.entries(recall("outbox")), refused = [];
  for (const [name, { body, about }] of outbox) {
    const { why } = await post(new URLSearchParams(body));
    drop("outbox", name);
    if (why) refused.push(`${about} · ${why}`);
    else drop("drafts", name);
  }
  if (outbox.length) await refresh();
  return refused;
}

function restore(form, entries) {
  const values = (name) => entries.filter(([own]) => own === name).map(([, value]) => value);
  const isWrittenByThePage = (field) => field.type === "hidden" && !form.closest("dialog");
  for (const field of [...form.elements].filter((each) => each.name && !each.matches("button") && !isWrittenByThePage(each))) {
    const namesakes = [...form.elements].filter((other) => other.name === field.name);
    if (field.matches("[type=checkbox], [type=radio]")) field.checked = values(field.name).includes(field.value);
    else field.value = values(field.name)[namesakes.indexOf(field)] ?? "";
    hold(field);
  }
  if (!hasUnsent(form)) return;
  refuse(form, words.restored);
  form.dispatchEvent(new Event("restored", { bubbles: true }));
}

/** Takes over from the page before. */
export async function resume() {
  const told = sessionStorage.getItem("told");
  sessionStorage.removeItem("told");
  if (told) tell(told);
  const refused = await sendOutbox();
  for (const form of [...document.forms].filter((each) => !hasUnsent(each))) {
    const entries = drop("drafts", nameOf(form));
    if (entries) restore(form, entries);
  }
  if (refused.length) tell(refused.join("\n"), "refused");
}
