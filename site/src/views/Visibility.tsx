import type { RowControl } from "../components/DataTable";
import { type Options, SelectField } from "../components/fields";
import { ListEditor } from "../components/ListEditor";
import { QueryView } from "../components/ResultView";
import {
  CsvButton,
  StudyView,
  studyQuery,
  TargetField,
  Toolbar,
  titleOf,
} from "../components/StudyView";
import { SettingFields } from "../components/settings";
import { edit, study } from "../state/study";
import type { SourceRole } from "../types.generated";
import { promptOptions } from "./Setup";

const ROLES: Options<SourceRole["role"]> = [
  ["mentions", "Mentions us"],
  ["validates", "Validates us"],
  ["compares", "Compares us"],
  ["competes", "Competes with us"],
  ["unrelated", "Unrelated"],
];

const roleControl = (table: string): RowControl => ({
  label: "Set its role",
  draw({ domain = "", engine }) {
    const { sources } = study.value;
    const own = sources.find((source) => source.domain === domain && source.prompt === null);
    const others = sources.filter((source) => source !== own);
    return (
      <SelectField
        hideLabel
        label={`Role of ${domain}`}
        path={`${table}.${engine}.${domain}`}
        value={own?.role ?? null}
        options={[[null, "Not set"], ...ROLES]}
        onChange={(role) =>
          edit({ sources: role ? [...others, { domain, role, prompt: null }] : others })
        }
      />
    );
  },
});

export function Visibility() {
  const query = studyQuery("rates");
  return (
    <StudyView
      title={titleOf("rates")}
      needs="This needs brands or answers for mentions, and a citations column for sources."
      actions={<CsvButton query={query} />}
    >
      <Toolbar
        more={
          <SettingFields names={["min_mention_runs", "min_source_runs", "min_days", "roll_up"]} />
        }
      >
        <TargetField />
      </Toolbar>
      <QueryView
        query={query}
        controls={{ sources: roleControl("sources"), source_gaps: roleControl("gaps") }}
      />
      <details class="fold">
        <summary>Source roles, overall or for one prompt</summary>
        <ListEditor<SourceRole>
          path="sources"
          noun="source"
          entries={study.value.sources}
          blank={{ domain: "", role: "mentions", prompt: null }}
          onChange={(sources) => edit({ sources })}
          columns={[
            { key: "domain", label: "Domain", wide: true },
            { key: "role", label: "Role", options: ROLES },
            { key: "prompt", label: "Prompt", options: promptOptions() },
          ]}
        />
      </details>
    </StudyView>
  );
}
