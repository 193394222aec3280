/** Lays out Python's files. The worker and the tests of the bundle both start through this. */
import type { PyodideAPI, PyodideConfig } from "pyodide";
import { info } from "../../node_modules/pyodide/pyodide-lock.json";

type FileSystem = PyodideAPI["FS"];

/** Emscripten's own way to make a file. `writeFile` looks its path up several times over. */
type MemoryFiles = { createNode(folder: object, name: string, mode: number, device: 0): object };
const READABLE_FILE = 0o100444;

export const STDLIB = "/bundle/stdlib";
export const PACKAGES = "/bundle/packages";

/** Pyodide insists on a zip of the standard library, but plain files import faster. */
export const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 0x05, 0x06, ...new Array(18).fill(0)]);

/** Options that boot Pyodide on our standard library, with no index of packages to fetch. */
export function bootOptions(stdlib: Promise<ArrayBuffer>): PyodideConfig {
  return {
    lockFileContents: JSON.stringify({ info, packages: {} }),
    env: { PYTHONPATH: `${STDLIB}:${PACKAGES}` },
    async fsInit(fs) {
      fs.mkdirTree(PACKAGES);
      unpack(fs, await stdlib, STDLIB);
    },
  };
}

/** Writes the files of a pack (see py/bundler/payloads.py) as views on its buffer. */
export function unpack(fs: FileSystem, pack: ArrayBuffer, root: string): void {
  const indexLength = new DataView(pack).getUint32(0, true);
  const index: [path: string, size: number][] = JSON.parse(
    new TextDecoder().decode(new Uint8Array(pack, 4, indexLength)),
  );
  const memory = fs.filesystems.MEMFS as unknown as MemoryFiles;
  const folders = new Map<string, object>();
  let offset = 4 + indexLength;
  for (const [relative, size] of index) {
    const path = `${root}/${relative}`;
    const cut = path.lastIndexOf("/");
    const place = path.slice(0, cut);
    let folder = folders.get(place);
    if (!folder) {
      fs.mkdirTree(place);
      folder = fs.lookupPath(place, {}).node as object;
      folders.set(place, folder);
    }
    const file = memory.createNode(folder, path.slice(cut + 1), READABLE_FILE, 0);
    Object.assign(file, { contents: new Uint8Array(pack, offset, size), usedBytes: size });
    offset += size;
  }
}
