// Joins the parts of the page.
import { Console } from "./console.js";
import { Editor } from "./editor.js";
import { Engine, Stopped } from "./engine.js";
import { download, downloadAll, open, Refusal, words } from "./files.js";
import { showProgress } from "./progress.js";
import { showReport } from "./report.js";
import { $, choose, element, fraction, lang, say, settings, site, storageKey, toast, translate } from "./site.js";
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
  showChanges();
});
const terminal = new Console(ask, { mark, state: setActivity });

/** Nothing if it was stopped or refused, which the student has then been told. */
async function ask(request) {
  try {
    const reply = await engine.ask(request);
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
  const isStale = work.checked && work.checked.program !== JSON.stringify(work.program);
  const note = activity === "checking" ? "checking" : !work.checked ? "not-checked" : isStale ? "stale" : "";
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
  showProgress(works, work);
  showReport(work.checked, {
    point({ place, says }) {
      showView("code");
      mark(place, says[lang]);
      editor.focus();
    },
    replay(what) {
      stop();
      showView("code");
      terminal.replay(work, what);
    },
  });
}

function mark({ file, line }, text) {
  if (!(file in work.files)) return;
  work.shown = file;
  showFiles();
  editor.mark(line, text);
}

function stop() {
  engine.stop();
  terminal.stop();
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
  const { program } = work, turn = check.turn = {};
  const reply = await ask({ action: "check", ...program, lang });
  if (activity !== "checking" || turn !== check.turn) return;
  setActivity();
  if (!reply) return;
  work.checked = { ...reply, program: JSON.stringify(program) };
  work.note(reply.report);
  showResults();
  showChanges();
  $("results").scrollTop = 0;
  $("status").textContent = say("checked", { mark: fraction(reply.report.score, reply.report.max_score) });
  const first = reply.warning ?? reply.problems[0];
  if (first?.place && work.checked.program === JSON.stringify(work.program)) mark(first.place, first.says[lang]);
}

/** Any change to the files as a whole can be taken back. */
async function change(action, told) {
  const changed = work, before = work.own;
  try {
    await action(changed);
  } catch (error) {
    return report(error);
  }
  showFiles();
  showView("code");
  toast(told, () => { changed.replace(before); showFiles(); });
}

function openFiles(list) {
  const chosen = [...list], names = chosen.map((file) => file.name).join(", ");
  if (chosen.length) change((changed) => open(chosen, changed, engine), say("opened", { names }));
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

function visit() {
  const wanted = works.find(({ exercise }) => `#${encodeURIComponent(exercise.id)}` === location.hash);
  if (work) stop();
  work = wanted ?? works.find(({ exercise }) => exercise.id === settings.exercise) ?? works[0];
  choose({ exercise: work.exercise.id });
  terminal.screen.clear();
  showAll();
  showView("statement");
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
  remove: () => change(() => work.change({ [work.shown]: null }), say("removed", { name: work.shown })),
  reset: () => change(() => work.replace(null), say("was-reset")),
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

addEventListener("hashchange", visit);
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
  showProgress(works, work);
});

$("unstarted").remove();
showTheme();
// Python comes first: the copy for offline use is then made from the browser's cache.
visit().then(() => navigator.serviceWorker?.register("offline.js")).catch(console.warn);
