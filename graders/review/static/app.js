// The server draws every page. This sends forms in place, and adds the keyboard.
const toast = document.getElementById("toast");
const onALine = document.getElementById("on-a-line");
let sending = Promise.resolve(true);
let pending = 0;
let fading;

function tell(text, look = "") {
  clearTimeout(fading);
  Object.assign(toast, { textContent: text, className: look, hidden: false });
  if (!look) fading = setTimeout(() => (toast.hidden = true), 2500);
}

// What has been typed, and not yet sent, outlives the page's updates.
const unsent = new Set();
document.addEventListener("input", ({ target }) => target.form?.method === "post" && unsent.add(target));

// Makes `old` like `fresh` while keeping its nodes, and so the focus and the scrolling.
function morph(old, fresh, sent) {
  // A form that is being filled in must still say what it showed then.
  if (old.name === "was" && old.form !== sent && [...old.form.elements].some((field) => unsent.has(field))) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  const isKept = (name) => name === "open" && old.hasAttribute(name);
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !isKept(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const { value, checked } = fresh;
  const key = (node) => node.nodeName + (node.getAttribute?.("id") ?? "");
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let same = next;
    while (same && key(same) !== key(child)) same = child.id ? same.nextSibling : null;
    if (!same) old.insertBefore(child, next);
    else {
      while (next !== same) next = [next.nextSibling, next.remove()][0];
      morph(same, child, sent);
      next = same.nextSibling;
    }
  }
  while (next) next = [next.nextSibling, next.remove()][0];
  if (old.matches("input, textarea, select") && !unsent.has(old)) {
    if (old.value !== value) old.value = value;
    if (checked !== undefined) old.checked = checked;
  }
}

async function show(response, sent) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // Another student's page is never patched into this one's, nor given what was typed here.
  if (new URL(response.url).pathname !== location.pathname) return location.replace(response.url);
  morph(document.getElementById("page"), page.getElementById("page"), sent);
  history.replaceState(null, "", response.url);
}

function send(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  const typed = [...form.elements].filter((field) => unsent.delete(field));
  const { slow, done } = button?.dataset ?? {};
  pending += 1;
  sending = sending.then(async () => {
    if (slow) tell(slow, "slow");
    if (body.get("do") === "undo") body.set("step", form.elements.step.value);
    const response = await fetch(location.href, { method: "POST", body }).catch(() => null);
    const isSaved = response?.redirected;
    if (isSaved) {
      await show(response, form);
      if (onALine?.contains(form)) onALine.close();
      tell(done ?? document.body.dataset.saved);
    } else {
      for (const field of typed) unsent.add(field);
      const why = response ? await response.text() : document.body.dataset.offline;
      if (onALine?.contains(form)) Object.assign(form.querySelector(".trouble"), { textContent: why, hidden: false });
      else tell(why, "refused");
    }
    pending -= 1;
    return isSaved;
  });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  const field = form.querySelector("[data-saves]");
  if (!field || unsent.has(field)) send(form, event.submitter);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-saves]")) target.form.requestSubmit();
  if (target.name === "share") {
    target.form.elements.points.value = "share";
    for (const radio of target.form.elements.points) unsent.add(radio);
  }
  for (const box of target.id === "all" ? document.querySelectorAll("tr:not([hidden]) [name=member]") : []) {
    box.checked = target.checked;
    unsent.add(box);
  }
});
document.addEventListener("input", ({ target }) => {
  if (target.type === "radio") for (const radio of target.form.elements[target.name]) unsent.add(radio);
});

addEventListener("beforeunload", (event) => {
  if ([...unsent].some((field) => field.isConnected && field.matches("textarea"))) event.preventDefault();
});

function commentOn(line) {
  const form = onALine.querySelector("form");
  const said = line.querySelector(".said");
  const place = `${line.closest("[data-file]").dataset.file}:${[...line.parentNode.children].indexOf(line) + 1}`;
  const text = said?.textContent ?? "";
  const values = { exercise: line.closest("[data-exercise]").dataset.exercise, line: place, key: said?.dataset.place ?? "", was: text, value: text };
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.querySelector("code").textContent = place;
  form.querySelector("pre").textContent = line.querySelector("code").textContent.trim();
  form.querySelector(".trouble").hidden = true;
  onALine.showModal();
}
onALine?.addEventListener("close", () => unsent.delete(document.getElementById("line-comment")));

document.addEventListener("click", async (event) => {
  const line = event.target.closest(".commentable li");
  const link = event.target.closest("a[href]:not([target])");
  if (line && getSelection().isCollapsed) commentOn(line);
  else if (event.target.matches("[data-closes]")) onALine.close();
  else if (event.target.closest(".place")) reveal(event.target.closest(".place"));
  else if (event.target === toast) toast.hidden = true;
  else if (link && (pending || link.matches("[data-in-place]")) && !(event.ctrlKey || event.metaKey)) {
    // What is being saved is saved first, and a refusal is not left behind.
    event.preventDefault();
    const address = link.href;
    if (pending && !(await sending)) return;
    if (!link.matches("[data-in-place]")) return void (location.href = address);
    await show(await fetch(address));
    revealMarks();
  }
});

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const isCommand = event.ctrlKey || event.metaKey;
  if (target.matches("textarea, select, input:not([type=checkbox])")) {
    if (event.key === "Enter" && isCommand) target.form.requestSubmit();
    if (event.key === "Escape" && !onALine?.open) target.blur();
    return;
  }
  const key = isCommand ? event.key === "z" && "u" : !event.altKey && event.key;
  const control = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key.split(" ").includes(key));
  if (!control || onALine?.open) return;
  event.preventDefault();
  if (control.matches("input, textarea")) control.focus();
  else control.click();
});

// Scrolls the code to a line that the evidence quotes.
function reveal(place) {
  const pane = place?.closest(".columns")?.querySelector(".code");
  const quoted = place?.lastChild.textContent.trim().replace(/…$/, "");
  const line = [...(pane?.querySelectorAll(".look code") ?? [])].find((code) => code.textContent.includes(quoted));
  if (line) pane.scrollTop += line.getBoundingClientRect().top - pane.getBoundingClientRect().top - 120;
}

function revealMarks() {
  for (const columns of document.querySelectorAll(".columns")) reveal(columns.querySelector(".place"));
}
revealMarks();

// Another tab, or an editor, may have decided something meanwhile.
document.addEventListener("visibilitychange", async () => {
  if (document.hidden || pending || unsent.size || onALine?.open) return;
  const response = await fetch(location.href).catch(() => null);
  if (response?.ok && !pending && !unsent.size) await show(response);
});
