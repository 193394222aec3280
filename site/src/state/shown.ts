/** What is chosen on screen and is no part of the study. Exports hold it too. */
import { computed, effect, signal } from "@preact/signals";
import type { Focus, Query } from "../engine/client";
import { VIEWS } from "../types.generated";
import { facts, openings, studySource } from "./study";

export const measure = signal("jaccard");
/** The first day of the weekly report's window. Blank follows the latest. */
export const chosenWindow = signal("");

effect(() => {
  openings.value; // another study has other weeks
  chosenWindow.value = "";
});

/** Nothing, once a filter or a setting has taken the chosen window away. */
export const shownWindow = computed(() =>
  facts.value?.windows.find(({ value }) => value === chosenWindow.value),
);

export const shownFocus = computed<Focus>(() => ({
  measure: measure.value,
  ...(shownWindow.value && { window_start: shownWindow.value.value }),
}));

const isOfStudy = (query: Query) => query.source === studySource && !query.typed;

export function isFiltered(query: Query): boolean {
  const declared: Record<string, { filtered: boolean }> = VIEWS;
  return isOfStudy(query) && !query.unfiltered && Boolean(declared[query.view]?.filtered);
}

/** Such as "quillo-report-2026-04-26.html". What is public, or typed in, names no client. */
export function fileName(what: string, ending: string, query?: Query): string {
  const [client, day] = facts.value?.file_name_parts ?? [];
  if ((query && !isOfStudy(query)) || !day) return `${what}.${ending}`;
  const isPublic = (query?.view ?? what) === "public";
  return `${isPublic ? "askagain" : client}-${what}-${day}.${ending}`;
}
