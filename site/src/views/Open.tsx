import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { FileButton, PasteBox } from "../components/forms/inputs";
import { Pager } from "../components/results/Pager";
import { filesLabel } from "../components/study/FileCard";
import { startNextStudy } from "../components/study/NextClient";
import { Heading } from "../components/study/StudyView";
import { ask } from "../engine/client";
import { pickFolder, warmUp } from "../state/disk";
import {
  closeStudy,
  downloadReply,
  openExample,
  openFiles,
  removeFiles,
  textFile,
} from "../state/files";
import { draft, draftRefusal, facts, hasRuns, NO_PROJECT } from "../state/study";

const pasted = signal("");

const ROWS_PER_PAGE = 25;

/** Files that were read alike share a row. */
function OpenFiles() {
  const [wanted, setOffset] = useState(0);
  const reports = [...(draftRefusal.value?.reports ?? []), ...(facts.value?.reports ?? [])];
  const reportOf = new Map(
    reports.flatMap((one) => [one.name, ...one.alike].map((name) => [name, one] as const)),
  );
  const groups = new Map<string, string[]>();
  for (const { name } of draft.value.files) {
    const first = reportOf.get(name)?.name ?? name;
    if (!groups.has(first)) groups.set(first, []);
    groups.get(first)?.push(name);
  }
  const offset = wanted < groups.size ? wanted : 0;
  return (
    <>
      <ul class="rows">
        {[...groups].slice(offset, offset + ROWS_PER_PAGE).map(([first, names]) => (
          <li key={first}>
            <span>
              <strong>{filesLabel(names)}</strong>{" "}
              <span class="help">{reportOf.get(first)?.description}</span>
            </span>
            <button type="button" class="small" onClick={() => removeFiles(names)}>
              Remove<span class="hidden"> {filesLabel(names)}</span>
            </button>
          </li>
        ))}
      </ul>
      <Pager offset={offset} size={ROWS_PER_PAGE} total={groups.size} onMove={setOffset} />
    </>
  );
}

export function Open() {
  const { files, study } = draft.value;
  useLayoutEffect(warmUp, []);
  const usePasted = async () => {
    const file = textFile("Pasted rows", pasted.value);
    await openFiles([file]);
    if (draft.value.files.some(({ bytes }) => bytes === file.bytes)) pasted.value = "";
  };
  return (
    <>
      <Heading title="Which files hold your runs?" />
      <div class="drop">
        <p class="lead">Drop files or a folder anywhere on this page</p>
        <p>
          Spreadsheets (CSV, TSV, xlsx, xls, ods), another tracker's export, raw API responses
          (JSON, JSON Lines), side tables, your site's logs and exports, a zip of any of these, or a
          saved project or study. They are read here and sent nowhere.
        </p>
        <div class="actions">
          <FileButton label={files.length ? "Add files" : "Choose files"} primary />
          <button type="button" onClick={pickFolder}>
            Choose a folder
          </button>
          <button type="button" onClick={() => openExample()}>
            Load the synthetic study
          </button>
          <button
            type="button"
            onClick={() => downloadReply("askagain-template.csv", ask("template", {}))}
          >
            Download a template
          </button>
        </div>
      </div>
      {draft.value !== NO_PROJECT && (
        <section class="block">
          <div class="block-head">
            <h2>Open now</h2>
            <div class="actions">
              {hasRuns.value && !study.synthetic && (
                <button type="button" class="small" onClick={() => startNextStudy()}>
                  New study from this one
                </button>
              )}
              <button type="button" class="small" onClick={closeStudy}>
                Close the study
              </button>
            </div>
          </div>
          <p class="help">
            {!hasRuns.value
              ? "There are no runs yet. Add a file of runs."
              : study.synthetic
                ? "Opening your own files closes the synthetic study."
                : "Add next week's file at any time. Your settings stay, and no run counts twice."}
          </p>
          <OpenFiles />
        </section>
      )}
      <section class="block">
        <h2>Or paste from a spreadsheet</h2>
        <PasteBox
          label="Rows"
          text={pasted}
          rows={5}
          help="Include the headings. The usual ones are prompt, engine, run, date, status, brands, answer and citations; only brands or answer is required."
        />
        <div class="actions">
          <button type="button" onClick={usePasted}>
            Open these rows
          </button>
        </div>
      </section>
    </>
  );
}
