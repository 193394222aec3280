/** The study. Forms edit the draft; results use the last draft that Python accepted. */
import { batch, computed, signal } from "@preact/signals";
import { ask, type HeldFile, keepFiles, type Source } from "../engine/client";
import { BLANK_STUDY, type Refusal, type Study, type StudyFacts } from "../types.generated";

export interface Project {
  files: HeldFile[];
  study: Study;
}

export const NO_PROJECT: Project = { files: [], study: BLANK_STUDY };

export const draft = signal(NO_PROJECT);
export const accepted = signal(NO_PROJECT);
export const facts = signal<StudyFacts | null>(null);
/** Why the draft was not accepted. */
export const draftRefusal = signal<Refusal | null>(null);
export const lastSaved = signal(NO_PROJECT);

export const study = computed(() => draft.value.study);
export const hasRuns = computed(() => (facts.value?.runs ?? 0) > 0);
export const isUnsaved = computed(() => draft.value !== lastSaved.value);

/** The draft that each edit was made from. Opening files starts afresh. */
const earlier = new WeakMap<Project, Project>();
export const canUndo = computed(() => earlier.has(draft.value));

keepFiles(() => [...draft.peek().files, ...accepted.peek().files]);

export function studySource(): Source {
  return { slot: "study", ...accepted.peek() };
}

/** Resolves to whether this very draft was accepted. */
export function propose(next: Project): Promise<boolean> {
  draft.value = next;
  const isLatest = () => draft.peek() === next;
  return ask("facts", { source: { slot: "study", ...next } }, isLatest).then((outcome) =>
    batch(() => {
      if (isLatest()) draftRefusal.value = outcome.refusal ?? null;
      if (outcome.refusal) return false;
      accepted.value = next;
      facts.value = outcome.value;
      return true;
    }),
  );
}

export function edit(change: Partial<Study>, files = draft.value.files): Promise<boolean> {
  const next = { files, study: { ...study.value, ...change } };
  earlier.set(next, draft.value);
  return propose(next);
}

export function undo(): void {
  const before = earlier.get(draft.value);
  if (before) propose(before);
}

export function editPart<Part extends "settings" | "filters">(
  part: Part,
  change: Partial<Study[Part]>,
): Promise<boolean> {
  return edit({ [part]: { ...study.value[part], ...change } });
}

/** A list that side tables can add to: as edited, or else with their entries in it. */
export function declared<Key extends "brands" | "roster" | "doors" | "target">(
  key: Key,
): Study[Key] {
  const isEdited = study.value[key] !== accepted.value.study[key];
  return (isEdited || !facts.value ? study.value : facts.value.study)[key];
}

/** Gives up new files first, so that edits made since they were added are not lost with them. */
export function discardDraft(): void {
  const { files } = accepted.value;
  const keepsEdits = draft.value.files !== files && !isReplacement.has(draft.value.files);
  if (keepsEdits && study.value !== accepted.value.study) {
    propose({ files, study: study.value });
    return;
  }
  batch(() => {
    draft.value = accepted.value;
    draftRefusal.value = null;
  });
}

/** The file lists of whole projects, whose study goes with them. */
export const isReplacement = new WeakSet<HeldFile[]>();
