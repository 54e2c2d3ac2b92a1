// Sends forms in place, one after the other. What is typed stays in its field until it is saved.
import { patch } from "./morph.js";
import { tell, words } from "./toast.js";

const INVALID = 422;
/** The fields that have been changed, and not yet sent. */
export const unsent = new Set();
/** Why a form was not saved. It is not sent again until the teacher says so. */
export const refusals = new Map();
/** Each has a form, a body and the fields that it carries. The first is on its way. */
export const queue = [];
let lastSave = Promise.resolve(true), newestUpdate = 0;

export const hasUnsent = (form) => [...form.elements].some((field) => unsent.has(field));
export const isIdle = () => !queue.length && !unsent.size;
/** False if the last of those under way is refused. */
export const allSaved = () => (queue.length ? lastSave : true);

/** Whatever the page shows of these fields is the teacher's own, until they are saved. */
export function hold(...fields) {
  for (const field of fields) unsent.add(field);
}

export function forget(form) {
  for (const field of form.elements) unsent.delete(field);
  refusals.delete(form);
  form.classList.remove("refused");
}

export function refuse(form, why, isInvalid = false) {
  if (hasUnsent(form)) refusals.set(form, { why, isInvalid });
  showRefusals();
  tell(why, "refused");
}

function showRefusals() {
  for (const form of document.forms) form.classList.toggle("refused", refusals.has(form));
}

/** A student whom the search hides is left out. `was` also lists what this page has just sent. */
export function bodyOf(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  for (const box of form.elements) if (box.name === "member" && box.closest("tr")?.hidden) body.delete("member", box.value);
  for (const earlier of queue) if (earlier.form === form) body.append("was", earlier.body.get("value") ?? "");
  return body;
}

/** Gives the page as it then is, or `why` not. */
export async function post(body) {
  try {
    const response = await fetch(location.href, { method: "POST", body }), text = await response.text();
    if (response.redirected) return { address: response.url, text };
    const isExplained = response.headers.get("Content-Type")?.startsWith("text/plain");
    return { why: isExplained ? text : `${words.unsaved} (${response.status})`, isInvalid: response.status === INVALID };
  } catch {
    return { why: words.offline };
  }
}

export function send(form, button) {
  const save = { form, body: bodyOf(form, button), fields: [...form.elements].filter((field) => unsent.has(field)) };
  const { slow } = button?.dataset ?? {}, isBehind = queue.length > 0;
  forget(form);
  queue.push(save);
  return lastSave = lastSave.then(async (isLastSaved) => {
    const isUndo = form.id === "undo";
    // It was meant for the decision that has just been refused, and must not fall on an earlier one.
    if (isUndo && isBehind && !isLastSaved) return void queue.shift();
    if (isUndo) save.body.set("step", form.elements.step.value);
    if (slow) tell(slow, "slow");
    const before = { ...document.querySelector("#undo button").dataset }, answer = await post(save.body);
    queue.shift();
    if (answer.why) await onRefused(save, answer);
    else onSaved(save, answer, isUndo ? before.undone : null, before.step);
    return !answer.why;
  });
}

async function onRefused({ form, fields }, { why, isInvalid }) {
  if (!queue.some((later) => later.form === form)) hold(...fields);
  refuse(form, why, isInvalid);
  if (!isInvalid) await refresh(location.href, form);
}

function onSaved({ form }, { address, text }, undone, earlierStep) {
  for (const [other, { isInvalid }] of refusals) {
    if (isInvalid || form.closest(".check")?.contains(other)) forget(other);
  }
  const page = parsed(text), { step, saved } = page.querySelector("#undo button")?.dataset ?? {};
  const told = undone ?? (step && step !== earlierStep ? saved : words.saved);
  if (!show(page, address, form)) return sessionStorage.setItem("told", told);
  for (const later of queue.filter((each) => each.form === form)) {
    for (const shown of new FormData(form).getAll("was")) later.body.append("was", shown);
  }
  const [refusal] = refusals.values();
  if (refusal) tell(refusal.why, "refused");
  else tell(told);
}

/** Shows the page as it now is. An answer that a newer one has overtaken is dropped. */
export async function refresh(address = location.href, answered = null) {
  const update = ++newestUpdate;
  const response = await fetch(address).catch(() => null), text = response?.ok && await response.text();
  if (text && update === newestUpdate) show(parsed(text), response.url, answered);
}

const parsed = (text) => new DOMParser().parseFromString(text, "text/html");

/** False if it is another student's page, which is never patched into this one's. */
function show(page, address, answered) {
  newestUpdate++;
  if (new URL(address).pathname !== location.pathname) return location.replace(address), false;
  const isHeld = (field) => unsent.has(field) || queue.some(({ fields }) => fields.includes(field));
  // A form that is being filled in still says what it showed then, unless it has just been answered.
  const isBasis = (field) => ["was", "work"].includes(field.name) && field.form !== answered && hasUnsent(field.form);
  patch(document.getElementById("page"), page.getElementById("page"), (node) => node.id === "search" || isHeld(node) || isBasis(node));
  for (const field of unsent) if (!field.isConnected) unsent.delete(field);
  for (const form of refusals.keys()) if (!form.isConnected) refusals.delete(form);
  showRefusals();
  history.replaceState(null, "", address);
  document.dispatchEvent(new Event("patched"));
  return true;
}
