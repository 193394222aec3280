import { signal } from "@preact/signals";
import { CheckField, NumberField } from "../components/forms/fields";
import { FieldIssues } from "../components/results/Issues";
import { ResultView, useResult } from "../components/results/ResultView";
import { Tabs } from "../components/results/Tabs";
import { CsvButton, Heading, titleOf } from "../components/study/StudyView";
import type { Focus } from "../engine/client";
import { guardTyped } from "../keeping/leaving";
import { hasRuns, studySource } from "../state/study";
import { PLAN_FIELDS } from "../types.generated";

/** `inputs` always show, and `options` wait behind a fold. */
const QUESTIONS = {
  "How often should I ask?": {
    question: "repeats",
    inputs: ["roster_prompts", "margin", "engine_count"],
    options: [],
  },
  "More prompts or more runs?": {
    question: "budget",
    inputs: ["budget", "engine_count"],
    options: [],
  },
  "Would a trial find the gain?": {
    question: "trial",
    inputs: ["prompts", "runs", "effect"],
    options: ["trial_margin", "simulations", "seed"],
  },
};
type Label = keyof typeof QUESTIONS;

const inputs = signal<Record<string, number | null>>(
  Object.fromEntries(PLAN_FIELDS.map(({ key, value }) => [key, value])),
);
guardTyped(inputs);
const wantsBaseline = signal(false);

function Inputs({ keys }: { keys: string[] }) {
  const fields = keys.flatMap((wanted) => PLAN_FIELDS.filter(({ key }) => key === wanted));
  return (
    <div class="fields">
      {fields.map(({ key, label, help, kind }) => (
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

const usesBaseline = () => wantsBaseline.value && hasRuns.value;

const planQuery = (focus: Focus) => ({
  view: "plan",
  focus,
  typed: inputs.value,
  source: usesBaseline() ? studySource : undefined,
});

function Question({ label }: { label: Label }) {
  const { question, inputs: own, options } = QUESTIONS[label];
  const query = planQuery({ question });
  const remote = useResult(query);
  const folded = usesBaseline() ? options : ["spread", "drift", ...options];
  return (
    <FieldIssues value={remote.refusal?.issues ?? []}>
      <div class="panel planner">
        <Inputs keys={usesBaseline() ? own : [...own, "rate"]} />
        {hasRuns.value && (
          <CheckField
            label="Take the rate, spread and drift from the open study"
            path="baseline"
            value={usesBaseline()}
            onChange={(value) => {
              wantsBaseline.value = value;
            }}
          />
        )}
        {folded.length > 0 && (
          <details>
            <summary>Options</summary>
            <Inputs keys={folded} />
          </details>
        )}
      </div>
      <ResultView remote={remote} query={query} />
    </FieldIssues>
  );
}

export function Planner() {
  return (
    <>
      <Heading title={titleOf("plan")}>
        <CsvButton query={planQuery({})} />
      </Heading>
      <Tabs labels={Object.keys(QUESTIONS)}>
        {(label, isCurrent) => isCurrent && <Question label={label as Label} />}
      </Tabs>
    </>
  );
}
