/** The reading decisions of a file, or of many read alike. The user can change each. */

import { useState } from "preact/hooks";
import { removeFiles } from "../../state/files";
import { edit, study } from "../../state/study";
import {
  BLANK_FILE_OPTIONS,
  type FileOptions,
  type FileReport,
  type Guess,
  type Issue,
} from "../../types.generated";
import { DateField, type Options, SelectField, TextField } from "../forms/fields";
import { fieldId, IssueList } from "../results/Issues";

const SAMPLE_LENGTH = 24;
const MAIN_ROLES = ["prompt", "engine", "run", "time", "status", "brands", "answer", "citations"];

export function filesLabel([first = "", ...others]: string[]): string {
  const more = others.length.toLocaleString("en");
  return others.length ? `${first} and ${more} more like it` : first;
}

function changeOptions(names: string[], change: (old: FileOptions) => Partial<FileOptions>): void {
  const files = new Map(Object.entries(study.value.files));
  for (const name of names) {
    const old = { ...BLANK_FILE_OPTIONS, ...files.get(name) };
    files.set(name, { ...old, ...change(old) });
  }
  edit({ files: Object.fromEntries(files) });
}

function GuessField({ guess, names }: { guess: Guess; names: string[] }) {
  const [file = ""] = names;
  const option = guess.option as keyof FileOptions;
  const chosen = study.value.files[file]?.[option];
  const field = {
    label: guess.label,
    path: `files.${file}.${option}`,
    value: `${chosen ?? guess.value}`,
    onChange: (text: string | null) => {
      const isNumber = option === "header_row" && /^\d+$/.test(text ?? "");
      changeOptions(names, () => ({
        [option]: isNumber ? Number(text) : text || BLANK_FILE_OPTIONS[option],
      }));
    },
  };
  if (option === "day") return <DateField {...field} />;
  if (!guess.choices.length) return <TextField {...field} />;
  return (
    <SelectField
      {...field}
      options={guess.choices.map(({ value, label }) => [value, label] as const)}
    />
  );
}

/** A heading with a value from its column, by which to choose it. */
/** What was drawn from a raw response has no heading in the file, only a key of ours. */
function headingAt({ headings, extracted }: FileReport, at: number): string {
  const heading = headings[at] ?? "";
  return extracted.includes(heading) ? heading.replace(/^API/, "Response’s") : heading;
}

function withSample(report: FileReport, at: number): string {
  const [{ preview }, heading] = [report, headingAt(report, at)];
  const value = [...(preview.find((row) => row[at])?.[at] ?? "")];
  const sample = value.slice(0, SAMPLE_LENGTH).join("") + (value.length > SAMPLE_LENGTH ? "…" : "");
  return sample ? `${heading} (${sample})` : heading;
}

export function FileCard({
  report,
  issues,
  isOpen,
}: {
  report: FileReport;
  issues: Issue[];
  isOpen: boolean;
}) {
  const { headings } = report;
  const all = [report.name, ...report.alike];
  const [only, setOnly] = useState("");
  const names = all.includes(only) ? [only] : all;
  const [name = ""] = names;
  const columns: Options = [
    ["", "None"],
    ...headings.flatMap((heading, at) =>
      heading ? [[heading, withSample(report, at)] as const] : [],
    ),
  ];
  const isMain = ({ role, heading }: FileReport["roles"][number]) =>
    heading || MAIN_ROLES.includes(role);
  const roleFields = (roles: FileReport["roles"]) => (
    <div class="fields">
      {roles.map(({ role, label, heading, by_content }) => (
        <SelectField
          key={role}
          label={label}
          help={by_content ? "Told by what it holds" : undefined}
          path={`files.${name}.columns.${role}`}
          value={study.value.files[name]?.columns?.[role] ?? heading}
          options={columns}
          onChange={(chosen) =>
            changeOptions(names, (old) => ({ columns: { ...old.columns, [role]: chosen } }))
          }
        />
      ))}
    </div>
  );
  const others = report.roles.filter((role) => !isMain(role));
  return (
    <details class="panel file" open={isOpen} data-file={report.name}>
      <summary id={fieldId(report.name)}>
        <strong>{filesLabel(all)}</strong> <span class="help">{report.description}</span>
      </summary>
      {issues.length > 0 && (
        <div class="field-error">
          <IssueList issues={issues} />
        </div>
      )}
      <div class="fields">
        {all.length > 1 && (
          <SelectField
            label="Files to change"
            path={`files.${report.name}.alike`}
            help={`The sample values are from ${report.name}.`}
            value={names.length > 1 ? "" : name}
            options={[
              ["", `All ${all.length.toLocaleString("en")}`],
              ...all.map((one) => [one, one] as const),
            ]}
            onChange={setOnly}
          />
        )}
        {report.guesses.map((guess) => (
          <GuessField key={guess.option} guess={guess} names={names} />
        ))}
      </div>
      {report.roles.length > 0 && <p class="subhead">Which column holds what</p>}
      {roleFields(report.roles.filter(isMain))}
      {others.length > 0 && (
        <details>
          <summary>Other fields</summary>
          {roleFields(others)}
        </details>
      )}
      {report.preview.length > 0 && <Preview report={report} />}
      <div class="actions">
        {study.value.files[name] && (
          <button
            type="button"
            class="small"
            onClick={() => changeOptions(names, () => BLANK_FILE_OPTIONS)}
          >
            Guess again
          </button>
        )}
        <button type="button" class="small" onClick={() => removeFiles(names)}>
          {names.length > 1 ? "Remove these files" : "Remove this file"}
        </button>
      </div>
    </details>
  );
}

function Preview({ report }: { report: FileReport }) {
  const roleOf = (heading: string) =>
    report.roles.find((role) => heading && role.heading === heading);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="scroll preview" tabIndex={0}>
      <table>
        <caption class="hidden">The first rows of {report.name}</caption>
        <thead>
          <tr>
            {report.headings.map((heading, at) => (
              <th key={at} scope="col" class={roleOf(heading) ? "used" : undefined}>
                {headingAt(report, at) || `Column ${at + 1}`}
                <small>{roleOf(heading)?.label}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {report.preview.map((row, place) => (
            <tr key={place}>
              {report.headings.map((_, at) => (
                <td key={at}>{row[at]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
