import type { Passage } from "../../types.generated";

/** An answer's text, with each match of a brand marked. */
export function MarkedAnswer({ passages }: { passages: Passage[] }) {
  return (
    <p class="answer-text">
      {passages.map(({ text, brand, counted }, at) =>
        brand ? (
          <mark key={at} class={counted ? undefined : "uncounted"} title={brand}>
            {text}
          </mark>
        ) : (
          text
        ),
      )}
    </p>
  );
}
