import { QueryView } from "../components/ResultView";
import { CsvButton, StudyView, studyQuery, Toolbar, titleOf } from "../components/StudyView";

export function Runs() {
  const query = studyQuery("runs");
  return (
    <StudyView
      title={titleOf("runs")}
      needs="Here you can read any answer with its matches marked, and overturn one."
      actions={<CsvButton query={query} />}
    >
      <p class="intro">Open a run to read its answer, check the matches and overturn any.</p>
      <Toolbar />
      <QueryView query={query} />
    </StudyView>
  );
}
