/** Searches the prompts, and gives all that are ticked one topic, intent or other tag. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useRemote } from "../../state/remote";
import { declared, edit, facts, studySource } from "../../state/study";
import { BLANK_PROMPT, type FoundPrompt, type Prompt } from "../../types.generated";
import { Field, SelectField } from "../forms/fields";

const TAGS = {
  topic: "Topic",
  intent: "Intent",
  stage: "Buyer stage",
  origin: "Origin",
  locale: "Locale",
};
type Tag = keyof typeof TAGS;

const isEntryOf = (entry: Prompt, { id }: FoundPrompt) => entry.id === id || entry.text === id;

function setTag(prompts: FoundPrompt[], tag: Tag, value: string): void {
  const roster = declared("roster");
  const added = prompts
    .filter((found) => !roster.some((entry) => isEntryOf(entry, found)))
    .map(({ id, text }) => ({ ...BLANK_PROMPT, id, text }));
  edit({
    roster: [...roster, ...added].map((entry) =>
      prompts.some((found) => isEntryOf(entry, found)) ? { ...entry, [tag]: value } : entry,
    ),
  });
}

/** `children` draws the roster, given which of its entries the search lets through. */
export function PromptTagger(props: {
  children(isShown: (entry: Prompt) => boolean): ComponentChildren;
}) {
  const [search, setSearch] = useState("");
  const wanted = search.trim();
  const remote = useRemote("find_prompts", wanted ? { source: studySource, search: wanted } : null);
  const found = remote.value;
  return (
    <>
      {(facts.value?.prompts.length ?? 0) + declared("roster").length > 1 && (
        <input
          type="search"
          class="search-box"
          placeholder="Search the prompts, to tag many at once"
          aria-label="Search the prompts"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      {found?.length === 0 && <p class="help">No prompt matches.</p>}
      {!!found?.length && <Found key={wanted} found={found} search={wanted} busy={remote.busy} />}
      {props.children((entry) => !found || found.some((one) => isEntryOf(entry, one)))}
    </>
  );
}

function Found({ found, search, busy }: { found: FoundPrompt[]; search: string; busy: boolean }) {
  const [unticked, setUnticked] = useState<string[]>([]);
  const [tag, chooseTag] = useState<Tag>("topic");
  const [value, setValue] = useState(search);
  const ticked = found.filter(({ id }) => !unticked.includes(id));
  const toggle = (id: string) =>
    setUnticked(unticked.includes(id) ? unticked.filter((one) => one !== id) : [...unticked, id]);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    setTag(ticked, tag, value.trim());
  };
  return (
    <form class="panel" data-tagger aria-busy={busy} onSubmit={submit}>
      <ul class="ticks many" aria-label="Prompts found">
        {found.map(({ id, about, tags }) => (
          <li key={id}>
            <label>
              <input type="checkbox" checked={!unticked.includes(id)} onChange={() => toggle(id)} />
              <span>
                <strong>{id}</strong> {tags && <span class="badge">{tags}</span>}
                {about !== id && <small>{about}</small>}
              </span>
            </label>
          </li>
        ))}
      </ul>
      <div class="actions bulk">
        <SelectField
          label="Set their"
          path="tagger.tag"
          value={tag}
          options={Object.entries(TAGS) as [Tag, string][]}
          onChange={chooseTag}
        />
        <Field
          label="To"
          path="tagger.value"
          control={(wiring) => (
            <input {...wiring} value={value} onInput={(e) => setValue(e.currentTarget.value)} />
          )}
        />
        <button type="submit" class="primary" disabled={busy || !ticked.length}>
          {value.trim() ? "Tag" : "Clear it on"} {ticked.length}{" "}
          {ticked.length === 1 ? "prompt" : "prompts"}
        </button>
      </div>
    </form>
  );
}
