/** Lays out Python's files. The worker and the tests of the bundle both start through this. */
import type { PyodideAPI, PyodideConfig } from "pyodide";
import { info } from "../../node_modules/pyodide/pyodide-lock.json";

type FileSystem = PyodideAPI["FS"];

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
  const folders = new Set<string>();
  let offset = 4 + indexLength;
  for (const [relative, size] of index) {
    const path = `${root}/${relative}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fs.mkdirTree(folder);
    folders.add(folder);
    fs.writeFile(path, new Uint8Array(pack, offset, size), { canOwn: true });
    offset += size;
  }
}
