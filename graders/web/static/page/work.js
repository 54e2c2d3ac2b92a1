// A student's files for one exercise, and their last mark, kept in the browser.
import { keep, recall } from "./site.js";

/** FNV-1a. The browser's own digests are missing on plain http. */
function fingerprintOf(value) {
  const text = JSON.stringify(value);
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length} ${hash >>> 0}`;
}

export class Work {
  /** The last check, while the page is open. */
  checked = null;
  isSaved = true;
  #fingerprint = null;

  constructor(exercise) {
    this.exercise = exercise;
    this.reload();
  }

  /** Until a student changes something, they follow the teacher's latest starter. */
  reload() {
    const { own = null, mark = null } = recall(this.exercise.id) ?? {};
    this.own = own;
    this.mark = mark;
    this.#fingerprint = null;
    if (!(this.shown in this.files)) this.shown = this.entry;
  }

  get entry() { return (this.own ?? this.exercise).entry; }

  /** With the supplied files, and any that the teacher has added since. */
  get files() { return this.#merged("files"); }

  get binary() { return this.#merged("binary"); }

  get program() {
    return { exercise: this.exercise.id, entry: this.entry, files: this.files, binary: this.binary };
  }

  /** Changes with the code, and with the exercise. */
  get fingerprint() { return this.#fingerprint ??= fingerprintOf([this.exercise.version, this.program]); }

  /** The mark, if it was given to the code as it now is. Those of format 1 do not say. */
  get currentMark() { return this.mark?.of === this.fingerprint ? this.mark : null; }

  get isDone() { return Boolean(this.currentMark) && this.mark.score >= this.mark.outOf; }

  holds(program) { return JSON.stringify(program) === JSON.stringify(this.program); }

  isSupplied(name) { return this.exercise.supplied.includes(name); }

  canRemove(name) { return name !== this.entry && !(name in this.exercise.files); }

  /** Null goes back to the starter. */
  replace(own) {
    this.own = own;
    this.#fingerprint = null;
    if (!(this.shown in this.files)) this.shown = this.entry;
    this.#save();
  }

  change(files, binary) { this.replace(this.changed(files, binary)); }

  /** The student's files, with these added. A text of null removes its file. */
  changed(files, binary = {}) {
    const own = this.own ?? { entry: this.entry, files: { [this.entry]: this.files[this.entry] }, binary: {} };
    const kept = Object.entries({ ...own.files, ...files }).filter(([, text]) => text !== null);
    return { entry: own.entry, files: Object.fromEntries(kept), binary: { ...own.binary, ...binary } };
  }

  note(report, fingerprint) {
    this.mark = { score: report.score, outOf: report.max_score, of: fingerprint };
    this.#save();
  }

  #merged(kind) {
    const given = this.exercise[kind], own = this.own?.[kind] ?? {};
    const all = { ...(kind === "files" && { [this.entry]: "" }), ...given, ...own };
    for (const name of this.exercise.supplied) if (name in given) all[name] = given[name];
    if (!(this.exercise.entry in own) && this.entry !== this.exercise.entry) delete all[this.exercise.entry];
    return all;
  }

  #save() {
    this.isSaved = keep(this.exercise.id, { format: 2, own: this.own, mark: this.mark });
  }
}
