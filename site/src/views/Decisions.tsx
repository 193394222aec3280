import { ResultView, useResult } from "../components/results/ResultView";
import { CsvButton, StudyView, studyQuery, titleOf } from "../components/study/StudyView";
import type { Focus } from "../engine/client";
import { accepted, edit, facts, study } from "../state/study";

export function Decisions() {
  const query = studyQuery("decisions");
  const remote = useResult(query);
  const { overrides } = study.value;
  // Rows go by their place in the study, so they must be of the study as it now stands.
  const isStale = remote.busy || overrides !== accepted.value.study.overrides;
  const remove = ({ number }: Focus) => (
    <button
      type="button"
      class="small"
      disabled={isStale}
      onClick={() => edit({ overrides: overrides.toSpliced(Number(number), 1) })}
    >
      Remove<span class="hidden"> the decision on {overrides[Number(number)]?.brand}</span>
    </button>
  );
  const answer = remote.value && {
    ...remote.value,
    issues: remote.value.issues.map((issue) => ({
      ...issue,
      actions: issue.actions.filter(({ screen }) => screen !== "decisions"),
    })),
  };
  return (
    <StudyView
      title={titleOf("decisions")}
      needs="Here you will see every match that you overturned, and can take any back."
      actions={overrides.length > 0 && <CsvButton query={query} />}
    >
      <ResultView
        remote={{ ...remote, value: answer }}
        query={query}
        controls={{ decisions: { label: "Remove", draw: remove } }}
      />
      <ClosedLayouts />
    </StudyView>
  );
}

/** The choices of an open file are changed under Check. Those of a removed one are kept here. */
function ClosedLayouts() {
  const { layouts } = study.value;
  const open = new Set(facts.value?.reports.flatMap(({ name, alike }) => [name, ...alike]));
  const closed = layouts.filter(({ file }) => !open.has(file));
  if (!closed.length) return null;
  return (
    <details class="fold">
      <summary>Mappings kept from removed files</summary>
      <ul class="rows">
        {closed.map((layout, at) => (
          <li key={at}>
            <span>
              Files like <strong>{layout.file}</strong> take its columns and date order.
            </span>
            <button
              type="button"
              class="small"
              onClick={() => edit({ layouts: layouts.filter((other) => other !== layout) })}
            >
              Forget<span class="hidden"> {layout.file}</span>
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
