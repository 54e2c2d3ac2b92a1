// <step-trace data-trace="…"> steps through a recorded run. The data is that of report/stepper.py.
customElements.define("step-trace", class extends HTMLElement {
  #data; #parts = {};

  connectedCallback() {
    const details = this.closest("details");
    details.hidden = false;
    details.addEventListener("toggle", () => this.#data || this.#build());
  }

  #add(parent, tag, name, text = "") {
    return parent.appendChild(Object.assign(document.createElement(tag), { className: name, textContent: text }));
  }

  #build() {
    const { code, moments, words } = this.#data = JSON.parse(this.dataset.trace), parts = this.#parts;
    const controls = this.#add(this, "div", "controls");
    parts.back = this.#add(controls, "button", "", `← ${words.back}`);
    parts.slider = Object.assign(this.#add(controls, "input", ""), { type: "range", min: 1, max: moments.length, value: 1, ariaLabel: words.step });
    parts.count = this.#add(controls, "span", "count");
    parts.next = this.#add(controls, "button", "", `${words.next} →`);
    parts.code = Object.assign(this.#add(this, "div", "code"), { tabIndex: 0 });
    parts.state = Object.assign(this.#add(this, "div", "state"), { ariaLive: "polite" });
    const hasSeveralFiles = new Set(code.map(([file]) => file).filter(Boolean)).size > 1;
    parts.rows = code.map(([file, line, number, text], at) => {
      const [fileBefore, lineBefore] = code[at - 1] ?? [];
      if (file && file !== fileBefore && hasSeveralFiles) this.#add(parts.code, "p", "soft", file);
      const isApart = at && file && (file !== fileBefore || line > lineBefore + 1);
      const row = this.#add(parts.code, "div", isApart ? "apart" : "");
      this.#add(row, "span", "soft", file ? number : ">>>");
      // As padding, so that a line which wraps stays at its depth.
      this.#add(row, "code", "", text.trimStart()).style.setProperty("--indent", text.length - text.trimStart().length);
      return row;
    });
    const by = (change) => this.#show(parts.slider.valueAsNumber + change);
    parts.back.onclick = () => by(-1);
    parts.next.onclick = () => by(1);
    parts.slider.oninput = () => by(0);
    this.parentNode.addEventListener("keydown", (event) => {
      const change = { ArrowLeft: -1, ArrowRight: 1, Home: -moments.length, End: moments.length }[event.key];
      if (!change || !this.parentNode.open || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      by(change);
    });
    by(0);
  }

  #show(wanted) {
    const { moments } = this.#data, { back, next, slider, count, code, rows } = this.#parts;
    slider.value = wanted;
    const step = slider.valueAsNumber, current = rows[moments[step - 1][0]];
    count.textContent = `${step} / ${moments.length}`;
    // Not `disabled`, which would take the focus away.
    back.ariaDisabled = step === 1;
    next.ariaDisabled = step === moments.length;
    for (const row of rows) row.ariaCurrent = row === current ? "step" : null;
    const above = current.offsetTop - code.scrollTop;
    if (above < 0 || above + current.offsetHeight > code.clientHeight) code.scrollTop = current.offsetTop - code.clientHeight / 3;
    this.#showState(moments.slice(0, step));
  }

  #showState(past) {
    const { words, moments, end } = this.#data, { state } = this.#parts;
    const [, call, depth, , changed, printed, event] = past.at(-1), before = new Map(), stack = [];
    for (const moment of past) {
      stack[moment[2]] = moment[3] || words.main;
      if (moment[1] === call && moment !== past.at(-1)) for (const pair of Object.entries(moment[4])) before.set(...pair);
    }
    state.replaceChildren();
    const told = [event, past.length === moments.length ? end : ""].filter(Boolean).join(" ");
    if (told) this.#add(state, "p", "event", told);
    const variables = new Map([...before, ...Object.entries(changed)]);
    if (variables.size) {
      const callers = stack.slice(0, depth + 1).filter(Boolean);
      this.#add(state, "p", "soft", `${words.variables} · ${depth > 3 ? "… › " : ""}${callers.slice(-4).join(" › ")}`);
    }
    const list = this.#add(state, "dl", "");
    for (const [name, text] of variables) {
      const isChanged = Object.hasOwn(changed, name);
      this.#add(list, "dt", isChanged ? "changed" : "", name);
      this.#showValue(this.#add(list, "dd", ""), text, isChanged ? before.get(name) ?? "" : text);
    }
    const output = past.map((moment) => moment[5]).join("");
    if (!output) return;
    this.#add(state, "p", "soft", words.output);
    const screen = this.#add(state, "pre", "", output.slice(0, output.length - printed.length));
    this.#add(screen, "mark", "", printed);
    screen.scrollTop = screen.scrollHeight;
  }

  /** A list is a row of numbered boxes. A dictionary or an object has a line for each key. */
  #showValue(parent, text, old) {
    const [, opening, items] = this.#split(text), oldItems = this.#split(old)[2];
    const isRow = opening === "[" || opening === "(";
    if (!items.length || (!isRow && items.length < 2)) {
      this.#add(parent, "code", text === old ? "" : "changed", text);
      if (old && text !== old) this.#add(parent, "span", "soft", ` · ${this.#data.words.was} ${old}`);
      return;
    }
    parent.className = isRow ? "row" : "keys";
    this.#add(parent, "code", "", opening);
    items.forEach((item, at) => {
      const box = this.#add(parent, "code", item === oldItems[at] ? "item" : "item changed", item);
      if (isRow && item !== "…") box.dataset.position = at;
    });
    this.#add(parent, "code", "", text.at(-1));
    if (oldItems.length > items.length) this.#add(parent, "span", "soft", `${this.#data.words.was} ${old}`);
  }

  /** The whole, what opens it, and its items. Commas count only outside quotes and brackets. */
  #split(text) {
    const [, opening, inside = ""] = /^(\w*\(|[[{])(.*)[)\]}]$/s.exec(text) ?? [], items = [""];
    let depth = 0;
    for (const [piece] of inside.matchAll(/'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|./gs)) {
      depth += "([{".includes(piece) - ")]}".includes(piece);
      if (piece === "," && !depth) items.push("");
      else items[items.length - 1] += piece;
    }
    return [text, opening, items.map((item) => item.trim()).filter(Boolean)];
  }
});
