import { signal } from "@preact/signals";
import { FileButton, PasteBox } from "../components/inputs";
import { Heading } from "../components/StudyView";
import { ask } from "../engine/client";
import {
  closeStudy,
  downloadReply,
  openExample,
  openFiles,
  removeFile,
  textFile,
} from "../state/files";
import { draft, facts, hasRuns, NO_PROJECT } from "../state/study";

const pasted = signal("");

export function Open() {
  const { files, study } = draft.value;
  const usePasted = async () => {
    const file = textFile("Pasted rows", pasted.value);
    await openFiles([file]);
    if (draft.value.files.some(({ bytes }) => bytes === file.bytes)) pasted.value = "";
  };
  return (
    <>
      <Heading title="Which files hold your runs?" />
      <div class="drop">
        <p class="lead">Drop files anywhere on this page</p>
        <p>
          Spreadsheets (CSV, TSV, xlsx), another tracker's export, raw API responses (JSON, JSON
          Lines), side tables, or a saved project or study. They are read here and sent nowhere.
        </p>
        <div class="actions">
          <FileButton label={files.length ? "Add files" : "Choose files"} primary />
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
            <button type="button" class="small" onClick={closeStudy}>
              Close the study
            </button>
          </div>
          <p class="help">
            {!hasRuns.value
              ? "There are no runs yet. Add a file of runs."
              : study.synthetic
                ? "Opening your own files closes the synthetic study."
                : "Add next week's file at any time. Your settings stay, and no run counts twice."}
          </p>
          <ul class="rows">
            {files.map(({ id, name }) => (
              <li key={id}>
                <span>
                  <strong>{name}</strong>{" "}
                  <span class="help">
                    {facts.value?.reports.find((r) => r.name === name)?.description}
                  </span>
                </span>
                <button type="button" class="small" onClick={() => removeFile(name)}>
                  Remove<span class="hidden"> {name}</span>
                </button>
              </li>
            ))}
          </ul>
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
