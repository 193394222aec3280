/** The two ways in for data: a file, and pasted text. */
import type { Signal } from "@preact/signals";
import { ask } from "../../engine/client";
import { guardTyped } from "../../keeping/leaving";
import { clipboardOf } from "../../state/collecting";
import { openFromDisk, warmUp } from "../../state/disk";
import { Field } from "./fields";

/** A text box lays out every line, which takes seconds beyond this many characters. */
const MOST_SHOWN_CHARACTERS = 200_000;
const LEAST_BULK_CHARACTERS = 5_000;

export function FileButton(props: { label: string; landing?: string; primary?: boolean }) {
  return (
    <label class={props.primary ? "button primary" : "button"}>
      {props.label}
      <input
        type="file"
        multiple
        class="hidden"
        onClick={warmUp}
        onChange={({ currentTarget }) => {
          const picked = [...(currentTarget.files ?? [])];
          openFromDisk(picked, props.landing).then(() => {
            currentTarget.value = "";
          });
        }}
      />
    </label>
  );
}

interface PasteProps {
  label: string;
  text: Signal<string>;
  help?: string;
  rows?: number;
}

export function PasteBox({ label, text, help, rows = 7 }: PasteProps) {
  guardTyped(text);
  const isHuge = text.value.length > MOST_SHOWN_CHARACTERS;
  // Browsers take in a long text line by line, so it is put in whole instead.
  const insert = (event: Event, inserted?: string | null) => {
    if (!inserted || (inserted.length < LEAST_BULK_CHARACTERS && !isHuge)) return;
    event.preventDefault();
    const box = event.currentTarget as HTMLTextAreaElement;
    const around = [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
    text.value = isHuge ? inserted : around.join(inserted);
  };
  // The plain form goes in at once, and gives way to the rich form's lists and links.
  const paste = async (event: ClipboardEvent) => {
    const { html, plain } = clipboardOf(event);
    insert(event, plain);
    if (!html || !plain) return;
    const { value: rich } = await ask("paste_rich", { html, plain });
    await new Promise((next) => setTimeout(next));
    const at = text.value.lastIndexOf(plain);
    if (!rich || at < 0) return;
    const [before, after] = [text.value.slice(0, at), text.value.slice(at + plain.length)];
    text.value = `${before.trim() && `${before.trimEnd()}\n\n`}${rich}\n\n${after.trimStart()}`;
  };
  return (
    <>
      <Field
        label={label}
        path={label}
        help={help}
        wide
        control={(wiring) => (
          <textarea
            {...wiring}
            class="data"
            rows={rows}
            wrap="off"
            spellcheck={false}
            readOnly={isHuge}
            value={isHuge ? `${text.value.slice(0, 2000)}…` : text.value}
            onPaste={paste}
            onBeforeInput={(event) => insert(event, event.data)}
            onInput={(event) => {
              text.value = event.currentTarget.value;
            }}
          />
        )}
      />
      {isHuge && (
        <p class="notice info">
          This is the start of {text.value.length.toLocaleString("en")} characters. All of them are
          used.{" "}
          <button
            type="button"
            class="link"
            onClick={() => {
              text.value = "";
            }}
          >
            Clear
          </button>
        </p>
      )}
    </>
  );
}
