/** The calculator's other way in: whole answers, one paste each, and the brands found in them. */
import { computed, signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { ask, HeldFile } from "../../engine/client";
import { guardTyped } from "../../keeping/leaving";
import { readPaste } from "../../state/collecting";
import { mayReplace, reported } from "../../state/files";
import { go } from "../../state/route";
import { NO_PROJECT, startAfresh } from "../../state/study";
import {
  BLANK_BRAND,
  BLANK_PROMPT,
  BLANK_STUDY,
  type Brand,
  COLLECTED_FILE,
  type Proposed,
  type Settings,
} from "../../types.generated";
import { ChipsField, Field, SelectField, same, TextField } from "../forms/fields";
import { ownZone } from "./Outline";

const answers = signal<string[]>([]);
const proposed = signal<Proposed[]>([]);
const ticks = signal<Record<string, boolean>>({});
const others = signal<string[]>([]);
const asked = signal({ prompt: "", engine: "", target: null as string | null });
guardTyped(answers);

const isTicked = ({ label, ticked }: Proposed) => ticks.value[label] ?? ticked;

export const wholeAnswers = computed(() => {
  const brands: Brand[] = proposed.value.filter(isTicked).map(({ brand }) => brand);
  const added = others.value.filter((name) => !brands.some((brand) => brand.name === name));
  return {
    answers: answers.value,
    brands: [...brands, ...added.map((name) => ({ ...BLANK_BRAND, name }))],
  };
});

let arriving: Promise<unknown> = Promise.resolve();

/** Resolves once every paste so far has been taken in. */
export const pastesTaken = () => arriving;

function change(next: () => Promise<string[]> | string[]): void {
  arriving = arriving.then(async () => {
    answers.value = await next();
    const { value } = await reported(ask("answer_brands", { answers: answers.value }));
    if (value) proposed.value = value;
  });
}

async function answersFile(timezone = "UTC"): Promise<HeldFile | undefined> {
  const { prompt, engine } = asked.value;
  const { bytes } = await reported(
    ask("answers_file", { answers: answers.value, prompt, engine, timezone }),
  );
  return bytes && new HeldFile(COLLECTED_FILE, bytes.slice().buffer);
}

export async function makeStudy({ names, empty_pairs, resamples, seed }: Settings): Promise<void> {
  await pastesTaken();
  const zone = ownZone();
  const file = mayReplace() && (await answersFile(zone?.timezone));
  if (!file) return;
  const { brands } = wholeAnswers.value;
  const { prompt, target } = asked.value;
  const study = {
    ...BLANK_STUDY,
    ...zone,
    brands,
    target: brands.some(({ name }) => name === target) ? target : null,
    roster: [{ ...BLANK_PROMPT, id: "p1", text: prompt.trim() }],
    settings: { ...BLANK_STUDY.settings, names, empty_pairs, resamples, seed },
  };
  const work = { draft: { files: [file], study }, accepted: NO_PROJECT };
  if (await startAfresh(work, { isSaved: false })) go("collect");
}

export function WholeAnswers() {
  const [typed, setTyped] = useState("");
  const add = (text: Promise<string | undefined> | string) => {
    setTyped("");
    change(async () => {
      const answer = (await text)?.trim();
      return answer ? [...answers.value, answer] : answers.value;
    });
  };
  const note = (change: Partial<typeof asked.value>) => {
    asked.value = { ...asked.value, ...change };
  };
  return (
    <div class="whole-answers">
      <Field
        label={`Answer ${answers.value.length + 1}`}
        path="whole.answer"
        help="Each paste is one answer to the same question."
        wide
        control={(wiring) => (
          <textarea
            {...wiring}
            rows={2}
            placeholder="Paste a whole answer"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            onBlur={() => typed.trim() && add(typed)}
            onPaste={(event) => typed || add(reported(readPaste(event)).then(({ value }) => value))}
          />
        )}
      />
      <ol class="rows" aria-label="Pasted so far">
        {answers.value.map((answer, at, all) => (
          <li key={at}>
            <span class="excerpt">
              <strong>{at + 1}.</strong> {answer.slice(0, 200)}
            </span>
            {all.indexOf(answer) < at && (
              <span class="badge warning">Same as {all.indexOf(answer) + 1}</span>
            )}
            <button
              type="button"
              class="small"
              onClick={() => change(() => answers.value.toSpliced(at, 1))}
            >
              Remove<span class="hidden"> answer {at + 1}</span>
            </button>
          </li>
        ))}
      </ol>
      {answers.value.length > 0 && (
        <>
          <p class="subhead">Tick the names that are brands</p>
          <ul class="ticks" aria-label="Names found">
            {proposed.value.map((row) => (
              <li key={row.label}>
                <label>
                  <input
                    type="checkbox"
                    checked={isTicked(row)}
                    onChange={({ currentTarget }) => {
                      ticks.value = { ...ticks.value, [row.label]: currentTarget.checked };
                    }}
                  />
                  <span>
                    <strong>{row.label}</strong> <span class="help">{row.count}</span>
                  </span>
                </label>
              </li>
            ))}
          </ul>
          <ChipsField
            label="Brands that were missed"
            path="whole.others"
            value={others.value}
            onChange={(names) => {
              others.value = names;
            }}
          />
          <p class="subhead">To carry on as a study (optional)</p>
          <div class="fields">
            <TextField
              label="The prompt"
              path="whole.prompt"
              value={asked.value.prompt}
              onChange={(prompt) => note({ prompt })}
            />
            <TextField
              label="The engine"
              path="whole.engine"
              value={asked.value.engine}
              onChange={(engine) => note({ engine })}
            />
            <SelectField
              label="Your brand"
              path="whole.target"
              value={asked.value.target}
              options={[[null, "None"], ...same(wholeAnswers.value.brands.map(({ name }) => name))]}
              onChange={(target) => note({ target })}
            />
          </div>
        </>
      )}
    </div>
  );
}
