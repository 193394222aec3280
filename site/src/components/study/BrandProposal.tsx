/** Rivals, domains and aliases found in the runs, to tick and add in one step. */
import { useState } from "preact/hooks";
import { useRemote } from "../../state/remote";
import { declared, edit, studySource } from "../../state/study";
import type { Brand, Proposed } from "../../types.generated";
import { Unanswered } from "../results/ResultView";

const FIRST_SHOWN = 10;

function withAdded(brands: Brand[], { brand }: Proposed): Brand[] {
  const place = brands.findIndex(({ name }) => name === brand.name);
  const known = brands[place];
  if (!known) return [...brands, brand];
  const joined = (key: "aliases" | "domains") => [...new Set([...known[key], ...brand[key]])];
  return brands.with(place, { ...known, aliases: joined("aliases"), domains: joined("domains") });
}

export function BrandProposal({ onPutOff }: { onPutOff?(): void }) {
  const remote = useRemote("proposal", { source: studySource });
  const [chosen, setChosen] = useState<Record<string, boolean>>({});
  const [showsAll, setShowsAll] = useState(false);
  if (!remote.value) return <Unanswered remote={remote} />;
  const { title, basis, rivals, additions } = remote.value;
  if (!rivals.length && !additions.length) return null;
  const shownRivals = showsAll ? rivals : rivals.slice(0, FIRST_SHOWN);
  const isTicked = ({ label, ticked }: Proposed) => chosen[label] ?? ticked;
  const ticked = [...additions, ...shownRivals].filter(isTicked);
  const accept = () => {
    edit({ brands: ticked.reduce(withAdded, declared("brands")) });
    setChosen({});
  };
  const list = (label: string, rows: Proposed[]) =>
    rows.length > 0 && (
      <ul class="ticks" aria-label={label}>
        {rows.map((row) => (
          <li key={row.label}>
            <label>
              <input
                type="checkbox"
                checked={isTicked(row)}
                onChange={({ currentTarget }) =>
                  setChosen({ ...chosen, [row.label]: currentTarget.checked })
                }
              />
              <span>
                <strong>{row.label}</strong> <span class="help">{row.count}</span>
                {row.detail && <small>{row.detail}</small>}
              </span>
            </label>
          </li>
        ))}
      </ul>
    );
  return (
    <section class="block" data-proposal aria-busy={remote.busy}>
      <h2>{title}</h2>
      <p class="help">{basis}</p>
      {list("Rivals", shownRivals)}
      {list("For brands that you track", additions)}
      <div class="actions">
        <button
          type="button"
          class="primary"
          disabled={!ticked.length || remote.busy}
          onClick={accept}
        >
          Add the {ticked.length > 1 && `${ticked.length} `}ticked
        </button>
        {onPutOff && (
          <button type="button" onClick={onPutOff}>
            Not now
          </button>
        )}
        {rivals.length > shownRivals.length && (
          <button type="button" class="link" onClick={() => setShowsAll(true)}>
            Show {rivals.length - shownRivals.length} more
          </button>
        )}
      </div>
    </section>
  );
}
