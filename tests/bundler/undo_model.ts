/** Random edits, faults, Undo and Redo on the page's state, held against a plain list of steps. */
import assert from "node:assert/strict";
import { startEngine } from "../../site/src/engine/client";
import { removeFiles, replaceFile } from "../../site/src/state/files";
import { accepted, draft, edit, redo, study, undo } from "../../site/src/state/study";
import { takeBack } from "../../site/src/state/takeBack";
import { BLANK_BRAND } from "../../site/src/types.generated";

let seed = 1;
function below(limit: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}

const settled = () => new Promise((resolve) => setImmediate(resolve));
const shown = () => ({
  study: study.value,
  files: draft.value.files.map(({ name, bytes }) => [name, [...new Uint8Array(bytes)]]),
});

function addDomain(domain: string): void {
  const { brands } = study.value;
  const at = below(brands.length);
  edit({ brands: brands.with(at, { ...brands[at], domains: [...brands[at].domains, domain] }) });
}

function change(turn: number): void {
  const { brands } = study.value;
  const name = `${below(3)}.csv`;
  const bytes = new Uint8Array([turn]).buffer;
  const changes = [
    () => edit({ brands: [{ ...BLANK_BRAND, name: `B${turn}` }, ...brands] }),
    () => edit({ title: `T${turn}` }),
    () => replaceFile(name, bytes),
    () => removeFiles([name]),
    () => addDomain(`d${turn}.example`),
    () => addDomain(`bad ${turn}`),
    () => edit({ brands: brands.toSpliced(below(brands.length), 1) }),
  ];
  const kind = below(brands.length ? changes.length : 4);
  changes[kind]();
  if (kind === 2) assert.equal(draft.value.files.find((f) => f.name === name)?.bytes, bytes);
}

async function main(): Promise<void> {
  startEngine();
  const steps = [shown()];
  let [at, takenBack] = [0, 0];
  for (let turn = 0; turn < 450; turn++) {
    const fault = study.value.brands.flatMap((b) => b.domains).find((d) => d.includes(" "));
    assert.equal(draft.value === accepted.value, !fault);
    const move = below(10);
    if (move < 2) {
      undo();
      at = Math.max(0, at - 1);
    } else if (move < 4) {
      redo();
      at = Math.min(steps.length - 1, at + 1);
    } else if (move === 4 && fault) {
      const expected = structuredClone(shown());
      for (const one of expected.study.brands) one.domains = one.domains.filter((d) => d !== fault);
      takeBack();
      takenBack++;
      steps.splice(++at, Infinity, expected);
    } else {
      change(turn);
      steps.splice(++at, Infinity, shown());
    }
    await settled();
    assert.deepEqual(shown(), steps[at]);
  }
  console.log(takenBack);
}

main();
