/** Which view is showing. The address holds its name and never any data. */
import { signal } from "@preact/signals";
import type { Focus, Query } from "../engine/client";
import { VIEWS } from "../types.generated";

export interface Drill extends Query {
  focus: Focus;
  source: NonNullable<Query["source"]>;
}

export const route = signal(location.hash.slice(1));
/** What has been opened from a number, innermost last. */
export const drills = signal<Drill[]>([]);

function show(view: string): void {
  drills.value = [];
  route.value = view;
}

addEventListener("hashchange", () => show(location.hash.slice(1)));

export function go(view: string): void {
  show(view);
  location.hash = view;
}

export function drillInto(drill: Drill): void {
  drills.value = [...drills.value, drill];
}

/** How to open `view` from the result of `from`, or null where that result has no runs. */
export function opener(from: Query, view: string | null): ((focus: Focus) => void) | null {
  const { source } = from;
  if (!view || !source) return null;
  const declared: Record<string, { filtered: boolean }> = VIEWS;
  const isUnfiltered = from.unfiltered || declared[from.view]?.filtered === false;
  return (focus) => drillInto({ view, focus, source, ...(isUnfiltered && { unfiltered: true }) });
}
