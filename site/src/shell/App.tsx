import { useEffect, useRef, useState } from "preact/hooks";
import { FieldIssues } from "../components/Issues";
import { engineState } from "../engine/client";
import { pristinePage } from "../engine/runtime";
import { actionRefusal, download, saveProject } from "../state/files";
import { drills, route } from "../state/route";
import { accepted, canUndo, draftRefusal, facts, hasRuns, isUnsaved, undo } from "../state/study";
import { DrillDialog } from "./DrillDialog";
import { locate } from "./menu";
import { ScreenTabs, SideMenu } from "./Navigation";
import { Activity, Alerts } from "./Status";

function StudyBar() {
  const { study, files } = accepted.value;
  const name = study.title || (files.length > 1 ? `${files.length} files` : files[0]?.name);
  const isHosted = location.protocol.startsWith("http");
  return (
    <div class="actions">
      {hasRuns.value && (
        <span class="study-name">
          {study.synthetic && <span class="badge">Invented data</span>} {name}
          <span class="help"> · {facts.value?.runs.toLocaleString("en")} runs</span>
        </span>
      )}
      {isUnsaved.value && <span class="badge warning">Unsaved</span>}
      {canUndo.value && (
        <button type="button" class="small" onClick={undo}>
          Undo last edit
        </button>
      )}
      {(hasRuns.value || isUnsaved.value) && (
        <button type="button" class="small" onClick={saveProject}>
          Save project
        </button>
      )}
      {isHosted && (
        <button
          type="button"
          class="small"
          disabled={engineState.value === "loading"}
          onClick={() => download("askagain.html", pristinePage())}
        >
          Save for offline use
        </button>
      )}
    </div>
  );
}

export function App() {
  const [entry, [current, label, View]] = locate(route.value, hasRuns.value);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const previous = useRef(current);
  const focusTitle = () => main.current?.querySelector("h1")?.focus({ preventScroll: true });
  useEffect(() => {
    if (previous.current === current) return;
    previous.current = current;
    document.title = `${label} · askagain`;
    actionRefusal.value = null;
    scrollTo(0, 0);
    focusTitle();
  }, [current, label]);
  return (
    <FieldIssues value={draftRefusal.value?.issues ?? []}>
      <header>
        <button type="button" class="skip" onClick={focusTitle}>
          Skip to the content
        </button>
        <a class="logo" href="#calculator">
          ask<span>again</span>
        </a>
        <button
          type="button"
          class="menu small"
          aria-expanded={isMenuOpen}
          onClick={() => setMenuOpen(!isMenuOpen)}
        >
          Menu
        </button>
        <StudyBar />
      </header>
      <SideMenu current={entry} isOpen={isMenuOpen} close={() => setMenuOpen(false)} />
      <main ref={main}>
        <ScreenTabs entry={entry} current={current} />
        {drills.value.length === 0 && <Alerts />}
        <View />
        {drills.value.length === 0 && <Activity />}
      </main>
      <DrillDialog />
    </FieldIssues>
  );
}
