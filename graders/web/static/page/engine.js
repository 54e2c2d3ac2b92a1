// The page's side of the worker: downloads Python, asks one thing at a time, and ends what hangs.

// A loop inside C lets no tick through. Silence is counted in looks, so a suspended laptop adds none.
const LOOK_MS = 250, SILENT_LOOKS = 20, SILENT_LOOKS_AGAIN = 8;
// A request that is no longer wanted may still end sooner than Python would restart.
const GRACE_MS = 1500;
const DOWNLOAD_SHARE = 0.6;

export class Stopped extends Error {}

export class Engine {
  #site; #onProgress; #parts; #worker; #booted;
  // The page is painted first. A hidden tab paints nothing, and must not wait for it.
  #queue = new Promise((resolve) => { requestAnimationFrame(() => setTimeout(resolve)); setTimeout(resolve, 1000); });
  #interrupt = () => {};
  #epoch = 0;

  /** `onProgress` gets a fraction, which is 1 once Python is ready. */
  constructor(site, onProgress) {
    this.#site = site;
    this.#onProgress = onProgress;
  }

  /** `onPrinted` is given all that the program has printed so far, each time that it grows. */
  ask(request, onPrinted) {
    const epoch = this.#epoch;
    const reply = this.#queue.then(() => this.#insist(request, epoch, onPrinted));
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** Whatever has been asked is rejected with Stopped. */
  stop() {
    this.#epoch++;
    this.#interrupt();
  }

  /**
   * A worker that hangs is replaced, and the request starts again. At the same position, the second
   * try follows the program line by line, and the third is told where it hangs, and goes on from there.
   */
  async #insist(request, epoch, onPrinted) {
    for (const hangs = {}; ;) {
      await (this.#booted ??= this.#boot());
      if (epoch !== this.#epoch) throw new Stopped();
      const { reply, position, trail } = await this.#send({ request, hangs }, { onPrinted });
      if (reply) return reply;
      this.#booted = this.#boot();
      this.#booted.catch(() => {});
      if (position in hangs) hangs[position] = trail;
      else hangs[position] = Object.keys(hangs).length > 1 ? "[]" : null;
    }
  }

  async #boot() {
    this.#worker?.terminate();
    try {
      const isFirst = !this.#parts;
      this.#parts ??= await this.#download();
      this.#worker = new Worker(new URL("../worker/main.js", import.meta.url), { type: "module" });
      const onProgress = (done) => isFirst && this.#onProgress(DOWNLOAD_SHARE + (1 - DOWNLOAD_SHARE) * done);
      await this.#send({ boot: this.#parts }, { onProgress });
      this.#onProgress(1);
    } catch (error) {
      this.#booted = null;
      throw error;
    }
  }

  #send(message, { onProgress, onPrinted }) {
    let watch;
    const allowed = Object.keys(message.hangs ?? {}).length ? SILENT_LOOKS_AGAIN : SILENT_LOOKS;
    return new Promise((resolve, reject) => {
      let position = null, trail = "[]", looks = 0, printed = "";
      watch = setInterval(() => {
        if (position !== null && ++looks > allowed) resolve({ position, trail });
      }, LOOK_MS);
      const fail = (why) => {
        this.#booted = null;
        reject(new Error(why));
      };
      if (message.request?.files) this.#interrupt = () => setTimeout(resolve, GRACE_MS, {});
      this.#worker.onerror = (event) => fail(event.message ?? "worker");
      this.#worker.onmessage = ({ data }) => {
        looks = 0;
        if (data.position) [position, trail] = [data.position, "[]"];
        else if (data.resting) position = null;
        else if (data.trail) trail = data.trail;
        else if (data.printed) onPrinted?.(printed += data.printed);
        else if (data.progress) onProgress(data.progress);
        else if (data.failure) fail(data.failure);
        else if (data.reply) resolve(data);
      };
      this.#worker.postMessage(message);
    }).finally(() => {
      clearInterval(watch);
      this.#interrupt = () => {};
    });
  }

  async #download() {
    const { app, python, sizes, engine, compiled } = this.#site;
    const total = Object.values(sizes).reduce((sum, size) => sum + size);
    let received = 0;
    const get = async (name) => {
      const response = await fetch(name);
      if (!response.ok) throw new Error(`${name}: ${response.status}`);
      const bytes = new Uint8Array(sizes[name]), reader = response.body.getReader();
      for (let at = 0, part; (part = (await reader.read()).value); at += part.length) {
        bytes.set(part, at);
        this.#onProgress(DOWNLOAD_SHARE * (received += part.length) / total);
      }
      return bytes;
    };
    const [wasm, stdlib, code, course] = await Promise.all([
      get(`${python}pyodide.asm.wasm`).then(WebAssembly.compile),
      get(`${python}python_stdlib.zip`), get(`${app}engine.zip`), get(`${app}course.zip`),
    ]);
    const archives = { stdlib, engine: code, course };
    return { python: new URL(python, location.href).href, wasm, archives, engine, compiled };
  }
}
