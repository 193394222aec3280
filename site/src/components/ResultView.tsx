/** Draws any result: the answer in words, headline figures, evidence, method and limits. */
import type { ComponentChildren } from "preact";
import type { Query } from "../engine/client";
import { type Remote, useRemote } from "../state/remote";
import { opener } from "../state/route";
import type { Notice, ShownResult } from "../types.generated";
import { ChartFigure } from "./ChartFigure";
import { DataTable, type RowControl } from "./DataTable";
import { ErrorBox, IssueList } from "./Issues";

interface Extras {
  /** By table name. */
  controls?: Record<string, RowControl>;
  /** Goes between the headline figures and the evidence. */
  children?: ComponentChildren;
  showWarnings?: boolean;
}

export function useResult(query: Query | null): Remote<ShownResult> {
  return useRemote("answer", query && { query });
}

export function QueryView({ query, ...extras }: Extras & { query: Query }) {
  return <ResultView remote={useResult(query)} query={query} {...extras} />;
}

export function Unanswered({ remote }: { remote: Remote<unknown> }) {
  if (!remote.refusal) return remote.busy ? <p class="waiting">Calculating…</p> : null;
  const { issues } = remote.refusal;
  const wasStopped = issues[0]?.code === "stopped";
  return (
    <ErrorBox title="There is no result." issues={issues} reveal={() => undefined}>
      {wasStopped && (
        <button type="button" onClick={remote.retry}>
          Try again
        </button>
      )}
    </ErrorBox>
  );
}

const remark = ({ text, tone }: Notice) => (
  <p key={text} class={`notice remark ${tone}`}>
    {text}
  </p>
);

export function ResultView(props: Extras & { remote: Remote<ShownResult>; query: Query }) {
  const { remote, query } = props;
  const [answer, openRuns] = [remote.value, opener(query, "runs")];
  if (!answer) return <Unanswered remote={remote} />;
  if (answer.needs) {
    return (
      <div class="answer empty" aria-busy={remote.busy}>
        <p class="lead">{answer.needs.message}</p>
        <p>{answer.needs.remedy}</p>
      </div>
    );
  }
  const firstEvidence = Math.max(
    0,
    answer.blocks.findIndex(({ notice }) => !notice),
  );
  return (
    <div class="answer" aria-busy={remote.busy}>
      <div class="summary" aria-live="polite">
        {answer.summary.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
      </div>
      {answer.figures.length > 0 && (
        <dl class="figures">
          {answer.figures.map(({ label, value, detail, runs }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd class="value">
                {runs && openRuns ? (
                  <button
                    type="button"
                    title="Open the runs behind it"
                    onClick={() => openRuns(runs)}
                  >
                    {value}
                  </button>
                ) : (
                  value
                )}
              </dd>
              {detail && <dd class="help">{detail}</dd>}
            </div>
          ))}
        </dl>
      )}
      {props.showWarnings && answer.issues.length > 0 && (
        <div class="notice warning">
          <IssueList issues={answer.issues} />
        </div>
      )}
      {answer.blocks.slice(0, firstEvidence).map(({ notice }) => notice && remark(notice))}
      {props.children}
      <div class="blocks">
        {answer.blocks.slice(firstEvidence).map(({ notice, chart, table }) => {
          if (notice) return remark(notice);
          if (!table) return null;
          if (chart)
            return <ChartFigure key={table.name} query={query} chart={chart} table={table} />;
          const control = props.controls?.[table.name];
          return <DataTable key={table.name} query={query} head={table} control={control} />;
        })}
      </div>
      <SmallPrint answer={answer} />
    </div>
  );
}

function SmallPrint({ answer }: { answer: ShownResult }) {
  const parts = [
    ["How this is calculated", answer.how],
    ["What this cannot show", answer.limits],
  ] as const;
  const settings = Object.entries(answer.method).filter(([, value]) => value !== null);
  if (!answer.how.length && !answer.limits.length) return null;
  return (
    <div class="small-print">
      {parts.map(([title, paragraphs]) => (
        <section key={title}>
          {paragraphs.length > 0 && <h2>{title}</h2>}
          {paragraphs.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
        </section>
      ))}
      <dl class="in-force">
        {settings.map(([name, value]) => (
          <div key={name}>
            <dt>{name.replaceAll("_", " ")}</dt>
            <dd>{typeof value === "boolean" ? ["no", "yes"][Number(value)] : value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
