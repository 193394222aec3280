/** Parts of one view, of which one shows at a time. */
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";

interface Props {
  labels: string[];
  children(label: string, isCurrent: boolean): ComponentChildren;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs({ labels, children }: Props) {
  const id = useId();
  const [wanted, setWanted] = useState("");
  const current = Math.max(0, labels.indexOf(wanted));
  if (labels.length < 2) return <>{labels.map((label) => children(label, true))}</>;
  const move = ({ key }: KeyboardEvent) => {
    const next = (current + (STEPS[key] ?? 0) + labels.length) % labels.length;
    if (next === current) return;
    setWanted(labels[next] ?? "");
    document.getElementById(`${id}-tab-${next}`)?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist">
        {labels.map((label, at) => (
          <button
            key={label}
            id={`${id}-tab-${at}`}
            type="button"
            role="tab"
            aria-selected={at === current}
            aria-controls={`${id}-${at}`}
            tabIndex={at === current ? 0 : -1}
            onClick={() => setWanted(label)}
            onKeyDown={move}
          >
            {label}
          </button>
        ))}
      </div>
      {labels.map((label, at) => (
        <div
          key={label}
          id={`${id}-${at}`}
          role="tabpanel"
          aria-labelledby={`${id}-tab-${at}`}
          hidden={at !== current}
        >
          {children(label, at === current)}
        </div>
      ))}
    </>
  );
}
