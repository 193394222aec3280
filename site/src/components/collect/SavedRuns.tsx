/** The runs collected so far, the latest first, to correct or remove. */
import { useState } from "preact/hooks";
import { changeCollected } from "../../state/collecting";
import { reported } from "../../state/files";
import { useRemote } from "../../state/remote";
import { studySource } from "../../state/study";
import type { SavedRun } from "../../types.generated";
import { Pager } from "../results/Pager";

interface Props {
  /** While one run is being corrected, the rows of the file must stay where they are. */
  isLocked: boolean;
  onCorrect(saved: SavedRun): void;
  onRemoved(saved: SavedRun): void;
}

export function SavedRuns({ isLocked, onCorrect, onRemoved }: Props) {
  const [wanted, setWanted] = useState({ search: "", offset: 0 });
  const [isRemoving, setRemoving] = useState(false);
  const { value, busy } = useRemote("saved_runs", { source: studySource, ...wanted });
  if (!value || (!value.matching && !wanted.search && !busy)) return null;
  const remove = async (saved: SavedRun) => {
    setRemoving(true);
    const change = { run: null, row: saved.row, was: saved.run, insist: true };
    if (!(await reported(changeCollected(change))).refusal) onRemoved(saved);
    setRemoving(false);
  };
  const disabled = isLocked || busy || isRemoving;
  return (
    <section class="block" data-saved aria-busy={busy}>
      <div class="block-head">
        <h2>Collected so far</h2>
        <input
          type="search"
          class="search-box"
          aria-label="Search what was collected"
          placeholder="Search"
          value={wanted.search}
          onInput={({ currentTarget }) => setWanted({ search: currentTarget.value, offset: 0 })}
        />
      </div>
      {!value.matching && <p class="missing">Nothing matches.</p>}
      <ul class="rows">
        {value.runs.map((saved) => (
          <li key={saved.row}>
            <span>
              <strong>{saved.about}</strong>
              <small>{saved.excerpt}</small>
            </span>
            <button
              type="button"
              class="small"
              disabled={disabled}
              onClick={() => onCorrect(saved)}
            >
              Correct<span class="hidden"> {saved.about}</span>
            </button>
            <button type="button" class="small" disabled={disabled} onClick={() => remove(saved)}>
              Remove<span class="hidden"> {saved.about}</span>
            </button>
          </li>
        ))}
      </ul>
      <Pager
        offset={wanted.offset}
        size={value.size}
        total={value.matching}
        onMove={(offset) => setWanted({ ...wanted, offset })}
      />
    </section>
  );
}
