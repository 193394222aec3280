import { SelectField } from "../components/forms/fields";
import { SettingFields } from "../components/forms/settings";
import { QueryView } from "../components/results/ResultView";
import { CsvButton, StudyView, studyQuery, Toolbar, titleOf } from "../components/study/StudyView";
import { measure } from "../state/shown";
import { MEASURES } from "../types.generated";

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
      title={titleOf("agreement")}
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
