import { SelectField, YES_NO_UNKNOWN } from "../components/forms/fields";
import { QueryView } from "../components/results/ResultView";
import { CsvButton, StudyView, studyQuery, titleOf } from "../components/study/StudyView";
import { study } from "../state/study";

import { field } from "./TrialDesign";

export function TrialResult() {
  const query = studyQuery("trial");
  return (
    <StudyView
      title={titleOf("trial")}
      needs="This needs dated runs from before and after the change, on target and control prompts."
      actions={
        <>
          <a class="button" href="#trial-design">
            {study.value.trial ? "See the design" : "Design a trial"}
          </a>
          {study.value.trial && <CsvButton query={query} />}
        </>
      }
    >
      {study.value.trial && (
        <div class="toolbar">
          <div class="fields">
            <SelectField
              {...field("retrievable", "The page became retrievable")}
              options={YES_NO_UNKNOWN}
            />
          </div>
        </div>
      )}
      <QueryView query={query} />
    </StudyView>
  );
}
