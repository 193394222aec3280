// Prints esbuild's output and inputs as JSON. Argument: esbuild's options as JSON.
import { createRequire } from "node:module";

const esbuild = createRequire(new URL("../../../site/", import.meta.url))("esbuild");
const options = { ...JSON.parse(process.argv[2]), outdir: "out", write: false, metafile: true };
try {
  const { outputFiles, metafile } = await esbuild.build(options);
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  console.log(JSON.stringify({ code: outputFiles[0].text, inputs }));
} catch (error) {
  // esbuild has already printed what it found wrong in the sources.
  if (!error.errors) throw error;
  process.exitCode = 1;
}
