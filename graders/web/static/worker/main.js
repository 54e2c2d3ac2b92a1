// The worker holds two Pythons: the engine, and a guest in which students' programs run.
import { unzipSync } from "../vendor/zip.js";
import { Bytecode } from "./bytecode.js";
import { Guest } from "./guest.js";
import { starter } from "./python.js";

let guest, answer, save;

async function boot({ python, wasm, archives, engine: version, compiled }) {
  const [start, bytecode] = await Promise.all([starter(python, wasm), Bytecode.open(version)]);
  const shared = {
    "/lib/python3.14/": unzipSync(archives.stdlib),
    "/croupier/": unzipSync(archives.engine),
  };
  const engine = await start({ ...shared, "/course/": unzipSync(archives.course), "": bytecode.files });
  postMessage({ progress: 0.25 });
  bytecode.collect(engine.FS);
  const other = await start({ ...shared, "": bytecode.files });
  guest = new Guest(other, compiled);
  postMessage({ progress: 0.5 });
  engine.registerJsModule("_croupier", { guest });
  answer = engine.runPython(`
import gc, sys
gc.set_threshold(50_000)
sys.path.insert(0, "/croupier")
from graders.web.endpoints import answer
answer`);
  save = () => bytecode.save(engine.FS, other.FS);
}

onmessage = async ({ data }) => {
  try {
    if (data.boot) await boot(data.boot);
    else guest.expect(data.hangs, ["run", "call"].includes(data.request.action));
    postMessage({ reply: data.boot ? {} : JSON.parse(answer(JSON.stringify(data.request))) });
    save();
  } catch (error) {
    postMessage({ failure: String(error.message ?? error) });
  }
};
