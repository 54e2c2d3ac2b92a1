// A student's files for one exercise, and their last mark, kept in the browser.
import { keep, recall, say, toast } from "./site.js";

let hasWarned = false;

export class Work {
  /** The last check, while the page is open. */
  checked = null;

  constructor(exercise) {
    this.exercise = exercise;
    this.reload();
  }

  /** Until a student changes something, they follow the teacher's latest starter. */
  reload() {
    const { own = null, mark = null } = recall(this.exercise.id) ?? {};
    this.own = own;
    this.mark = mark;
    if (!(this.shown in this.files)) this.shown = this.entry;
  }

  get entry() { return (this.own ?? this.exercise).entry; }

  /** With the supplied files, and any that the teacher has added since. */
  get files() { return this.#merged("files"); }

  get binary() { return this.#merged("binary"); }

  get program() {
    return { exercise: this.exercise.id, entry: this.entry, files: this.files, binary: this.binary };
  }

  get isDone() { return Boolean(this.mark) && this.mark.score >= this.mark.outOf; }

  isSupplied(name) { return this.exercise.supplied.includes(name); }

  canRemove(name) { return name !== this.entry && !(name in this.exercise.files); }

  /** Null goes back to the starter. */
  replace(own) {
    this.own = own;
    if (!(this.shown in this.files)) this.shown = this.entry;
    this.#save();
  }

  change(files, binary = {}) {
    const own = this.own ?? { entry: this.entry, files: { [this.entry]: this.files[this.entry] }, binary: {} };
    const kept = Object.entries({ ...own.files, ...files }).filter(([, text]) => text !== null);
    this.replace({ entry: own.entry, files: Object.fromEntries(kept), binary: { ...own.binary, ...binary } });
  }

  note(report) {
    this.mark = { score: report.score, outOf: report.max_score };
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
    const isKept = keep(this.exercise.id, { format: 1, own: this.own, mark: this.mark });
    if (!isKept && !hasWarned) toast(say("not-saved"));
    hasWarned = !isKept;
  }
}
