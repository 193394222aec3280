import { signal } from "@preact/signals";
import { SelectField } from "../components/forms/fields";
import { PasteBox } from "../components/forms/inputs";
import { exportResult, revealResult } from "../components/forms/quickTools";
import { SettingFields } from "../components/forms/settings";
import { FieldIssues } from "../components/results/Issues";
import { ResultView, useResult } from "../components/results/ResultView";
import { Heading, titleOf } from "../components/study/StudyView";
import type { Query } from "../engine/client";
import { BLANK_STUDY, type Settings } from "../types.generated";

const EXAMPLE = `Engine A: Alderly, Brightloom, Cobaltine
Engine B: Brightloom, Cobaltine, Dunewell, Emberline`;

const text = signal(EXAMPLE);
const compared = signal(EXAMPLE);
const firstCells = signal("");
const settings = signal(BLANK_STUDY.settings);

export function CompareLists() {
  const queryOf = (lists: string): Query => ({
    view: "lists",
    typed: { text: lists },
    ...(firstCells.value && { focus: { first_cells: firstCells.value } }),
    source: { slot: "lists", files: [], study: { settings: settings.value } },
  });
  const query = queryOf(compared.value);
  const remote = useResult(query);
  const issues = (remote.refusal?.issues ?? []).map((i) => (i.file ? { ...i, field: "Lists" } : i));
  const own = {
    settings: settings.value,
    onChange: (change: Partial<Settings>) => {
      settings.value = { ...settings.value, ...change };
      compared.value = text.value;
    },
  };
  const exportCsv = async () => {
    compared.value = text.value;
    await exportResult(queryOf(text.value));
  };
  return (
    <FieldIssues value={issues}>
      <Heading title={titleOf("lists")} />
      <p class="intro">Paste what two or more engines answered. No file is needed.</p>
      <form
        class="panel calculator"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          compared.value = text.value;
          revealResult(event.currentTarget);
        }}
      >
        <div>
          <PasteBox
            label="Lists"
            text={text}
            rows={6}
            help="Whole answers with their lists, one list a line, or cells from a spreadsheet. Write a tie as B = C."
          />
        </div>
        <div class="fields">
          <SettingFields names={["items", "names", "ordered"]} {...own} />
          {text.value.includes("\t") && (
            <SelectField<string>
              label="The sheet's first cells"
              path="first_cells"
              value={firstCells.value}
              options={[
                ["", "Guess"],
                ["names", "Name the lists"],
                ["items", "Are items"],
              ]}
              onChange={(choice) => {
                firstCells.value = choice;
                compared.value = text.value;
              }}
            />
          )}
        </div>
        <details class="wide">
          <summary>Rank parameters</summary>
          <div class="fields">
            <SettingFields
              names={["k", "top_k_denominator", "rbo_p", "rbo_ties", "rbo_kind", "rbo_depth"]}
              {...own}
            />
          </div>
        </details>
        <div class="actions wide">
          <button type="submit" class="primary">
            Compare
          </button>
          <button type="button" onClick={exportCsv}>
            Export CSV
          </button>
        </div>
      </form>
      <p class="state-line" aria-live="polite">
        {compared.value === EXAMPLE && (
          <span class="badge">Synthetic example, with invented brands</span>
        )}
        {compared.value !== text.value && (
          <span class="badge warning">The input has changed. Compare again.</span>
        )}
      </p>
      <ResultView remote={remote} query={query} showWarnings />
    </FieldIssues>
  );
}
