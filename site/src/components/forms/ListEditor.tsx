/** Edits one of the study's lists: a row per entry, and a row to add one. */
import { useState } from "preact/hooks";
import { Pager } from "../results/Pager";
import {
  CheckField,
  ChipsField,
  DateField,
  type FieldProps,
  inputType,
  type Options,
  SelectField,
  TextField,
} from "./fields";

const PAGE_SIZE = 12;

export interface EditorColumn<Entry> {
  key: keyof Entry & string;
  label: string;
  kind?: "chips" | "date" | "check";
  options?: Options<unknown>;
  suggestions?: readonly string[];
  wide?: boolean;
}

interface Props<Entry> {
  /** The list's key in the study file. */
  path: string;
  noun: string;
  entries: Entry[];
  /** The first column names an entry, and is all that adding one asks for. */
  columns: [EditorColumn<Entry>, ...EditorColumn<Entry>[]];
  blank: Entry;
  onChange(entries: Entry[]): void;
  /** Which entries a search lets through. */
  isShown?(entry: Entry): boolean;
}

function Control<Entry>({
  column,
  ...field
}: FieldProps<unknown> & { column: EditorColumn<Entry> }) {
  const { kind, options, suggestions } = column;
  if (options) return <SelectField {...field} options={options} />;
  if (kind === "chips") return <ChipsField {...field} value={field.value as string[]} />;
  if (kind === "date") return <DateField {...field} value={field.value as string | null} />;
  if (kind === "check") return <CheckField {...field} value={field.value as boolean} />;
  return <TextField {...field} value={field.value as string} suggestions={suggestions} />;
}

export function ListEditor<Entry>(props: Props<Entry>) {
  const { path, noun, entries, columns, blank, onChange } = props;
  const shown = [...entries.entries()].filter(([, entry]) => props.isShown?.(entry) ?? true);
  const [first] = columns;
  const [wantedOffset, setOffset] = useState(0);
  const lastPage = (count: number) => Math.max(0, Math.ceil(count / PAGE_SIZE) - 1) * PAGE_SIZE;
  const offset = Math.min(wantedOffset, lastPage(shown.length));
  const add = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const name = `${new FormData(form).get("name")}`.trim();
    if (!name) return;
    onChange([...entries, { ...blank, [first.key]: name }]);
    setOffset(lastPage(entries.length + 1));
    form.reset();
  };
  const row = (entry: Entry, place: number) => (
    <tr key={place}>
      {columns.map((column) => (
        <td key={column.key} class={column.wide ? "wide" : column.kind} data-label={column.label}>
          <Control
            column={column}
            hideLabel
            label={`${column.label} of ${entry[first.key]}`}
            path={`${path}[${place}].${column.key}`}
            value={entry[column.key]}
            onChange={(value) => onChange(entries.with(place, { ...entry, [column.key]: value }))}
          />
        </td>
      ))}
      <td class="opener">
        <button type="button" onClick={() => onChange(entries.toSpliced(place, 1))}>
          <span aria-hidden="true">×</span>
          <span class="hidden">Remove {`${noun} ${entry[first.key]}`}</span>
        </button>
      </td>
    </tr>
  );
  return (
    <div data-editor={path}>
      {shown.length > 0 && (
        <div class="scroll">
          <table class="editor records">
            <thead>
              <tr>
                {columns.map(({ key, label }) => (
                  <th key={key} scope="col">
                    {label}
                  </th>
                ))}
                <th scope="col">
                  <span class="hidden">Remove</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {shown.slice(offset, offset + PAGE_SIZE).map(([place, entry]) => row(entry, place))}
            </tbody>
          </table>
        </div>
      )}
      <div class="table-foot">
        <form class="actions" onSubmit={add}>
          <input
            name="name"
            {...inputType(first.kind === "date")}
            aria-label={`New ${noun}: ${first.label}`}
            placeholder={first.label}
            autocomplete="off"
            required
          />
          <button type="submit">Add {noun}</button>
        </form>
        <Pager offset={offset} size={PAGE_SIZE} total={shown.length} onMove={setOffset} />
      </div>
    </div>
  );
}
