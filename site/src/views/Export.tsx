import { useState } from "preact/hooks";
import { CheckField } from "../components/fields";
import { QueryView } from "../components/ResultView";
import { StudyView, studyQuery } from "../components/StudyView";
import { FilterChips } from "../components/scope";
import { saveProject } from "../keeping/saving";
import { exportStudy } from "../state/files";
import { edit, study } from "../state/study";
import { EXPORTS } from "../types.generated";

const { project, public: publicExport, ...downloads } = EXPORTS;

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
      <FilterChips />
      <ul class="rows">
        <Offer name={project.label} about={project.about} action="Save zip" act={saveProject} />
        {Object.entries(downloads).map(([kind, { ending, label, about }]) => (
          <Offer
            key={kind}
            name={label}
            about={about}
            action={`Export ${ending}`}
            act={() => exportStudy(kind, `askagain-${kind}.${ending}`)}
          />
        ))}
      </ul>
      <section class="block">
        <h2>{publicExport.label}</h2>
        <p class="help">{publicExport.about}</p>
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
