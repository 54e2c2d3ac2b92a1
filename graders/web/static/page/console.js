// Plays a program, or a report's failing case, and then takes calls to its functions.
import { fromBase64, save } from "./files.js";
import { END_OF_INPUT, Screen } from "./screen.js";
import { element, lang, say } from "./site.js";

const SHOWN_FILE_BYTES = 2000;
// The host cuts a longer file short.
const WHOLE_FILE_BYTES = 250_000;
// What a call prints when it gives None: see web/console.py.
const NONE = "\ufdd1";

export class Console {
  screen = new Screen();
  #engine; #page; #turn = 0;
  /** All that the program printed for the last reply, and so far for the one awaited. */
  #answered = ""; #printed = "";

  /**
   * `page` has state(name), where the name is running, waiting or nothing; mark(program, place, text);
   * and mayTakeFocus().
   */
  constructor(ask, page) {
    this.#engine = ask;
    this.#page = page;
  }

  stop() {
    this.#turn++;
    this.screen.write(this.#unseen);
    this.#answered = this.#printed = "";
    this.screen.close();
  }

  async run(work, args) {
    const isWanted = this.#begin(), { program } = work;
    const now = Date.now() / 1000 - new Date().getTimezoneOffset() * 60;
    const request = { run: { lines: [], arguments: args }, seed: crypto.getRandomValues(new Uint32Array(1))[0], live: { now, delays: [] } };
    const hasEnded = await this.#play(program, request, isWanted);
    if (hasEnded && !work.exercise.plays) await this.#prompt(work, [], isWanted);
  }

  async replay(work, { calls, run, forced }) {
    const isWanted = this.#begin();
    this.screen.write(say(forced ? "replaying-forced" : "replaying"), "aside");
    if (calls) return this.#prompt(work, calls, isWanted);
    for (const [name, data] of Object.entries(run.files ?? {})) {
      this.#file(say("given-file", { name }), name, data);
    }
    if (run.arguments) this.screen.write(`$ python ${work.entry} ${run.arguments.map(quoted).join(" ")}`, "aside");
    await this.#play(work.program, { run: { ...run, lines: [...run.lines ?? []] }, seed: 0, live: null }, isWanted);
  }

  #begin() {
    const turn = ++this.#turn;
    this.screen.clear();
    return () => turn === this.#turn;
  }

  /** Each request goes through the earlier ones again, and so starts by printing the same. */
  get #unseen() {
    const printed = this.#printed, answered = this.#answered;
    if (answered.startsWith(printed)) return "";
    return printed.slice(printed.startsWith(answered) ? answered.length : 0).replaceAll(NONE, "");
  }

  /** The reply's `unseen` stands in for its output after a loop inside C, which lets none through. */
  async #ask(request, isWanted) {
    this.#page.state("running");
    this.#printed = "";
    const reply = await this.#engine({ ...request, lang }, (printed) => {
      if (isWanted() && printed.length > this.#printed.length) this.#printed = printed;
    });
    if (!isWanted() || !reply) return null;
    const unseen = this.#unseen;
    this.#answered = this.#printed;
    return { ...reply, unseen };
  }

  /** Each line typed starts the program again; only what is new is shown. True if it ends well. */
  async #play(program, request, isWanted) {
    const { screen } = this, { lines } = request.run;
    for (let shown = 0, echoed = 0; ;) {
      const reply = await this.#ask({ action: "run", ...program, ...request }, isWanted);
      if (reply?.failure && !reply.outputs.slice(shown).join("")) screen.write(reply.unseen);
      for (; reply && shown < reply.outputs.length && isWanted(); shown++) {
        if (shown > echoed) screen.typed(lines[echoed++]);
        await screen.play(reply.outputs[shown], isWanted);
      }
      if (!isWanted()) return false;
      if (!reply?.waits) return this.#end(program, reply);
      this.#page.state("waiting");
      const since = performance.now(), line = await screen.read(this.#page.mayTakeFocus());
      screen.typed(line);
      echoed = lines.push(line);
      if (line !== END_OF_INPUT) request.live?.delays.push((performance.now() - since) / 1000);
    }
  }

  #end(program, reply) {
    this.screen.close();
    this.#page.state();
    if (!reply) return false;
    for (const [name, data] of Object.entries(reply.written)) this.#file(say("written-file", { name }), name, data);
    if (reply.failure) this.#failure(program, reply.failure);
    else this.screen.write(say(reply.status ? "ended-status" : "ended", reply), "aside ended");
    return !reply.failure;
  }

  /** Each call loads the program afresh, and makes the earlier calls again. */
  async #prompt(work, given, isWanted) {
    const { screen } = this;
    let lines = [...given], shown = 0, echoed = 0, { program } = work;
    const echo = (line) => { screen.write(">>> "); screen.typed(line.replaceAll("\n", "\n... ")); };
    if (!given.length) screen.write(say("try-calls"), "aside");
    for (;;) {
      if (lines.length > shown) {
        if (!echoed) echo(lines[echoed++]);
        const reply = await this.#ask({ action: "call", ...program, lines }, isWanted);
        if (!isWanted()) return;
        const results = reply?.results ?? [];
        for (const [index, { printed, failure }] of results.entries()) {
          if (index < Math.min(shown, results.length - 1)) continue;
          if (index >= echoed) echo(lines[index]);
          const isStopped = failure && !failure.error;
          screen.write((printed || (isStopped && index === shown ? reply.unseen : "")).replace(/[^\n]$/, "$&\n"));
          if (failure) this.#failure(program, failure);
          if (isStopped) this.#answered = this.#answered.slice(0, this.#answered.length - reply.unseen.length);
        }
        // What was stopped would stop every later call too.
        lines = lines.slice(0, results.length).filter((_, index) => !results[index].failure || results[index].failure.error);
        shown = echoed = lines.length;
        this.#printed = "";
      }
      this.#page.state();
      screen.write(">>> ");
      const line = await screen.read(!given.length && !matchMedia("(pointer: coarse)").matches && this.#page.mayTakeFocus());
      screen.typed(line);
      if (line === END_OF_INPUT) return screen.close();
      if (line.trim()) echoed = lines.push(line.trim());
      ({ program } = work);
    }
  }

  #failure(program, { says, places, place, error, notes }) {
    const where = places.map(([name, code]) => element("span", "where", name, element("code", "", code)));
    this.screen.add(element("span", "failure", element("b", "", says), ...where,
      ...error ? [element("code", "", error)] : [], ...notes.map((note) => element("span", "", note))));
    if (place) this.#page.mark(program, place, error || says);
  }

  #file(heading, name, data) {
    const bytes = fromBase64(data), title = element("b", "", heading);
    if (bytes.length < WHOLE_FILE_BYTES) {
      title.append(" ", Object.assign(element("button", "quiet", say("download")), { onclick: () => save(name.split("/").pop(), bytes) }));
    }
    const text = bytes.includes(0) ? "" : new TextDecoder().decode(bytes.subarray(0, SHOWN_FILE_BYTES));
    this.screen.add(element("span", "file", title, text, text && bytes.length > SHOWN_FILE_BYTES ? "…" : ""));
  }
}

const quoted = (word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word));
