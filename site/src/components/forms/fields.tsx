/** Form controls. Each reports a finished value, and shows the error that names its `path`. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { fieldId, useFieldIssue } from "../results/Issues";

export interface FieldProps<Value> {
  label: string;
  path: string;
  value: Value;
  onChange(value: Value): void;
  help?: string;
  /** For a cell of an editor, whose column heading already says it. */
  hideLabel?: boolean;
  wide?: boolean;
}

export type Options<Value = string> = readonly (readonly [Value, string])[];

export const same = (values: readonly string[]): Options => values.map((value) => [value, value]);

export const inputType = (isDate?: boolean): object => (isDate ? { type: "date" } : {});

interface Wiring {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby"?: string;
}

type FrameProps = Omit<FieldProps<never>, "value" | "onChange"> & {
  control(wiring: Wiring): ComponentChildren;
};

export function Field({ label, path, help, hideLabel, wide, control }: FrameProps) {
  const id = fieldId(path);
  const issue = useFieldIssue(path);
  const note = issue ? `${issue.message} ${issue.remedy}` : help;
  return (
    <div class={wide ? "field wide" : "field"}>
      <label for={id} class={hideLabel ? "hidden" : undefined}>
        {label}
      </label>
      {control({ id, "aria-invalid": !!issue, "aria-describedby": note && `${id}-note` })}
      {note && (
        <p id={`${id}-note`} class={issue ? "field-error" : "help"}>
          {note}
        </p>
      )}
    </div>
  );
}

/** Holds what is being typed, so that a result arriving meanwhile does not overwrite it. */
function useTyping(value: string, commit: (text: string) => void) {
  const [typed, setTyped] = useState<string | null>(null);
  type Typed = { currentTarget: { value: string } };
  return {
    value: typed ?? value,
    onInput: (event: Typed) => setTyped(event.currentTarget.value),
    onChange: (event: Typed) => {
      setTyped(null);
      if (event.currentTarget.value !== value) commit(event.currentTarget.value);
    },
  };
}

type TextProps = FieldProps<string> & { placeholder?: string; suggestions?: readonly string[] };

export function TextField({ lines, ...props }: TextProps & { lines?: number }) {
  const typing = { ...useTyping(props.value, props.onChange), placeholder: props.placeholder };
  const list = props.suggestions && `${fieldId(props.path)}-list`;
  const control = (wiring: Wiring) =>
    lines ? (
      <textarea {...wiring} {...typing} rows={lines} spellcheck={false} />
    ) : (
      <>
        <input {...wiring} {...typing} list={list} autocomplete="off" spellcheck={false} />
        {list && (
          <datalist id={list}>
            {props.suggestions?.map((value) => (
              <option key={value} value={value} />
            ))}
          </datalist>
        )}
      </>
    );
  return <Field {...props} control={control} />;
}

/** An empty box gives null, which Python accepts or refuses. `percent` shows 0.1 as 10. */
export function NumberField(props: FieldProps<number | null> & { percent?: boolean }) {
  const scaled = (value: number, by: number) => Number((value * by).toPrecision(12));
  const scale = props.percent ? 100 : 1;
  const typing = useTyping(props.value === null ? "" : `${scaled(props.value, scale)}`, (text) =>
    props.onChange(text === "" ? null : scaled(Number(text), 1 / scale)),
  );
  return (
    <Field
      {...props}
      control={(wiring) => <input type="number" step="any" {...wiring} {...typing} />}
    />
  );
}

export function DateField(props: FieldProps<string | null>) {
  const [typed, setTyped] = useState<string | null>(null);
  const commit = (text: string) => {
    setTyped(null);
    if ((text || null) !== props.value) props.onChange(text || null);
  };
  const control = (wiring: Wiring) => (
    <input
      type="date"
      max="9999-12-31"
      {...wiring}
      value={typed ?? props.value ?? ""}
      // A year passes through 0002 and 0020 as it is typed.
      onInput={({ currentTarget: { value } }) =>
        value >= "1900" ? commit(value) : setTyped(value)
      }
      onBlur={(event) => typed !== null && commit(event.currentTarget.value)}
    />
  );
  return <Field {...props} control={control} />;
}

export function SelectField<Value>(
  props: FieldProps<Value> & { options: Options<NoInfer<Value>> },
) {
  const isListed = props.options.some(([value]) => value === props.value);
  const options: Options<Value> = isListed
    ? props.options
    : [...props.options, [props.value, `${props.value || "Choose…"}`]];
  const control = (wiring: Wiring) => (
    <select
      {...wiring}
      onChange={({ currentTarget }) => {
        const chosen = options[currentTarget.selectedIndex];
        if (chosen) props.onChange(chosen[0]);
      }}
    >
      {options.map(([value, label]) => (
        <option key={`${value}`} value={`${value ?? ""}`} selected={value === props.value}>
          {label}
        </option>
      ))}
    </select>
  );
  return <Field {...props} control={control} />;
}

export const YES_NO_UNKNOWN: Options<boolean | null> = [
  [null, "Unknown"],
  [true, "Yes"],
  [false, "No"],
];

export function CheckField(props: FieldProps<boolean>) {
  return (
    <label class="check">
      <input
        type="checkbox"
        id={fieldId(props.path)}
        checked={props.value}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span class={props.hideLabel ? "hidden" : undefined}>
        {props.label}
        {props.help && <span class="help"> {props.help}</span>}
      </span>
    </label>
  );
}

const LIST_MARK = /\s*[,;|]\s*/;

/** A name may itself hold a comma, so an entry is split only when the user asks. */
export function ChipsField(
  props: FieldProps<string[]> & { placeholder?: string; dates?: boolean },
) {
  const add = (input: HTMLInputElement) => {
    const entry = input.value.trim();
    input.value = "";
    if (entry && !props.value.includes(entry)) props.onChange([...props.value, entry]);
  };
  const split = (entry: string) => {
    const parts = props.value.flatMap((one) => (one === entry ? one.split(LIST_MARK) : one));
    props.onChange([...new Set(parts.filter(Boolean))]);
  };
  const control = (wiring: Wiring) => (
    <div class="chips">
      {props.value.map((entry) => (
        <span key={entry} class="chip">
          {entry}
          {LIST_MARK.test(entry) && (
            <button type="button" class="link" onClick={() => split(entry)}>
              Split<span class="hidden"> {entry}</span>
            </button>
          )}
          <button
            type="button"
            onClick={() => props.onChange(props.value.filter((other) => other !== entry))}
          >
            <span aria-hidden="true">×</span>
            <span class="hidden">Remove {entry}</span>
          </button>
        </span>
      ))}
      <input
        {...wiring}
        {...inputType(props.dates)}
        placeholder={props.placeholder ?? "Add…"}
        autocomplete="off"
        spellcheck={false}
        onBlur={(event) => add(event.currentTarget)}
        onKeyDown={(event) => event.key === "Enter" && add(event.currentTarget)}
      />
    </div>
  );
  return <Field {...props} control={control} />;
}
