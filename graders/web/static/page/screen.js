// The console's screen and keyboard.
import { $, element } from "./site.js";

export const END_OF_INPUT = "\x04";
// Around the seconds of a sleep: see languages/python/host/browser.py.
const PAUSE = "\ufdd0";
const MAX_CHARACTERS = 60_000;

export class Screen {
  #output = $("output");
  #give = null;
  #pasted = [];
  #history = [];

  constructor() {
    const line = $("line");
    let back = 0;
    $("keyboard").onsubmit = (event) => {
      event.preventDefault();
      this.#history.push(line.value);
      back = 0;
      this.#answer(line.value);
    };
    $("end-input").onclick = () => this.#answer(END_OF_INPUT);
    $("screen").onclick = () => getSelection().isCollapsed && this.#give && line.focus();
    line.onkeydown = (event) => {
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (event.ctrlKey && event.key === "d") this.#answer(END_OF_INPUT);
      else if (step) line.value = this.#history[this.#history.length - (back = Math.min(Math.max(back + step, 0), this.#history.length))] ?? "";
      else return;
      event.preventDefault();
    };
    line.onpaste = (event) => {
      const lines = event.clipboardData.getData("text").split(/\r?\n/);
      if (lines.length < 2) return;
      event.preventDefault();
      lines[0] = line.value + lines[0];
      const rest = lines.pop();
      lines.forEach((each) => this.#answer(each));
      line.value = rest;
    };
  }

  clear() {
    this.close();
    this.#output.replaceChildren();
  }

  /** Whoever waits for a line never gets one. */
  close() {
    this.#give = null;
    this.#pasted = [];
    if (document.activeElement === $("line")) $("screen").focus();
    $("keyboard").hidden = true;
    $("line").value = "";
  }

  write(text, className = "") {
    if (!text) return;
    if (text.length > MAX_CHARACTERS) text = `${text.slice(0, MAX_CHARACTERS / 2)}\n…\n${text.slice(-MAX_CHARACTERS / 2)}`;
    this.add(element("span", className, text));
  }

  add(node) {
    this.#output.append(node);
    this.#scroll();
  }

  /** A program's output, at the pace of its sleeps, for as long as `isWanted()`. */
  async play(text, isWanted) {
    for (const [index, part] of text.split(PAUSE).entries()) {
      if (!isWanted()) return;
      if (index % 2) await new Promise((resolve) => setTimeout(resolve, part * 1000));
      else if (part) this.write(part);
    }
  }

  typed(line) {
    this.write(line === END_OF_INPUT ? "^D\n" : `${line}\n`, "typed");
  }

  /** The field stays open between two questions, so a phone keeps its keyboard, and nothing typed is lost. */
  read(takesFocus) {
    if (this.#pasted.length) return Promise.resolve(this.#pasted.shift());
    const wasHidden = $("keyboard").hidden;
    $("keyboard").hidden = false;
    $("keyboard").className = "waiting";
    if (wasHidden && takesFocus) $("line").focus({ preventScroll: true });
    this.#scroll();
    return new Promise((resolve) => { this.#give = resolve; });
  }

  #answer(line) {
    $("line").value = $("keyboard").className = "";
    if (this.#give) this.#give(line);
    else this.#pasted.push(line);
    this.#give = null;
  }

  #scroll() {
    $("screen").scrollTop = $("screen").scrollHeight;
  }
}
