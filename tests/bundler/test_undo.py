"""The page's state under Node, with a stand-in for Python that refuses a domain with a space."""

import subprocess
from pathlib import Path

from bundler.paths import SITE

PYTHON = """
export class RuntimeStopped extends Error {}
export const startRuntime = () => ({
  ready: Promise.resolve(),
  async call(request) {
    const study = JSON.parse(request).source?.study;
    const issues = (study?.brands ?? []).flatMap(({ domains }, at) => domains
      .filter((domain) => domain.includes(" "))
      .map((domain) => ({ field: `brands[${at}].domains`, message: `“${domain}” is no domain.` })));
    return { json: JSON.stringify(issues.length ? { refusal: { issues } } : { value: { study } }) };
  },
});
"""
BROWSER = """
globalThis.location = { hash: "" };
globalThis.addEventListener = () => {};
globalThis.document = { documentElement: { dataset: {}, toggleAttribute() {} } };
"""
BUNDLE = """
const [entry, outfile, contents, js] = process.argv.slice(1);
const setup = (build) => build.onLoad({ filter: /engine.runtime\\.ts$/ }, () => ({ contents }));
require("esbuild").build({
  entryPoints: [entry], outfile, bundle: true, platform: "node", banner: { js },
  plugins: [{ name: "python", setup }],
});
"""


def test_undo_redo_and_taking_back_agree_with_a_plain_list_of_steps(tmp_path):
    model, script = Path(__file__).with_name("undo_model.ts"), tmp_path / "model.cjs"
    subprocess.run(["node", "-e", BUNDLE, model, script, PYTHON, BROWSER], cwd=SITE, check=True)
    ran = subprocess.run(["node", script], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    assert int(ran.stdout) > 5, "too few faults were taken back to tell"
