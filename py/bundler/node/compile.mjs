// Runs guest/compile_archive.py in stock Pyodide. Arguments: compiler folder, work folder, -O level
// and, for askagain itself, the folder of the libraries that it imports.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "../../../site/node_modules/pyodide/pyodide.mjs";

const [compiler, work, optimize, libraries] = process.argv.slice(2);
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
  if (libraries) {
    pyodide.mountNodeFS("/libraries", libraries);
    pyodide.runPython("sys.path.append('/libraries')");
    pyodide.pyimport("record_generated").record_generated("/archive/modules.zip");
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
