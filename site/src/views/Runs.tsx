import { useEffect, useState } from "preact/hooks";
import { QueryView } from "../components/results/ResultView";
import { CsvButton, StudyView, studyQuery, Toolbar, titleOf } from "../components/study/StudyView";

const TYPING_PAUSE_MS = 250;

export function Runs() {
  const [typed, setTyped] = useState("");
  const [text, setText] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setText(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const query = studyQuery("runs", text ? { text } : {});
  return (
    <StudyView
      title={titleOf("runs")}
      needs="Here you can read any answer with its matches marked, and overturn one."
      actions={<CsvButton query={query} />}
    >
      <p class="intro">Open a run to read its answer, check the matches and overturn any.</p>
      <Toolbar />
      <input
        type="search"
        class="search-box"
        placeholder="Search the answers’ text"
        aria-label="Search the answers"
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <QueryView query={query} />
    </StudyView>
  );
}
