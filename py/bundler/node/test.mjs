// Runs pytest on the payloads of a built page.
// Arguments: the page, the checkout, pytest's folder, a scratch folder, then pytest's arguments.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import createPyodideModule from "../../../site/node_modules/pyodide/pyodide.asm.mjs";
import { loadPyodide } from "../../../site/node_modules/pyodide/pyodide.mjs";

const [page, checkout, tools, scratch, ...pytestArguments] = process.argv.slice(2);
const { bootOptions, EMPTY_ZIP, PACKAGES, unpack } = await import(
  pathToFileURL(join(scratch, "filesystem.mjs"))
);
const { decodeBase85 } = await import(pathToFileURL(join(scratch, "base85.mjs")));
const html = readFileSync(page, "utf8");

function ownBuffer(bytes) {
  return new Uint8Array(bytes).buffer;
}

function payload(name) {
  const opening = `data-payload="${name}">`;
  const start = html.lastIndexOf(opening) + opening.length;
  return ownBuffer(gunzipSync(decodeBase85(html.slice(start, html.indexOf("<", start)))));
}

writeFileSync(join(scratch, "pyodide.asm.wasm"), new Uint8Array(payload("wasm")));
writeFileSync(join(scratch, "python_stdlib.zip"), EMPTY_ZIP);
const pyodide = await loadPyodide({
  ...bootOptions(payload("stdlib")),
  indexURL: scratch,
  createPyodideModule,
});
unpack(pyodide.FS, payload("libraries"), PACKAGES);
unpack(pyodide.FS, payload("askagain"), PACKAGES);
unpack(pyodide.FS, ownBuffer(readFileSync(join(scratch, "unpruned.pack"))), "/unpruned");

// The package's sources stay out of sight, so that only its shipped bytecode can be imported.
const mounts = {
  "/tools": tools,
  "/guest": join(checkout, "py", "bundler", "guest"),
  "/project/checkout/tests": join(checkout, "tests"),
  "/project/shared/data": join(checkout, "..", "shared", "data"),
};
for (const [inside, outside] of Object.entries(mounts)) {
  if (existsSync(outside)) pyodide.mountNodeFS(inside, outside);
}
pyodide.FS.chdir("/project/checkout");
pyodide.FS.writeFile("pyproject.toml", readFileSync(join(checkout, "pyproject.toml")));
try {
  pyodide.runPython("import sys; sys.path += ['/tools', '/guest']");
  process.exitCode = pyodide.pyimport("run_tests").run(pyodide.toPy(pytestArguments));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
