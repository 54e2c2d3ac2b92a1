// An operating system for the Python in which students' programs run: pipe, fork, timer and limits.
// graders/running/browser.py drives it, and languages/python/host/browser.py runs inside.
//
// To fork is to put back a copy of the interpreter's memory, so a program leaves nothing behind.
// That is sound because this Python holds no JavaScript object, and is only entered from here.
import { put } from "./python.js";

const SIGALRM = 14;
// The host's clock runs this much slower than the wall's, as WebAssembly does on a school's laptop.
const SLOWNESS = 3;
const TICK_MS = 50 * SLOWNESS;
// Python raises RecursionError past this much of its own stack. Chromium's gives out at about 250 kB of it.
const STACK_BYTES = 192 * 1024;
// A program that floods the screen has the rest of its output sent at each tick.
const PROMPT_WRITES = 5000;
const encoder = new TextEncoder(), decoder = new TextDecoder();

export class Guest {
  #module; #FS; #entries; #streams;
  #blank; #warm; #current;
  #limits; #written = 0;
  #inbox = []; #outbox = [];
  #isAlive = false; #starved = null;
  #used = 0; #since = null; #nextTick = 0;
  #position = 0; #hangs = {}; #hang = null;
  #isWatched = false; #printed = ""; #writes = 0;

  constructor(pyodide, compiled) {
    this.#module = pyodide._module;
    this.#FS = pyodide.FS;
    this.#device(0, "link", () => this.#receive(), (bytes) => this.#outbox.push(bytes));
    this.#device(1, "clock", () => encoder.encode(this.#spent() / 1000 / SLOWNESS));
    this.#device(2, "trail", () => this.#checkIn(), (bytes) => postMessage({ trail: decoder.decode(bytes) }));
    this.#device(3, "screen", () => new Uint8Array(this.#isWatched ? 1 : 0), (bytes) => this.#print(bytes));
    // Compiled libraries are linked now: a later link would not survive a fork.
    this.#entries = JSON.parse(pyodide.runPython(`
import json, sys
for name in ${JSON.stringify(compiled)}:
    __import__("ctypes").CDLL("/croupier/" + name)
sys.modules["_host"] = type(sys)("_host")
sys.modules["_host"].__path__ = ["/croupier/graders/languages/python/host"]
from _host import browser
browser.prepare()
json.dumps({"warm": id(browser.warm), "turn": id(browser.take_turn)})`));
    const due = () => this.#isTickDue();
    pyodide.setInterruptBuffer({ get 0() { return due() ? SIGALRM : 0; }, set 0(_) {} });
    this.#limitResources();
    this.#streams = [...this.#FS.streams];
    this.#blank = this.#copy();
  }

  /**
   * A new request. `hangs` holds, by position, the places of loops that outlasted earlier tries.
   * If a person watches, the page is sent what the program prints, in case it is stopped.
   */
  expect(hangs, isWatched) {
    this.#position = this.#writes = 0;
    this.#hangs = hangs;
    this.#isWatched = isWatched;
  }

  reset(limits) {
    this.#restore(this.#blank);
    this.#limits = null;
    this.#remove("/tmp");
    this.#FS.mkdirTree("/tmp");
    this.#limits = JSON.parse(limits);
  }

  put(path, data) {
    this.#written = 0;
    put(this.#FS, path, data.toJs());
  }

  warm(setup) {
    this.send(setup);
    this.#enter(this.#entries.warm);
    const module = this.#module;
    module._PyUnstable_ThreadState_SetStackProtection(module._PyThreadState_Get(), module.stackSave() - STACK_BYTES, STACK_BYTES);
    this.#warm = this.#current = this.#copy();
  }

  fork() {
    this.#restore(this.#warm);
    this.#isAlive = true;
  }

  send(text) {
    this.#inbox.push(encoder.encode(text));
  }

  take() {
    const whole = new Uint8Array(this.#outbox.reduce((size, part) => size + part.length, 0));
    this.#outbox.splice(0).reduce((at, part) => (whole.set(part, at), at + part.length), 0);
    return whole;
  }

  /** Runs until the host has nothing to read. Gives the places of a known hang, if it met one. */
  resume(starved) {
    if (!this.#isAlive) return "";
    this.#starved = starved;
    this.#hang = null;
    this.#isAlive = this.#enter(this.#entries.turn);
    this.#starved = null;
    this.#sendPrinted();
    postMessage({ resting: true });
    return this.#hang ?? "";
  }

  /** False if the process has ended: by _exit, at a known hang, or out of the browser's stack. */
  #enter(entry) {
    const stack = this.#module.stackSave();
    this.#current = null;
    this.#since = performance.now();
    try {
      return this.#module._PyObject_CallNoArgs(entry) !== 0;
    } catch (error) {
      if (error.name !== "ExitStatus" && error !== this) console.warn(error);
      return false;
    } finally {
      this.#stopClock();
      this.#module.stackRestore(stack);
    }
  }

  #receive() {
    if (!this.#inbox.length && this.#starved) {
      this.#stopClock();
      this.#starved();
      this.#since = performance.now();
    }
    return this.#inbox.shift() ?? new Uint8Array();
  }

  #checkIn() {
    const position = ++this.#position, known = this.#hangs[position];
    this.#written = 0;
    if (known) {
      this.#hang = known;
      throw this;
    }
    postMessage({ position });
    return new Uint8Array(known === null ? 1 : 0);
  }

  #print(bytes) {
    this.#printed += decoder.decode(bytes);
    if (++this.#writes < PROMPT_WRITES) this.#sendPrinted();
  }

  #sendPrinted() {
    if (this.#printed) postMessage({ printed: this.#printed });
    this.#printed = "";
  }

  #spent() {
    return this.#used + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  #stopClock() {
    this.#used = this.#spent();
    this.#since = null;
  }

  #isTickDue() {
    const spent = this.#spent();
    if (spent < this.#nextTick) return false;
    this.#nextTick = spent + TICK_MS;
    this.#sendPrinted();
    postMessage({ tick: true });
    return true;
  }

  /** All but the stack, which is empty between turns. */
  #copy() {
    const { HEAPU8: heap, _emscripten_stack_get_end: low, stackSave: high, _sbrk: end } = this.#module;
    return [[0, low()], [high(), end(0)]].map(([from, to]) => [heap.slice(from, to), from]);
  }

  #restore(copy) {
    if (this.#current !== copy) for (const [bytes, at] of copy) this.#module.HEAPU8.set(bytes, at);
    this.#current = copy;
    this.#FS.streams.splice(0, Infinity, ...this.#streams);
    this.#streams.forEach((stream, descriptor) => { if (stream) stream.fd = descriptor; });
    this.#FS.chdir("/");
    this.#inbox = [];
    this.#outbox = [];
  }

  #device(number, name, produce, consume) {
    const device = this.#FS.makedev(80, number);
    let rest = new Uint8Array(), restOf = null;
    this.#FS.registerDevice(device, {
      read: (_, buffer, offset, length) => {
        if (!rest.length || restOf !== this.#inbox) [rest, restOf] = [produce(), this.#inbox];
        const part = rest.subarray(0, length);
        rest = rest.subarray(length);
        buffer.set(part, offset);
        return part.length;
      },
      write: (_, buffer, offset, length) => {
        consume(new Uint8Array(buffer.buffer, buffer.byteOffset + offset, length).slice());
        return length;
      },
    });
    this.#FS.mkdev(`/dev/${name}`, 0o666, device);
  }

  #limitResources() {
    const { memory, ERRNO_CODES: codes } = this.#module, FS = this.#FS;
    const grow = memory.grow.bind(memory), write = FS.write;
    memory.grow = (pages) => {
      if (memory.buffer.byteLength + pages * 65536 > this.#limits.memory_mb * 2 ** 20) throw new RangeError();
      return grow(pages);
    };
    FS.write = (stream, buffer, offset, length, ...rest) => {
      if (this.#since !== null && FS.isFile(stream.node.mode) && !stream.path.startsWith("/bytecode/")) {
        const size = Math.max(stream.position + length, stream.flags & 1024 ? stream.node.usedBytes + length : 0);
        if (size > this.#limits.file_mb * 2 ** 20) throw new FS.ErrnoError(codes.EFBIG);
        this.#written += Math.max(size - stream.node.usedBytes, 0);
        if (this.#written > this.#limits.disk_mb * 2 ** 20) throw new FS.ErrnoError(codes.ENOSPC);
      }
      return write(stream, buffer, offset, length, ...rest);
    };
  }

  #remove(path) {
    const FS = this.#FS;
    if (!FS.isDir(FS.lstat(path).mode)) return FS.unlink(path);
    FS.chmod(path, 0o777);
    for (const name of FS.readdir(path)) if (name !== "." && name !== "..") this.#remove(`${path}/${name}`);
    FS.rmdir(path);
  }
}
