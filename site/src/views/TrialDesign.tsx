import { useState } from "preact/hooks";
import {
  ChipsField,
  DateField,
  NumberField,
  SelectField,
  TextField,
} from "../components/forms/fields";
import { Pager } from "../components/results/Pager";
import { QueryView } from "../components/results/ResultView";
import { orAll, StudyView, studyQuery, TargetField, titleOf } from "../components/study/StudyView";
import { ask } from "../engine/client";
import { exportStudy, reported } from "../state/files";
import { useRemote } from "../state/remote";
import { fileName } from "../state/shown";
import { stamp } from "../state/stamps";
import { draft, edit, facts, study, studySource } from "../state/study";
import { BLANK_TRIAL, type Trial as Design } from "../types.generated";

const PAGE_SIZE = 12;
const ARMS = { targets: "Target", controls: "Control" } as const;

const design = () => study.value.trial ?? BLANK_TRIAL;
const change = (changed: Partial<Design>) => edit({ trial: { ...design(), ...changed } });

export const field = <Key extends keyof Design>(key: Key, label: string) => ({
  label,
  path: `trial.${key}`,
  value: design()[key],
  onChange: (value: Design[Key] | null) => change({ [key]: value }),
});

export function TrialDesign() {
  const { registration } = design();
  return (
    <StudyView
      title={titleOf("trial_design")}
      needs="This needs dated baseline runs, from which controls are matched to your targets."
    >
      <p class="intro">
        Change a page for some prompts, leave similar prompts alone, and fix the rules before you
        see the result.
      </p>
      <div class="panel">
        <div class="fields">
          <TargetField />
          <SelectField
            {...field("outcome", "Outcome")}
            options={[
              ["mention", "Being named"],
              ["own_citation", "Own site cited"],
            ]}
          />
          <SelectField {...field("engine", "Engine")} options={orAll(facts.value?.engines ?? [])} />
          <NumberField
            {...field("margin", "Margin, points")}
            percent
            help="The least gain worth having."
          />
          <TextField
            {...field("page", "Changed page")}
            value={design().page ?? ""}
            onChange={(page) => change({ page: page || null })}
          />
        </div>
        <div class="fields">
          <DateField {...field("start", "Baseline starts")} help="Empty takes all earlier runs." />
          <DateField {...field("intervention", "Page changes on")} />
          <DateField {...field("end", "Trial ends")} />
          <ChipsField {...field("checkpoints", "Checkpoints")} dates />
        </div>
      </div>
      <Arms />
      <QueryView query={studyQuery("trial_design")}>
        <div class="panel">
          <p>
            {registration
              ? `Registered on ${registration.day}, with fingerprint ${registration.fingerprint.slice(0, 16)}. Any edit from now on shows as a deviation.`
              : "Registering records this design with today's date and a fingerprint. Later edits then show as deviations."}
          </p>
          <div class="actions">
            {registration ? (
              <button
                type="button"
                onClick={() => exportStudy("study", fileName("registration", "json"))}
              >
                Save the registration
              </button>
            ) : (
              <button type="button" class="primary" onClick={() => stamp("register")}>
                Register the trial
              </button>
            )}
            <a class="button" href="#trial">
              See the result
            </a>
            {study.value.trial && (
              <button
                type="button"
                onClick={() =>
                  confirm("Remove this trial and its registration?") && edit({ trial: null })
                }
              >
                Remove the trial
              </button>
            )}
          </div>
        </div>
      </QueryView>
    </StudyView>
  );
}

function Arms() {
  const candidates = useRemote("candidates", { source: studySource }).value ?? [];
  const [offset, setOffset] = useState(0);
  const { targets, controls } = design();
  const suggest = async () => {
    const { value } = await reported(
      ask("controls", { source: { slot: "study", ...draft.value } }),
    );
    if (value) change({ controls: value });
  };
  const toggle = (arm: keyof typeof ARMS, id: string, isIn: boolean) => {
    const rest = {
      targets: targets.filter((t) => t !== id),
      controls: controls.filter((c) => c !== id),
    };
    change(isIn ? { ...rest, [arm]: [...rest[arm], id] } : { [arm]: rest[arm] });
  };
  return (
    <section class="block" data-editor="arms">
      <div class="block-head">
        <h2>
          Prompts: {targets.length} as targets, {controls.length} as controls
        </h2>
        <button type="button" class="small" disabled={!targets.length} onClick={suggest}>
          Suggest matched controls
        </button>
      </div>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              <th scope="col">Target</th>
              <th scope="col">Control</th>
              <th scope="col">Prompt</th>
              <th scope="col" class="number">
                Baseline
              </th>
            </tr>
          </thead>
          <tbody>
            {candidates.slice(offset, offset + PAGE_SIZE).map(({ id, text, baseline }) => (
              <tr key={id}>
                {(["targets", "controls"] as const).map((arm) => (
                  <td key={arm}>
                    <input
                      type="checkbox"
                      aria-label={`${ARMS[arm]}: ${id}`}
                      checked={design()[arm].includes(id)}
                      onChange={(event) => toggle(arm, id, event.currentTarget.checked)}
                    />
                  </td>
                ))}
                <td class="medium">
                  {id} {text !== id && <span class="help">{text}</span>}
                </td>
                <td class="number narrow">{baseline}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Pager offset={offset} size={PAGE_SIZE} total={candidates.length} onMove={setOffset} />
    </section>
  );
}
