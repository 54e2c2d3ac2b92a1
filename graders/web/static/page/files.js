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
 * A lone program takes the place of the main file. Data, and modules that the work already has or
 * imports, join it. For anything else, the engine finds the program, as the command does.
 */
export async function open(chosen, work, engine) {
  if (chosen.reduce((size, file) => size + file.size, 0) > MAX_MEGABYTES << 20) {
    throw new Refusal(say("too-large", { limit: MAX_MEGABYTES }));
  }
  const read = (file) => file.arrayBuffer().catch(() => { throw new Refusal(say("unreadable", { name: file.name })); });
  const given = await Promise.all(chosen.map(async (file) => [file.name.normalize(), new Uint8Array(await read(file))]));
  const sources = Object.values(work.files).join("\n");
  const isKnown = (name) => name in work.files
    || new RegExp(`^\\s*(from|import)\\b.*\\b${name.replace(PYTHON, "").replace(/\W/g, ".")}\\b`, "m").test(sources);
  const strangers = given.filter(([name]) => PYTHON.test(name) && !isKnown(name));
  const isAlone = given.filter(([name]) => PYTHON.test(name)).length === 1;
  if (given.some(([name]) => PACKED.test(name)) || (strangers.length && !isAlone)) {
    const binary = Object.fromEntries(given.map(([name, bytes]) => [name, toBase64(bytes)]));
    const found = await engine.ask({ action: "open", exercise: work.exercise.id, binary, lang });
    if (found.refusal) throw new Refusal(found.refusal);
    work.replace(found);
    work.shown = work.entry;
    return;
  }
  const files = {}, binary = {};
  for (const [name, bytes] of given) {
    let text = decode(bytes)?.replace(/\r\n?/g, "\n");
    if (/\.(java|class)$/i.test(name)) throw new Refusal(say("python-only"));
    if (work.isSupplied(name) && given.length === 1) throw new Refusal(say("supplied", { name }));
    if (PYTHON.test(name) ? text === undefined : DOCUMENT.test(name) && !sources.includes(name)) {
      throw new Refusal(say("not-code", { name }));
    }
    if (PYTHON.test(name)) text = text.replace(/^((?:.*\n)??[ \t]*#.*coding[:=][ \t]*)[-\w.]+/, "$1utf-8");
    if (text === undefined) binary[name] = toBase64(bytes);
    else files[name === strangers[0]?.[0] ? work.entry : name] = text;
  }
  work.change(files, binary);
  work.shown = work.entry in files ? work.entry : Object.keys(files)[0] ?? work.shown;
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
