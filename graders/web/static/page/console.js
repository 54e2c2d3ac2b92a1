// Plays a program, or a report's failing case, and then takes calls to its functions.
import { fromBase64, save } from "./files.js";
import { END_OF_INPUT, Screen } from "./screen.js";
import { element, lang, say } from "./site.js";

const SHOWN_FILE_BYTES = 2000;
// The host cuts a longer file short.
const WHOLE_FILE_BYTES = 250_000;

export class Console {
  screen = new Screen();
  #ask; #page; #turn = 0;

  /** `page` has mark(place, text) and state(name), where the name is running, waiting or nothing. */
  constructor(ask, page) {
    this.#ask = ask;
    this.#page = page;
  }

  stop() {
    this.#turn++;
    this.screen.close();
  }

  async run(work, args) {
    const isWanted = this.#begin(), { program } = work;
    const now = Date.now() / 1000 - new Date().getTimezoneOffset() * 60;
    const request = { run: { lines: [], arguments: args }, seed: crypto.getRandomValues(new Uint32Array(1))[0], live: { now, delays: [] } };
    await this.#play(program, request, isWanted);
    if (isWanted() && !work.exercise.plays) await this.#prompt(work, [], isWanted);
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

  /** Each line typed starts the program again; only what is new is shown. */
  async #play(program, request, isWanted) {
    const { screen } = this, { lines } = request.run;
    for (let shown = 0, echoed = 0; ;) {
      this.#page.state("running");
      const reply = await this.#ask({ action: "run", ...program, ...request, lang });
      for (; reply && shown < reply.outputs.length && isWanted(); shown++) {
        if (shown > echoed) screen.typed(lines[echoed++]);
        await screen.play(reply.outputs[shown], isWanted);
      }
      if (!isWanted()) return;
      if (!reply?.waits) return this.#end(reply);
      this.#page.state("waiting");
      const since = performance.now(), line = await screen.read();
      screen.typed(line);
      echoed = lines.push(line);
      if (line !== END_OF_INPUT) request.live?.delays.push((performance.now() - since) / 1000);
    }
  }

  #end(reply) {
    this.screen.close();
    this.#page.state();
    if (!reply) return;
    for (const [name, data] of Object.entries(reply.written)) this.#file(say("written-file", { name }), name, data);
    if (reply.failure) this.#failure(reply.failure);
    else this.screen.write(say(reply.status ? "ended-status" : "ended", reply), "aside ended");
  }

  /** Each call loads the program afresh, and makes the earlier calls again. */
  async #prompt(work, given, isWanted) {
    const { screen } = this;
    let lines = [...given], shown = 0, echoed = 0, { program } = work;
    if (!given.length) screen.write(say("try-calls"), "aside");
    for (;;) {
      if (lines.length > shown) {
        this.#page.state("running");
        const reply = await this.#ask({ action: "call", ...program, lines, lang });
        if (!isWanted()) return;
        const results = reply?.results ?? [];
        for (const [index, { printed, failure }] of results.entries()) {
          if (index < Math.min(shown, results.length - 1)) continue;
          if (index >= echoed) screen.write(">>> "), screen.typed(lines[index].replaceAll("\n", "\n... "));
          screen.write(printed.replace(/[^\n]$/, "$&\n"));
          if (failure) this.#failure(failure);
        }
        // What was stopped would stop every later call too.
        lines = lines.slice(0, results.length).filter((_, index) => !results[index].failure || results[index].failure.error);
        shown = echoed = lines.length;
      }
      this.#page.state();
      screen.write(">>> ");
      const line = await screen.read(!given.length && !matchMedia("(pointer: coarse)").matches);
      screen.typed(line);
      if (line === END_OF_INPUT) return screen.close();
      if (line.trim()) echoed = lines.push(line.trim());
      ({ program } = work);
    }
  }

  #failure({ says, places, place, error, notes }) {
    const where = places.map(([name, code]) => element("span", "where", name, element("code", "", code)));
    this.screen.add(element("span", "failure", element("b", "", says), ...where,
      ...error ? [element("code", "", error)] : [], ...notes.map((note) => element("span", "", note))));
    if (place) this.#page.mark(place, error || says);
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
