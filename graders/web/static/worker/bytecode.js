// Compiling is most of Python's start. What it has compiled is kept for the next visit.

const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export class Bytecode {
  files = {};
  #database;
  #version;
  #saved = 0;

  /** Where the browser allows no storage, it starts empty each time. */
  static async open(version) {
    const bytecode = new Bytecode();
    bytecode.#version = version;
    try {
      const opening = indexedDB.open("croupier-bytecode", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("last");
      bytecode.#database = await done(opening);
      bytecode.files = await done(bytecode.#store("readonly").get(version)) ?? {};
      bytecode.#saved = Object.keys(bytecode.files).length;
    } catch (error) {
      console.warn(error);
    }
    return bytecode;
  }

  collect(FS, folder = "/bytecode") {
    // The course changes with each export, and the version does not cover it.
    if (folder === "/bytecode/course" || folder === "/bytecode/tmp" || !FS.analyzePath(folder).exists) return;
    for (const name of FS.readdir(folder)) {
      const path = `${folder}/${name}`;
      if (name.endsWith(".pyc")) this.files[path] ??= FS.readFile(path);
      else if (!name.includes(".pyc.") && name !== "." && name !== "..") this.collect(FS, path);
    }
  }

  save(...systems) {
    for (const FS of systems) this.collect(FS);
    const count = Object.keys(this.files).length;
    if (!this.#database || count === this.#saved) return;
    this.#saved = count;
    try {
      const store = this.#store("readwrite");
      store.clear();
      store.put(this.files, this.#version);
      store.transaction.commit();
    } catch (error) {
      console.warn(error);
    }
  }

  #store(mode) {
    return this.#database.transaction("last", mode).objectStore("last");
  }
}
