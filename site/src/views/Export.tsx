import { useState } from "preact/hooks";
import { CheckField } from "../components/fields";
import { QueryView } from "../components/ResultView";
import { StudyView, studyQuery } from "../components/StudyView";
import { exportStudy, saveProject } from "../state/files";
import { edit, study } from "../state/study";

const EXPORTS = [
  [
    "report",
    "html",
    "Report",
    "The weekly report, visibility and trial in one printable file for a client.",
  ],
  ["workbook", "xlsx", "Workbook", "Every table of every view, one to a sheet."],
  [
    "long-form",
    "csv",
    "Long-form data",
    "A row per run and brand or source. It opens here again with the same results.",
  ],
  [
    "audit",
    "json",
    "Audit record",
    "Each run's evidence, overrides, settings, versions and the inputs' hashes.",
  ],
  [
    "study",
    "json",
    "Study file",
    "Your brands, roster and settings without the runs, for other files or the command line.",
  ],
] as const;

function Offer(props: { name: string; about: string; action: string; act(): void }) {
  return (
    <li>
      <span>
        <strong>{props.name}</strong>
        <br />
        <span class="help">{props.about}</span>
      </span>
      <button type="button" onClick={props.act}>
        {props.action}
        <span class="hidden"> ({props.name})</span>
      </button>
    </li>
  );
}

export function Export() {
  const [isPreviewing, setPreviewing] = useState(false);
  return (
    <StudyView
      title="What do you want to take away?"
      needs="Here you will save the project, and export reports and data."
    >
      <ul class="rows">
        <Offer
          name="Project"
          about="The study and your unchanged files. Open it next week to carry on."
          action="Save zip"
          act={saveProject}
        />
        {EXPORTS.map(([kind, ending, name, about]) => (
          <Offer
            key={kind}
            name={name}
            about={about}
            action={`Export ${ending}`}
            act={() => exportStudy(kind, `askagain-${kind}.${ending}`)}
          />
        ))}
      </ul>
      <section class="block">
        <h2>Public export</h2>
        <p class="help">
          Aggregates only, under neutral labels. It is built from a list of allowed fields, so it
          holds no names, prompts, answers, addresses or file names.
        </p>
        <CheckField
          label="This is an approved case study."
          help="Brand, engine and prompt names will appear."
          path="case_study"
          value={study.value.case_study}
          onChange={(case_study) => edit({ case_study })}
        />
        <div class="actions">
          <button
            type="button"
            aria-expanded={isPreviewing}
            onClick={() => setPreviewing(!isPreviewing)}
          >
            Preview the public export
          </button>
          {isPreviewing && (
            <button
              type="button"
              class="primary"
              onClick={() => exportStudy("public", "askagain-public.csv")}
            >
              Export this as CSV
            </button>
          )}
        </div>
      </section>
      {isPreviewing && <QueryView query={studyQuery("public")} />}
    </StudyView>
  );
}
