/** The analyst's part of the client report. Each choice is an edit of the study. */
import { useState } from "preact/hooks";
import { ask, HeldFile, type Outcome, refusal } from "../../engine/client";
import { useRemote } from "../../state/remote";
import { edit, study, studySource } from "../../state/study";
import type { ReportChoices as Choices, OfferedQuote, ReportForm } from "../../types.generated";
import { CheckField, Field, TextField } from "../forms/fields";
import { FieldIssues } from "../results/Issues";

const choose = (change: Partial<Choices>) => edit({ report: { ...study.value.report, ...change } });

const toggled = <Item,>(items: Item[], item: Item, isIn: boolean) => [
  ...items.filter((other) => other !== item),
  ...(isIn ? [item] : []),
];

async function readLogo(file: File): Promise<Outcome<string>> {
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes)
    return { refusal: refusal("unreadable", "The logo could not be read.", "Choose it again.") };
  return ask("logo", { files: [new HeldFile(file.name, bytes)] });
}

function LogoField() {
  const [refused, setRefused] = useState<Outcome<string>["refusal"]>();
  const { logo } = study.value.report;
  const take = async (input: HTMLInputElement) => {
    const outcome = input.files?.[0] && (await readLogo(input.files[0]));
    setRefused(outcome?.refusal);
    if (outcome?.value) choose({ logo: outcome.value });
    input.value = "";
  };
  const field = (
    <Field
      label="Logo"
      path="report.logo"
      help="A PNG or JPEG."
      control={(wiring) => (
        <div class="actions">
          <label class="button">
            {logo ? "Replace…" : "Choose…"}
            <input
              {...wiring}
              type="file"
              accept="image/png,image/jpeg"
              class="hidden"
              onChange={(event) => take(event.currentTarget)}
            />
          </label>
          {logo && (
            <button type="button" onClick={() => choose({ logo: "" })}>
              Remove<span class="hidden"> the logo</span>
            </button>
          )}
        </div>
      )}
    />
  );
  const issues = refused?.issues.map((issue) => ({ ...issue, field: "report.logo" }));
  return issues ? <FieldIssues.Provider value={issues}>{field}</FieldIssues.Provider> : field;
}

function ActionFields({ actions }: Pick<ReportForm, "actions">) {
  const { dropped, reworded } = study.value.report;
  return (
    <details class="fold">
      <summary>Reword or drop actions</summary>
      <p class="help">Each keeps its evidence. Empty a box to restore its words.</p>
      {actions.map(({ id, words }, at) => (
        <div key={id}>
          <CheckField
            label={`Print action ${at + 1}`}
            path={`report.dropped.${at}`}
            value={!dropped.includes(id)}
            onChange={(isKept) => choose({ dropped: toggled(dropped, id, !isKept) })}
          />
          <TextField
            label={`Words of action ${at + 1}`}
            hideLabel
            lines={3}
            path={`report.reworded.${at}`}
            value={reworded[id] ?? words}
            onChange={(typed) => {
              const { [id]: _, ...others } = reworded;
              const isOwn = typed.trim() && typed !== words;
              choose({ reworded: isOwn ? { ...others, [id]: typed } : others });
            }}
          />
        </div>
      ))}
    </details>
  );
}

function QuoteLine({ quote, isChosen }: { quote: OfferedQuote; isChosen: boolean }) {
  const toggle = () => choose({ quotes: toggled(study.value.report.quotes, quote.id, !isChosen) });
  return (
    <li>
      <span>
        {quote.label} <span class="help">{quote.opening}</span>
      </span>
      <button type="button" class="small" onClick={toggle}>
        {isChosen ? "Remove" : "Quote"}
        <span class="hidden"> {quote.label}</span>
      </button>
    </li>
  );
}

function QuoteFields({ form }: { form: ReportForm }) {
  const [isOpen, setOpen] = useState(false);
  const [search, setSearch] = useState("");
  const { quotes } = study.value.report;
  const hasRoom = quotes.length < form.most_quotes;
  const found = useRemote("quotable", isOpen && hasRoom ? { source: studySource, search } : null);
  const offered = found.value?.filter(({ id }) => !quotes.includes(id));
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Quote one or two answers</summary>
      <ul class="rows">
        {form.quotes.map((quote) => (
          <QuoteLine key={quote.id} quote={quote} isChosen />
        ))}
      </ul>
      {hasRoom && (
        <>
          <TextField
            label="Find an answer"
            help="By words of its prompt, engine or text."
            path="quote-search"
            value={search}
            onChange={setSearch}
          />
          {offered?.length === 0 && <p class="help">No answer with text was found.</p>}
          <ul class="rows offered" aria-busy={found.busy}>
            {offered?.map((quote) => (
              <QuoteLine key={quote.id + quote.label} quote={quote} isChosen={false} />
            ))}
          </ul>
        </>
      )}
    </details>
  );
}

export function ReportChoices({ form }: { form: ReportForm }) {
  const { title, report } = study.value;
  return (
    <div class="report-choices">
      <TextField label="Title" path="title" value={title} onChange={(title) => edit({ title })} />
      <TextField
        label="Agency"
        path="report.agency"
        value={report.agency}
        onChange={(agency) => choose({ agency })}
      />
      <LogoField />
      <TextField
        label="Your comment"
        help="Plain text, for page one. It stays with the study, so renew it each time."
        lines={4}
        path="report.comment"
        value={report.comment}
        onChange={(comment) => choose({ comment })}
      />
      <fieldset>
        <legend>Sections</legend>
        {form.sections.map(({ name, title, lack }) => (
          <CheckField
            key={name}
            label={title}
            help={lack}
            path={`report.left_out.${name}`}
            value={!report.left_out.includes(name)}
            onChange={(isKept) => choose({ left_out: toggled(report.left_out, name, !isKept) })}
          />
        ))}
      </fieldset>
      {form.actions.length > 0 && <ActionFields actions={form.actions} />}
      <QuoteFields form={form} />
    </div>
  );
}
