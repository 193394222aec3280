import { TextField, YES_NO_UNKNOWN } from "../components/forms/fields";
import { ListEditor } from "../components/forms/ListEditor";
import { QueryView } from "../components/results/ResultView";
import {
  CsvButton,
  Heading,
  orAll,
  studyQuery,
  Toolbar,
  titleOf,
} from "../components/study/StudyView";
import { today } from "../state/stamps";
import { declared, edit, facts, hasRuns, study } from "../state/study";
import { BLANK_DOOR } from "../types.generated";

export function Doors() {
  const query = studyQuery("doors");
  const { robots } = study.value;
  return (
    <>
      <Heading title={titleOf("doors")}>
        <CsvButton query={query} />
      </Heading>
      <p class="intro">
        To be cited, a page must pass four doors: access, indexing, retrieval and selection. You log
        the first two, and your runs show the rest.
      </p>
      {hasRuns.value && <Toolbar />}
      <QueryView query={query}>
        <details class="panel">
          <summary>Access and indexing log</summary>
          <p class="help">Type entries here, or open a file with these columns.</p>
          <ListEditor
            path="doors"
            noun="entry"
            entries={declared("doors")}
            blank={{ ...BLANK_DOOR, day: today() }}
            onChange={(doors) => edit({ doors })}
            columns={[
              { key: "page", label: "Page", wide: true },
              { key: "engine", label: "Engine", options: orAll(facts.value?.engines ?? []) },
              { key: "day", label: "Date", kind: "date" },
              { key: "allowed", label: "Allowed", options: YES_NO_UNKNOWN },
              { key: "fetched", label: "Fetched", options: YES_NO_UNKNOWN },
              { key: "indexed", label: "Indexed", options: YES_NO_UNKNOWN },
              { key: "note", label: "Note" },
            ]}
          />
        </details>
      </QueryView>
      <section class="block">
        <h2>Check a robots.txt</h2>
        <p class="help">Add the site, or one page of it, then paste the site's robots.txt.</p>
        <ListEditor
          path="robots"
          noun="site"
          entries={robots}
          blank={{ site: "", text: "" }}
          onChange={(changed) => edit({ robots: changed })}
          columns={[{ key: "site", label: "Site or page", wide: true }]}
        />
        {robots.map((entry, at) => (
          <TextField
            key={at}
            label={`robots.txt of ${entry.site}`}
            help="It is checked when you leave the box."
            path={`robots[${at}].text`}
            lines={7}
            wide
            value={entry.text}
            onChange={(text) => edit({ robots: robots.with(at, { ...entry, text }) })}
          />
        ))}
      </section>
    </>
  );
}
