import { SettingFields } from "../components/forms/settings";
import { QueryView } from "../components/results/ResultView";
import { CsvButton, StudyView, studyQuery, Toolbar, titleOf } from "../components/study/StudyView";

export function Stability() {
  const query = studyQuery("stability");
  return (
    <StudyView
      title={titleOf("stability")}
      needs="This needs prompts that were asked more than once on an engine."
      actions={<CsvButton query={query} />}
    >
      <Toolbar more={<SettingFields names={["names", "empty_pairs", "resamples", "seed"]} />}>
        <SettingFields names={["items"]} />
      </Toolbar>
      <QueryView query={query} />
    </StudyView>
  );
}
