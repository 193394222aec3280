import { act } from "../../state/actions";
import type { Action } from "../../types.generated";

export function Actions({ actions }: { actions: Action[] }) {
  if (!actions.length) return null;
  return (
    <span class="actions remedies">
      {actions.map((action) => (
        <button key={action.label} type="button" class="small" onClick={() => act(action)}>
          {action.label}
        </button>
      ))}
    </span>
  );
}
