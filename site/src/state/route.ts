/** Which view is showing. The address holds its name and never any data. */
import { signal } from "@preact/signals";
import type { Focus, Query } from "../engine/client";

export interface Drill {
  view: string;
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
