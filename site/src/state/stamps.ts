/** Locking a study and registering a trial: Python dates and fingerprints them. */
import { ask } from "../engine/client";
import { reported } from "./files";
import { draft, edit } from "./study";

/** The user's own calendar day, which toISOString would give in UTC. */
export function today(): string {
  const now = new Date();
  return new Date(+now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export async function stamp(op: "lock" | "register"): Promise<void> {
  const { value } = await reported(
    ask(op, { source: { slot: "study", ...draft.value }, day: today() }),
  );
  if (value)
    edit(op === "lock" ? { locks: value.locks, versions: value.versions } : { trial: value.trial });
}
