// Starts Pyodide from what the page has downloaded, cut off from the network and the time zone.

const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...Array(18).fill(0)]);
const ENVIRONMENT = {
  HOME: "/tmp", CROUPIER_CACHE: "/tmp/cache", PYTHONHASHSEED: "0", PYTHONUTF8: "1",
  PYTHONPATH: "/lib/python3.14", PYTHONPYCACHEPREFIX: "/bytecode", PYTHONINSPECT: "", TERM: "xterm", TZ: "UTC",
};

/** Gives a function that starts one Python, with these files: {prefix: {name: bytes}}. */
export async function starter(home, wasm) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${home}pyodide.js`), import(`${home}pyodide.asm.js`),
  ]);
  for (const name of ["WebSocket", "XMLHttpRequest", "EventSource"]) self[name] = undefined;
  // Pyodide asks for two files. The first is compiled already, and the second is unpacked below:
  // as plain files, the standard library gets its bytecode kept, and the host sees it being imported.
  self.fetch = async () => new Response(EMPTY_ZIP);
  WebAssembly.instantiateStreaming = async (_, imports) => (
    { module: wasm, instance: await WebAssembly.instantiate(wasm, imports) }
  );
  keepUniversalTime();
  return (trees) => loadPyodide({
    indexURL: home,
    createPyodideModule,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    jsglobals: {},
    env: { ...ENVIRONMENT },
    fsInit: async (FS) => {
      for (const [prefix, files] of Object.entries(trees)) {
        for (const name in files) if (!name.endsWith("/")) put(FS, prefix + name, files[name]);
      }
    },
  });
}

export function put(FS, path, bytes) {
  const folder = path.slice(0, path.lastIndexOf("/"));
  if (!FS.analyzePath(folder).exists) FS.mkdirTree(folder);
  FS.writeFile(path, bytes, { canOwn: true });
  FS.utime(path, 1e12, 1e12); // Bytecode is only valid for a source of the same date.
}

/** Frozen answers were made in UTC, and Pyodide takes its local time from Date. */
function keepUniversalTime() {
  const Local = Date;
  self.Date = class extends Local {
    constructor(...parts) { super(...(parts.length > 1 ? [Local.UTC(...parts)] : parts)); }
    getTimezoneOffset() { return 0; }
  };
  for (const part of ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds"]) {
    Date.prototype[`get${part}`] = Local.prototype[`getUTC${part}`];
  }
}
