/** The views that are a result and a toolbar, with nothing more to edit. */
import { signal } from "@preact/signals";
import { SelectField } from "../components/fields";
import { QueryView } from "../components/ResultView";
import { CsvButton, StudyView, studyQuery, TargetField, Toolbar } from "../components/StudyView";
import { SettingFields } from "../components/settings";
import { exportStudy } from "../state/files";
import { facts, study } from "../state/study";
import { MEASURES } from "../types.generated";

const NOUNS = { brands: "brands", domains: "domains", urls: "pages" };
const measure = signal("jaccard");
const chosenWindow = signal("");

export function Stability() {
  const query = studyQuery("stability");
  return (
    <StudyView
      title={`Does the same question get the same ${NOUNS[study.value.settings.items]}?`}
      needs="This needs prompts that were asked more than once on an engine."
      actions={<CsvButton query={query} />}
    >
      <Toolbar>
        <SettingFields names={["items", "names", "empty_pairs", "resamples", "seed"]} />
      </Toolbar>
      <QueryView query={query} />
    </StudyView>
  );
}

export function Agreement() {
  const query = studyQuery("agreement", { measure: measure.value });
  const more = (
    <SettingFields
      names={[
        "names",
        "empty_pairs",
        "universe",
        "absence",
        "aggregation",
        "k",
        "top_k_denominator",
        "rbo_p",
        "rbo_ties",
        "rbo_kind",
        "rbo_depth",
        "first_mention_order",
      ]}
    />
  );
  return (
    <StudyView
      title={`Do engines name the same ${NOUNS[study.value.settings.items]}?`}
      needs="This needs an engine column, and prompts asked on two or more engines."
      actions={<CsvButton query={query} />}
    >
      <Toolbar more={more}>
        <SettingFields names={["items"]} />
        <SelectField
          label="Measure"
          path="measure"
          value={measure.value}
          options={Object.entries(MEASURES)}
          onChange={(chosen) => {
            measure.value = chosen;
          }}
        />
        <SettingFields names={["pairing", "ordered"]} />
      </Toolbar>
      <QueryView query={query} />
    </StudyView>
  );
}

export function Report() {
  const windows = facts.value?.windows ?? [];
  const start =
    (windows.find(({ value }) => value === chosenWindow.value) ?? windows[0])?.value ?? "";
  const query = studyQuery("report", { window_start: start });
  const actions = (
    <>
      <CsvButton query={query} />
      <button
        type="button"
        class="primary"
        onClick={() => exportStudy("report", `askagain-report-${start}.html`, query.focus)}
      >
        Export report
      </button>
    </>
  );
  return (
    <StudyView
      title={`How did ${facts.value?.study.target ?? "we"} do, week by week?`}
      needs="This needs a date or time for each run, and a target brand."
      actions={actions}
    >
      <Toolbar>
        <TargetField />
        <SettingFields names={["window"]} />
        {windows.length > 1 && (
          <SelectField
            label="Report on"
            path="window"
            value={start}
            options={windows.map(({ value, label }) => [value, label] as const)}
            onChange={(chosen) => {
              chosenWindow.value = chosen === windows[0]?.value ? "" : chosen;
            }}
          />
        )}
      </Toolbar>
      <QueryView query={query} />
    </StudyView>
  );
}

export function Runs() {
  const query = studyQuery("runs");
  return (
    <StudyView
      title="What did each run say?"
      needs="Here you can read any answer with its matches marked, and overturn one."
      actions={<CsvButton query={query} />}
    >
      <p class="intro">Open a run to read its answer, check the matches and overturn any.</p>
      <Toolbar />
      <QueryView query={query} />
    </StudyView>
  );
}
