// Opening the student's files, and giving them back.
import { zipSync } from "../vendor/zip.js";
import { lang, say } from "./site.js";

const MAX_MEGABYTES = 20;
const PACKED = /\.(ipynb|zip|tar|gz|tgz|bz2|xz|7z|rar)$/i;
const PYTHON = /\.py(w|\.txt|\.py)?$/i;
const DOCUMENT = /\.(pdf|docx?|od[tp]|rtf|pptx?|png|jpe?g|gif|heic|exe)$/i;

export class Refusal extends Error {}

export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** As people save it: UTF-8, UTF-16 or Windows' own. Null if it is not text. */
function decode(bytes) {
  const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  if (!wide && bytes.includes(0)) return null;
  try {
    return new TextDecoder(wide ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * What these files would make of the works: `changes` maps each to a function that gives its new files.
 *
 * A lone program takes the place of the main file, in the exercise that it is named after or else the
 * current one. Data, and modules that the work already has or imports, join it. Anything else is
 * shared out by the engine, which names in `left` the programs that answer no exercise.
 */
export async function open(chosen, current, works, engine) {
  const given = await readAll(chosen), programs = given.map(([name]) => name).filter((name) => PYTHON.test(name));
  const strangers = programs.filter((name) => !isKnown(name, current));
  if (given.some(([name]) => PACKED.test(name)) || (strangers.length && programs.length > 1)) {
    const binary = Object.fromEntries(given.map(([name, bytes]) => [name, toBase64(bytes)]));
    const found = await engine.ask({ action: "open", exercise: current.exercise.id, binary, lang });
    if (found.refusal) throw new Refusal(found.refusal);
    const changed = works.filter(({ exercise }) => Object.hasOwn(found.works, exercise.id));
    return { changes: new Map(changed.map((work) => [work, () => found.works[work.exercise.id]])), left: found.left };
  }
  const meant = strangers[0]?.replace(/ ?\(\d+\)(?=\.)/, "");
  const named = works.filter(({ exercise }) => exercise.entry === meant);
  const work = named.length === 1 ? named[0] : current, files = {}, binary = {};
  for (const [name, bytes] of given) {
    if (work.isSupplied(name) && given.length === 1) throw new Refusal(say("supplied", { name }));
    const text = textOf(name, bytes, work);
    if (text === undefined) binary[name] = toBase64(bytes);
    else files[name === strangers[0] ? work.entry : name] = text;
  }
  const shown = work.entry in files ? work.entry : Object.keys(files)[0];
  return { changes: new Map([[work, () => work.changed(files, binary)]]), left: [], shown };
}

async function readAll(chosen) {
  if (chosen.reduce((size, file) => size + file.size, 0) > MAX_MEGABYTES << 20) {
    throw new Refusal(say("too-large", { limit: MAX_MEGABYTES }));
  }
  const read = (file) => file.arrayBuffer().catch(() => { throw new Refusal(say("unreadable", { name: file.name })); });
  return Promise.all(chosen.map(async (file) => [file.name.normalize(), new Uint8Array(await read(file))]));
}

const sourcesOf = (work) => Object.values(work.files).join("\n");

function isKnown(name, work) {
  const module = name.replace(PYTHON, "").replace(/\W/g, ".");
  return name in work.files || new RegExp(`^\\s*(from|import)\\b.*\\b${module}\\b`, "m").test(sourcesOf(work));
}

/** Nothing if it is data, and not text. */
function textOf(name, bytes, work) {
  const text = decode(bytes)?.replace(/\r\n?/g, "\n");
  if (/\.(java|class)$/i.test(name)) throw new Refusal(say("python-only"));
  if (PYTHON.test(name) ? text === undefined : DOCUMENT.test(name) && !sourcesOf(work).includes(name)) {
    throw new Refusal(say("not-code", { name }));
  }
  return PYTHON.test(name) ? text.replace(/^((?:.*\n)??[ \t]*#.*coding[:=][ \t]*)[-\w.]+/, "$1utf-8") : text;
}

/** The student's own files: the grader has the others. */
function handedIn(work) {
  const isOwn = (kind) => ([name, content]) => name === work.entry
    || !(work.isSupplied(name) || (!PYTHON.test(name) && content === work.exercise[kind][name]));
  return Object.fromEntries([
    ...Object.entries(work.files).filter(isOwn("files")).map(([name, text]) => [name, new TextEncoder().encode(text)]),
    ...Object.entries(work.binary).filter(isOwn("binary")).map(([name, data]) => [name, fromBase64(data)]),
  ]);
}

export function download(work) {
  const files = handedIn(work);
  if (Object.keys(files).length > 1) save(`${work.exercise.id}.zip`, zipSync(files));
  else save(work.entry.split("/").pop(), files[work.entry]);
}

export function downloadAll(name, works) {
  const begun = works.filter((work) => work.own);
  if (!begun.length) throw new Refusal(say("nothing-written"));
  save(`${name}.zip`, zipSync(Object.fromEntries(begun.map((work) => [work.exercise.id, handedIn(work)]))));
}

export function save(name, bytes) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A command line's words, with quotes around those that hold a space. */
export function words(line) {
  return [...line.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((found) => found[1] ?? found[2] ?? found[3]);
}
