import { useState } from "preact/hooks";
import { Pager } from "../components/results/Pager";
import { QueryView } from "../components/results/ResultView";
import { FileCard } from "../components/study/FileCard";
import { Heading, StudyView, studyQuery, titleOf } from "../components/study/StudyView";
import { useRemote } from "../state/remote";
import { draftRefusal, edit, facts, hasRuns, study, studySource } from "../state/study";

/** A card has dozens of fields, and a study can have thousands of files. */
const CARDS_PER_PAGE = 25;

export function Check() {
  const refused = draftRefusal.value;
  const reports = refused?.reports.length ? refused.reports : (facts.value?.reports ?? []);
  const [wanted, setOffset] = useState(0);
  const offset = wanted < reports.length ? wanted : 0;
  const issuesOf = (name: string) => refused?.issues.filter(({ file }) => file === name) ?? [];
  const faulty = reports.filter(({ name }) => issuesOf(name).length);
  const shown = new Set([...reports.slice(offset, offset + CARDS_PER_PAGE), ...faulty]);
  const cards = (
    <>
      {[...shown].map((report) => {
        const issues = issuesOf(report.name);
        const isOpen = refused ? issues.length > 0 : reports.length === 1;
        return <FileCard key={report.name} report={report} issues={issues} isOpen={isOpen} />;
      })}
      <Pager offset={offset} size={CARDS_PER_PAGE} total={reports.length} onMove={setOffset} />
    </>
  );
  if (refused?.reports.length || (reports.length && !hasRuns.value)) {
    return (
      <>
        <Heading title={titleOf("check")} />
        {cards}
        <Decisions />
      </>
    );
  }
  const onward = (
    <>
      <a class="button" href="#brands">
        Choose brands
      </a>
      <a class="button primary" href="#overview">
        See results
      </a>
    </>
  );
  return (
    <StudyView
      title={titleOf("check")}
      needs="Here you will see every guess made in reading your files, and change any."
      actions={onward}
    >
      <QueryView query={studyQuery("check")} showWarnings>
        <section class="block">
          <h2>How each file was read</h2>
          {cards}
        </section>
        <Decisions />
      </QueryView>
    </StudyView>
  );
}

/** Labels that only the user can judge: engines that may be one, and statuses that may be fine. */
function Decisions() {
  const hints = useRemote("label_hints", { source: studySource }).value;
  const { engine_names, statuses, columns } = study.value;
  const without = <Value,>(map: Record<string, Value>, key: string) =>
    Object.fromEntries(Object.entries(map).filter(([other]) => other !== key));
  const rows: [words: string, action: string, act: () => void][] = [];
  for (const [kept = "", ...others] of hints?.similar_engines ?? []) {
    for (const other of others) {
      const merge = () => edit({ engine_names: { ...engine_names, [other]: kept } });
      rows.push([`“${other}” and “${kept}” may be one engine.`, `Count as ${kept}`, merge]);
    }
  }
  for (const [label, name] of Object.entries(engine_names)) {
    rows.push([
      `“${label}” counts as “${name}”.`,
      "Undo",
      () => edit({ engine_names: without(engine_names, label) }),
    ]);
  }
  for (const { name, runs } of hints?.failures ?? []) {
    const accept = () => edit({ statuses: { ...statuses, [name]: "valid" } });
    if (!(name in statuses))
      rows.push([
        `“${name}” counts as failed (${runs.toLocaleString("en")}).`,
        "Count as valid",
        accept,
      ]);
  }
  for (const [status, meaning] of Object.entries(statuses)) {
    rows.push([
      `You set “${status}” to count as ${meaning}.`,
      "Undo",
      () => edit({ statuses: without(statuses, status) }),
    ]);
  }
  for (const [role, heading] of Object.entries(columns)) {
    rows.push([
      `The study takes ${role} from “${heading}”.`,
      "Undo",
      () => edit({ columns: without(columns, role) }),
    ]);
  }
  if (!rows.length) return null;
  return (
    <details class="panel" open={Boolean(hints?.similar_engines.length || draftRefusal.value)}>
      <summary>Engine names and statuses</summary>
      <ul class="rows">
        {rows.map(([words, action, act]) => (
          <li key={words}>
            <span>{words}</span>
            <button type="button" class="small" onClick={act}>
              {action}
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
