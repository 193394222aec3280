// Runs guest/compile_archive.py in stock Pyodide. Arguments: compiler folder, work folder, -O level.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "../../../site/node_modules/pyodide/pyodide.mjs";

const [compiler, work, optimize] = process.argv.slice(2);
const env = {
  PYTHONOPTIMIZE: optimize,
  // Column positions only underline source text in tracebacks, and the page has no source text.
  PYTHONNODEBUGRANGES: "1",
  // Equal sources then give equal bytecode.
  PYTHONHASHSEED: "0",
  SOURCE_DATE_EPOCH: "1000000000",
};
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/compiler", compiler);
pyodide.mountNodeFS("/guest", fileURLToPath(new URL("../guest", import.meta.url)));
pyodide.mountNodeFS("/archive", work);
try {
  pyodide.runPython("import sys; sys.path += ['/compiler', '/guest']");
  pyodide.pyimport("compile_archive").compile_folder("/archive");
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
