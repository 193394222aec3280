import { SelectField } from "../components/forms/fields";
import { SettingFields } from "../components/forms/settings";
import { QueryView } from "../components/results/ResultView";
import {
  CsvButton,
  StudyView,
  studyQuery,
  TargetField,
  Toolbar,
  titleOf,
} from "../components/study/StudyView";
import { exportStudy } from "../state/files";
import { chosenWindow, fileName, shownFocus, shownWindow } from "../state/shown";
import { facts } from "../state/study";

export function Report() {
  const windows = facts.value?.windows ?? [];
  const start = (shownWindow.value ?? windows[0])?.value ?? "";
  const query = studyQuery("report", { window_start: start });
  const focus = { ...shownFocus.value, ...query.focus };
  const actions = (
    <>
      <CsvButton query={query} />
      <button
        type="button"
        class="primary"
        onClick={() => exportStudy("report", fileName("report", "html"), focus)}
      >
        Export report
      </button>
    </>
  );
  return (
    <StudyView
      title={titleOf("report")}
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
      <QueryView
        query={query}
        inTabs={{ "What moved": <QueryView query={studyQuery("moved", query.focus)} /> }}
      />
    </StudyView>
  );
}
