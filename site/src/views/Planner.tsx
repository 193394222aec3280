import { signal } from "@preact/signals";
import { CheckField, NumberField } from "../components/fields";
import { FieldIssues } from "../components/Issues";
import { ResultView, useResult } from "../components/ResultView";
import { CsvButton, Heading, titleOf } from "../components/StudyView";
import { guardTyped } from "../keeping/leaving";
import { hasRuns, studySource } from "../state/study";
import { PLAN_FIELDS } from "../types.generated";

const GUESSES = ["rate", "spread", "drift"];
const GOALS = ["margin", "budget"];
const SIMULATION = ["simulations", "seed"];
const TRIAL = PLAN_FIELDS.map(({ key }) => key).filter(
  (key) => ![GUESSES, GOALS, SIMULATION].flat().includes(key),
);

const inputs = signal<Record<string, number | null>>(
  Object.fromEntries(PLAN_FIELDS.map(({ key, value }) => [key, value])),
);
guardTyped(inputs);
const wantsBaseline = signal(false);

function Inputs({ keys }: { keys: string[] }) {
  return (
    <div class="fields">
      {PLAN_FIELDS.filter(({ key }) => keys.includes(key)).map(({ key, label, help, kind }) => (
        <NumberField
          key={key}
          label={kind === "share" ? `${label}, %` : label}
          help={help}
          path={key}
          percent={kind === "share"}
          value={inputs.value[key] ?? null}
          onChange={(value) => {
            inputs.value = { ...inputs.value, [key]: value };
          }}
        />
      ))}
    </div>
  );
}

export function Planner() {
  const usesBaseline = wantsBaseline.value && hasRuns.value;
  const query = {
    view: "plan",
    typed: inputs.value,
    source: usesBaseline ? studySource : undefined,
  };
  const remote = useResult(query);
  return (
    <FieldIssues value={remote.refusal?.issues ?? []}>
      <Heading title={titleOf("plan")}>
        <CsvButton query={query} />
      </Heading>
      <div class="panel">
        {hasRuns.value && (
          <CheckField
            label="Take the rate, spread and drift from the open study"
            path="baseline"
            value={usesBaseline}
            onChange={(value) => {
              wantsBaseline.value = value;
            }}
          />
        )}
        <Inputs keys={usesBaseline ? GOALS : [...GUESSES, ...GOALS]} />
        <Inputs keys={TRIAL} />
        <details>
          <summary>Simulation</summary>
          <Inputs keys={SIMULATION} />
        </details>
      </div>
      <ResultView remote={remote} query={query} />
    </FieldIssues>
  );
}
