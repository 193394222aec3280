/** The open study's name, and the ways to keep it and to go back on a change. */
import { engineState } from "../engine/client";
import { pristinePage } from "../engine/runtime";
import { clearKeptWork, isKept, keeping, trouble } from "../keeping/browser";
import { offerKeeping } from "../keeping/KeepWork";
import { destination, isSaving, saveProject, saveProjectAs } from "../keeping/saving";
import { download } from "../state/files";
import { canRedo, canUndo } from "../state/history";
import { accepted, draft, facts, hasRuns, isUnsaved, NO_PROJECT, redo, undo } from "../state/study";

function Keeping() {
  if (keeping.value === "off") {
    return draft.value === NO_PROJECT || trouble.value ? null : (
      <button type="button" class="small" onClick={offerKeeping}>
        Keep in browser…
      </button>
    );
  }
  const waiting = keeping.value === "restoring" ? "Restoring your work…" : "Keeping…";
  return (
    <>
      <span class={trouble.value ? "badge warning" : "badge"}>
        {isKept.value ? "Kept in this browser" : trouble.value ? "Not kept" : waiting}
      </span>
      <button type="button" class="small" onClick={clearKeptWork}>
        Clear kept work
      </button>
    </>
  );
}

function Saving() {
  const file = destination.value?.handle.name;
  return (
    <>
      {isSaving.value ? (
        <span class="badge">Saving…</span>
      ) : (
        isUnsaved.value && <span class="badge warning">Unsaved</span>
      )}
      <button type="button" class="small" title={file && `To ${file}`} onClick={saveProject}>
        Save project
      </button>
      {file && (
        <button type="button" class="small" onClick={saveProjectAs}>
          Save as…
        </button>
      )}
    </>
  );
}

export function StudyBar() {
  const { study, files } = accepted.value;
  const name = study.title || (files.length > 1 ? `${files.length} files` : files[0]?.name);
  const runs = facts.value?.runs ?? 0;
  const isHosted = location.protocol.startsWith("http");
  return (
    <div class="actions">
      {hasRuns.value && (
        <span class="study-name">
          {study.synthetic && <span class="badge">Invented data</span>} {name}
          <span class="help">{` · ${runs.toLocaleString("en")} ${runs === 1 ? "run" : "runs"}`}</span>
        </span>
      )}
      {(draft.value !== NO_PROJECT || canRedo.value || canUndo.value) && (
        <>
          <button type="button" class="small" disabled={!canUndo.value} onClick={undo}>
            Undo<span class="hidden"> last edit</span>
          </button>
          <button type="button" class="small" disabled={!canRedo.value} onClick={redo}>
            Redo
          </button>
        </>
      )}
      <Keeping />
      {draft.value !== NO_PROJECT && <Saving />}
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
