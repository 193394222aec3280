/** The frame of a view of the study: its question, its controls and the shared filters. */
import type { ComponentChildren } from "preact";
import { ask, type Focus, type Query } from "../engine/client";
import { downloadReply, openExample } from "../state/files";
import { useRemote } from "../state/remote";
import { declared, edit, editPart, facts, hasRuns, study, studySource } from "../state/study";
import { BLANK_STUDY, type Filters, VIEWS } from "../types.generated";
import { DateField, type Options, SelectField, same } from "./fields";

const TRAITS = {
  topic: "Topic",
  intent: "Intent",
  stage: "Buyer stage",
  locale: "Locale",
  origin: "Origin",
};

export const studyQuery = (view: string, focus: Focus = {}): Query => ({
  view,
  focus,
  source: studySource,
});

export const titleOf = (view: keyof typeof VIEWS) => facts.value?.titles[view] ?? VIEWS[view].title;

export function Heading({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="view-head">
      <h1 tabIndex={-1}>{title}</h1>
      {children && <div class="actions">{children}</div>}
    </div>
  );
}

export function CsvButton({ query }: { query: Query }) {
  return (
    <button
      type="button"
      onClick={() => downloadReply(`askagain-${query.view}.csv`, ask("csv", { query }))}
    >
      Export CSV
    </button>
  );
}

interface Props {
  title: string;
  /** The columns that this view needs, for someone who has opened nothing yet. */
  needs: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function StudyView({ title, needs, actions, children }: Props) {
  if (hasRuns.value) {
    return (
      <>
        <Heading title={title}>{actions}</Heading>
        {children}
      </>
    );
  }
  return (
    <>
      <Heading title={title} />
      <div class="empty">
        <p class="lead">No runs are open yet.</p>
        <p>{needs}</p>
        <div class="actions">
          <a class="button primary" href="#open">
            Open your files
          </a>
          <button type="button" onClick={() => openExample(location.hash.slice(1))}>
            Load the synthetic study
          </button>
        </div>
      </div>
    </>
  );
}

export function TargetField() {
  const named = useRemote("named_brands", { source: studySource }).value ?? [];
  const names = [...declared("brands"), ...named].map((brand) => brand.name);
  return (
    <SelectField
      label="Target brand"
      path="target"
      value={declared("target")}
      options={[[null, "None"], ...same([...new Set(names)])]}
      onChange={(target) => edit({ target })}
    />
  );
}

export const orAll = (values: readonly string[]): Options<string | null> => [
  [null, "All"],
  ...same(values),
];

/** `children` are the view's own controls, and `more` its rarer ones. */
export function Toolbar(props: { children?: ComponentChildren; more?: ComponentChildren }) {
  const { filters } = study.value;
  const warnings = facts.value?.warnings ?? 0;
  const active = Object.values(filters).filter(
    (value) => value !== null && `${value}` !== "",
  ).length;
  return (
    <div class="toolbar">
      {props.children && <div class="fields">{props.children}</div>}
      {props.more && (
        <details>
          <summary>Policies and parameters</summary>
          <div class="fields">{props.more}</div>
        </details>
      )}
      <details>
        <summary>Filters {active > 0 && <span class="badge">{active} in force</span>}</summary>
        <FilterFields filters={filters} />
        {active > 0 && (
          <button
            type="button"
            class="small"
            onClick={() => edit({ filters: BLANK_STUDY.filters })}
          >
            Clear filters
          </button>
        )}
      </details>
      {warnings > 0 && (
        <a class="badge warning" href="#check">
          {warnings === 1 ? "1 warning" : `${warnings} warnings`} under Check
        </a>
      )}
    </div>
  );
}

function FilterFields({ filters }: { filters: Filters }) {
  const known = facts.value;
  if (!known) return null;
  const field = <Key extends keyof Filters>(key: Key, label: string) => ({
    label,
    path: `filters.${key}`,
    value: filters[key],
    onChange: (value: Filters[Key]) => editPart("filters", { [key]: value }),
  });
  const shown = filters.engines.length ? filters.engines : known.engines;
  const toggle = (engine: string) => {
    const next = known.engines.filter((one) => shown.includes(one) !== (one === engine));
    editPart("filters", { engines: next.length === known.engines.length ? [] : next });
  };
  const prompts = known.prompts.map(
    ({ value, label }) => [value, label && label !== value ? `${value}: ${label}` : value] as const,
  );
  const branded: Options<boolean | null> = [
    [null, "All"],
    [false, "Unbranded"],
    [true, "Branded"],
  ];
  return (
    <div class="fields">
      {known.engines.length > 1 && (
        <fieldset class="wide inline">
          <legend>Engines</legend>
          {known.engines.map((engine) => (
            <label key={engine} class="check">
              <input
                type="checkbox"
                checked={shown.includes(engine)}
                onChange={() => toggle(engine)}
              />
              {engine || "Unnamed"}
            </label>
          ))}
        </fieldset>
      )}
      {known.first_day && <DateField {...field("start", "From")} />}
      {known.first_day && <DateField {...field("end", "To")} />}
      {known.repeats.length > 1 && (
        <SelectField {...field("run", "Repeat")} options={orAll(known.repeats)} />
      )}
      {known.prompts.length > 1 && (
        <SelectField {...field("prompt", "Prompt")} options={[[null, "All"], ...prompts]} />
      )}
      {known.any_branded && <SelectField {...field("branded", "Branding")} options={branded} />}
      {(Object.keys(TRAITS) as (keyof typeof TRAITS)[]).map((key) => {
        const values = known.traits[key] ?? [];
        return (
          values.length > 0 && (
            <SelectField key={key} {...field(key, TRAITS[key])} options={orAll(values)} />
          )
        );
      })}
    </div>
  );
}
