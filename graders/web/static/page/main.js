// Joins the parts of the page.
import { Console } from "./console.js";
import { Editor } from "./editor.js";
import { Engine, Stopped } from "./engine.js";
import { download, downloadAll, open, Refusal, words } from "./files.js";
import { showProgress } from "./progress.js";
import { showReport } from "./report.js";
import { $, choose, element, fraction, lang, say, settings, site, storageKey, toast, translate, withdrawUndo } from "./site.js";
import { Work } from "./work.js";

const works = site.exercises.map((exercise) => new Work(exercise));
const isNarrow = matchMedia("(max-width: 52rem)");
let work, activity, loaded = 0, hasFailed = false;

const engine = new Engine(site, (progress) => {
  [loaded, hasFailed] = [progress, false];
  showState();
});
const editor = new Editor($("editor"), (text) => {
  work.change({ [work.shown]: text });
  withdrawUndo();
  showChanges();
});
const terminal = new Console(ask, { mark, state: setActivity, mayTakeFocus: () => !editor.isInUse });

/** Nothing if it was stopped or refused, which the student has then been told. */
async function ask(request, onPrinted) {
  try {
    const reply = await engine.ask(request, onPrinted);
    if (!reply.refusal) return reply;
    toast(reply.refusal);
  } catch (error) {
    report(error);
  }
}

function report(error) {
  if (error instanceof Stopped) return;
  hasFailed = loaded < 1 && !(error instanceof Refusal);
  toast(error instanceof Refusal ? error.message : say(hasFailed ? "not-loaded" : "fault", { detail: error.message }));
  showState();
}

function setActivity(name) {
  activity = name;
  showState();
}

function showState() {
  const isLoading = loaded < 1 && !hasFailed;
  const told = isLoading ? "loading" : hasFailed ? "no-python" : activity ?? "ready";
  if ($("status").textContent !== say(told)) $("status").textContent = say(told);
  document.body.dataset.state = told;
  Object.assign($("loading"), { hidden: !isLoading, value: loaded });
  if (!activity && document.activeElement === $("stop")) $("run").focus();
  $("stop").hidden = !activity;
  showChanges();
}

function showChanges() {
  const isStale = work.checked ? work.checked.fingerprint !== work.fingerprint : work.mark && !work.currentMark;
  const note = activity === "checking" ? "checking" : isStale ? (work.checked ? "stale" : "stale-mark") : work.checked ? "" : "not-checked";
  $("unsaved").hidden = works.every((each) => each.isSaved);
  showProgress(works, work);
  $("report-note").textContent = note && say(note);
  $("report").className = note && "stale";
  $("command").hidden = !/\b(argv|argparse|fileinput)\b/.test(Object.values(work.files).join());
  $("command-name").textContent = `$ python ${work.entry}`;
}

function showView(view) {
  const { dataset } = document.body;
  dataset.view = view;
  if (view !== "code") dataset.side = view;
  for (const tab of $("views").children) {
    tab.ariaPressed = tab.dataset.view === (isNarrow.matches ? view : dataset.side);
  }
}

function showFiles() {
  const hadFocus = $("files").contains(document.activeElement);
  $("files").replaceChildren(...Object.keys(work.files).map((name) => {
    const tab = element("button", "", name, ...work.isSupplied(name) ? [element("small", "", say("read-only"))] : []);
    tab.ariaPressed = name === work.shown;
    tab.onclick = () => { work.shown = name; showFiles(); };
    return tab;
  }));
  if (hadFocus) $("files").querySelector("[aria-pressed=true]").focus();
  const name = work.shown;
  editor.show(`${work.exercise.id}/${name}`, work.files[name], { isPython: name.endsWith(".py"), isReadOnly: work.isSupplied(name) });
  Object.assign($("remove"), { hidden: !work.canRemove(name), textContent: say("remove", { name }) });
  showChanges();
}

function showAll() {
  translate();
  $("lang").textContent = say("other-language");
  $("lang").lang = lang === "fr" ? "en" : "fr";
  $("screen").dataset.empty = say("console-empty");
  $("statement").innerHTML = work.exercise.statement[lang];
  showFiles();
  showResults();
  showState();
}

function showResults() {
  showReport(work.checked, {
    point({ place, says }) {
      showView("code");
      if (!(place.file in work.files)) return;
      work.shown = place.file;
      showFiles();
      mark(work.checked.program, place, says[lang]);
      editor.focus(place.line);
    },
    replay(what) {
      stop();
      showView("code");
      terminal.replay(work, what);
    },
  });
}

/** Only on the code that was run, and never by taking the student's caret to another file. */
function mark(program, { file, line }, text) {
  if (!work.holds(program) || !(file in work.files) || (editor.hasFocus && file !== work.shown)) return;
  work.shown = file;
  showFiles();
  editor.mark(line, text);
}

function stop() {
  engine.stop();
  terminal.stop();
  editor.release();
  if (activity && activity !== "checking") terminal.screen.write(say("stopped"), "aside");
  setActivity();
}

function run() {
  stop();
  editor.mark();
  showView("code");
  terminal.run(work, $("command").hidden ? [] : words($("arguments").value));
}

async function check() {
  if (activity === "checking") return;
  stop();
  editor.mark();
  setActivity("checking");
  showView("report");
  const { program, fingerprint } = work, turn = check.turn = {};
  const reply = await ask({ action: "check", ...program, lang });
  if (activity !== "checking" || turn !== check.turn) return;
  setActivity();
  if (!reply) return;
  work.checked = { ...reply, program, fingerprint };
  work.note(reply.report, fingerprint);
  showResults();
  showChanges();
  $("results").scrollTop = 0;
  $("status").textContent = say("checked", { mark: fraction(reply.report.score, reply.report.max_score) });
  const first = reply.warning ?? reply.problems[0];
  if (first?.place) mark(program, first.place, first.says[lang]);
}

/** Gives each work its new files. It can all be taken back. */
function change(changes, told) {
  const before = [...changes.keys()].map((each) => [each, each.own]);
  for (const [each, files] of changes) each.replace(files());
  showFiles();
  showView("code");
  toast(told, () => {
    for (const [each, own] of before) each.replace(own);
    showFiles();
  });
}

async function openFiles(list) {
  const chosen = [...list], names = chosen.map((file) => file.name).join(", ");
  if (!chosen.length) return;
  const opened = await open(chosen, work, works, engine).catch(report);
  if (!opened) return;
  const { changes, left, shown } = opened, changed = [...changes.keys()];
  const titles = (some) => some.map(({ exercise }) => exercise.title[lang]).join(", ");
  const unseen = changed.filter((each) => each !== work && each.own && JSON.stringify(each.own) !== JSON.stringify(changes.get(each)()));
  if (unseen.length && !confirm(say("replaces", { names, exercises: titles(unseen) }))) return;
  const told = changed.some((each) => each !== work) ? say("opened-in", { names, exercises: titles(changed) }) : say("opened", { names });
  if (!changes.has(work)) {
    history.pushState(null, "", `#${encodeURIComponent(changed[0].exercise.id)}`);
    visit("code");
  }
  change(changes, left.length ? `${told} ${say("left-out", { names: left.join(", ") })}` : told);
  work.shown = shown ?? work.entry;
  showFiles();
}

function addFile() {
  const typed = $("new-name").value.trim(), name = typed.includes(".") ? typed : `${typed}.py`;
  if ($("naming").returnValue !== "create") return;
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ .-]*$/u.test(name)) return toast(say("bad-name"));
  if (!(name in work.files)) work.change({ [name]: "" });
  work.shown = name;
  showFiles();
  editor.focus();
}

function visit(view = "statement") {
  const wanted = works.find(({ exercise }) => `#${encodeURIComponent(exercise.id)}` === location.hash);
  if (work) stop();
  work = wanted ?? works.find(({ exercise }) => exercise.id === settings.exercise) ?? works[0];
  choose({ exercise: work.exercise.id });
  terminal.screen.clear();
  showAll();
  showView(view);
  $("exercises").querySelector("[aria-current]").scrollIntoView({ block: "nearest", inline: "nearest" });
  $("statement").scrollTop = 0;
  return ask({ action: "prepare", exercise: work.exercise.id, lang });
}

function showTheme() {
  const isDark = settings.isDark ?? matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

const clicks = {
  run, check, stop,
  open: () => $("chooser").click(),
  download: () => download(work),
  "download-all": () => {
    try {
      downloadAll(site.assignments[0]?.id ?? say("all-name"), works);
    } catch (error) {
      report(error);
    }
  },
  add: () => { $("new-name").value = $("naming").returnValue = ""; $("naming").showModal(); },
  remove: () => change(new Map([[work, () => work.changed({ [work.shown]: null })]]), say("removed", { name: work.shown })),
  reset: () => change(new Map([[work, () => null]]), say("was-reset")),
  lang: () => { choose({ lang: $("lang").lang }); showAll(); },
  theme: () => { choose({ isDark: document.documentElement.dataset.theme !== "dark" }); showTheme(); },
};
for (const [id, action] of Object.entries(clicks)) $(id).onclick = action;
for (const tab of $("views").children) tab.onclick = () => showView(tab.dataset.view);
$("chooser").onchange = ({ target }) => { openFiles(target.files); target.value = ""; };
$("naming").onclose = addFile;
$("arguments").onkeydown = (event) => event.key === "Enter" && !event.ctrlKey && run();
isNarrow.onchange = () => showView(document.body.dataset.view);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showTheme);

addEventListener("hashchange", () => visit());
addEventListener("click", ({ target }) => { if (!target.closest("#menu summary")) $("menu").open = false; });
addEventListener("keydown", (event) => {
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.key === "Escape") $("menu").open = false;
  if (isCommand && event.key === "Enter") (event.shiftKey ? check : run)();
  else if (isCommand && event.key === "s") download(work);
  else if (event.ctrlKey && event.key === "c" && event.target === $("line") && !$("line").value) stop();
  else return;
  event.preventDefault();
});
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("drop").hidden = name === "drop" || (name === "dragleave" && !event.relatedTarget);
    if (name === "drop") openFiles(event.dataTransfer.files);
  });
}
// Another tab of the same site has saved.
addEventListener("storage", ({ key }) => {
  works.find(({ exercise }) => key === storageKey(exercise.id))?.reload();
  showFiles();
});
addEventListener("beforeunload", (event) => $("unsaved").hidden || event.preventDefault());

$("unstarted").remove();
showTheme();
// Python comes first: the copy for offline use is then made from the browser's cache.
visit().then(() => navigator.serviceWorker?.register("offline.js")).catch(console.warn);
