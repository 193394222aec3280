/** What the tools that take pasted text do alike. */
import { ask, type Query } from "../../engine/client";
import { download, reported } from "../../state/files";

/** Brings a result into sight where the form above it fills the screen, as on a phone. */
export function revealResult(form: HTMLFormElement): void {
  const below = form.nextElementSibling;
  if (below && below.getBoundingClientRect().top > innerHeight * 0.6)
    form.querySelector(".actions")?.scrollIntoView({ block: "start" });
}

/** Downloads the result that is on screen. A fault in the input already shows in its place. */
export async function exportResult(query: Query): Promise<void> {
  const request = ask("csv", { query });
  const isStopped = (await request).refusal?.issues[0]?.code === "stopped";
  const { bytes } = await (isStopped ? reported(request) : request);
  if (bytes) download(`askagain-${query.view}.csv`, bytes);
}
