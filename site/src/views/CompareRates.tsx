import { signal } from "@preact/signals";
import { TextField } from "../components/forms/fields";
import { revealResult } from "../components/forms/quickTools";
import { FieldIssues } from "../components/results/Issues";
import { ResultView, useResult } from "../components/results/ResultView";
import { CsvButton, Heading, titleOf } from "../components/study/StudyView";
import { guardTyped } from "../keeping/leaving";

const counts = signal({ first: "4 of 7", second: "" });
guardTyped(counts);

export function CompareRates() {
  const query = { view: "counts", typed: counts.value };
  const remote = useResult(query);
  const field = (key: "first" | "second", label: string) => ({
    label,
    path: label,
    value: counts.value[key],
    onChange: (typed: string) => {
      counts.value = { ...counts.value, [key]: typed };
    },
  });
  return (
    <FieldIssues value={remote.refusal?.issues ?? []}>
      <Heading title={titleOf("counts")} />
      <p class="intro">Type how many valid runs named the brand, out of how many.</p>
      <form
        class="panel"
        onSubmit={(event) => {
          event.preventDefault();
          revealResult(event.currentTarget);
        }}
      >
        <div class="fields">
          <TextField {...field("first", "First rate")} help="Such as 4 of 7 runs, or 4/7." />
          <TextField
            {...field("second", "Second rate")}
            help="Optional, to compare with the first."
          />
        </div>
        <div class="actions">
          <button type="submit" class="primary">
            Calculate
          </button>
          <CsvButton query={query} />
        </div>
      </form>
      <ResultView remote={remote} query={query} />
    </FieldIssues>
  );
}
