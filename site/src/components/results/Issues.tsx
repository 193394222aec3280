/** Problems: beside their cause, and as a list with links to it. */
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Issue } from "../../types.generated";
import { Actions } from "./Actions";

const SHOWN_PER_GROUP = 3;

/** The errors that the fields beneath should look for their own among. */
export const FieldIssues = createContext<Issue[]>([]);

export const fieldId = (path: string) => `field-${path.replace(/[^\w]+/g, "-")}`;

export function useFieldIssue(path: string): Issue | undefined {
  return useContext(FieldIssues).find(
    ({ field }) => field === path || field?.startsWith(`${path}[`),
  );
}

function focusField(issue: Issue): void {
  const path = issue.field ?? "";
  const candidates = [path, path.replace(/\[\d+\]$/, ""), issue.file ?? ""].map(fieldId);
  const field = candidates.map((id) => document.getElementById(id)).find(Boolean);
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
  if (field instanceof HTMLTextAreaElement && issue.row) {
    const lines = field.value.split("\n");
    const start = lines.slice(0, issue.row - 1).reduce((sum, line) => sum + line.length + 1, 0);
    field.setSelectionRange(start, start + (lines[issue.row - 1]?.length ?? 0));
  }
}

interface ListProps {
  issues: Issue[];
  /** Brings the cause on screen. With it, each place becomes a link. */
  reveal?: (issue: Issue) => void;
}

function Line({ issue, reveal }: { issue: Issue } & Pick<ListProps, "reveal">) {
  const follow = () => {
    reveal?.(issue);
    setTimeout(() => focusField(issue), 50);
  };
  return (
    <li>
      {issue.place &&
        (reveal ? (
          <button type="button" class="link" onClick={follow}>
            {issue.place}
          </button>
        ) : (
          <strong>{issue.place}</strong>
        ))}
      {issue.place && ": "}
      {issue.message} {issue.remedy}
      <Actions actions={issue.actions} />
    </li>
  );
}

export function IssueList({ issues, reveal }: ListProps) {
  const codes = [...new Set(issues.map((issue) => issue.code))];
  const lines = (some: Issue[]) => (
    <ul>
      {some.map((issue) => (
        <Line key={issue.place + issue.message} issue={issue} reveal={reveal} />
      ))}
    </ul>
  );
  return (
    <>
      {codes.map((code) => {
        const group = issues.filter((issue) => issue.code === code);
        const rest = group.slice(SHOWN_PER_GROUP);
        return (
          <div key={code} class="issues">
            {lines(group.slice(0, SHOWN_PER_GROUP))}
            {rest.length > 0 && (
              <details>
                <summary>{rest.length} more of this kind</summary>
                {lines(rest)}
              </details>
            )}
          </div>
        );
      })}
    </>
  );
}

export function ErrorBox(props: ListProps & { title: string; children?: ComponentChildren }) {
  return (
    <div class="notice error" role="alert">
      <p>
        <strong>{props.title}</strong>
      </p>
      <IssueList issues={props.issues} reveal={props.reveal} />
      {props.children && <div class="actions">{props.children}</div>}
    </div>
  );
}
