/** Files coming in and going out. */
import { signal } from "@preact/signals";
import { ask, type Focus, HeldFile, keepFiles, type Outcome, refusal } from "../engine/client";
import { MAX_INPUT_BYTES, type Refusal, type Unpacked } from "../types.generated";
import { go } from "./route";
import {
  accepted,
  discardDraft,
  draft,
  draftRefusal,
  edit,
  hasRuns,
  isReplacement,
  isUnsaved,
  lastSaved,
  NO_PROJECT,
  type Project,
  propose,
  studySource,
} from "./study";

/** Why the last opening, saving or other one-off action failed. */
export const actionRefusal = signal<Refusal | null>(null);

let arriving: HeldFile[] = [];
keepFiles(() => arriving);

export function textFile(name: string, text: string, { pasted = false } = {}): HeldFile {
  return new HeldFile(name, new TextEncoder().encode(text).buffer, pasted);
}

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function reported<Value>(request: Promise<Outcome<Value>>): Promise<Outcome<Value>> {
  const outcome = await request;
  actionRefusal.value = outcome.refusal ?? null;
  return outcome;
}

export async function downloadReply(name: string, request: Promise<Outcome<null>>) {
  const { bytes } = await reported(request);
  if (bytes) download(name, bytes);
  return Boolean(bytes);
}

export function exportStudy(kind: string, name: string, focus: Focus = {}): Promise<boolean> {
  return downloadReply(name, ask("export", { source: studySource, kind, focus }));
}

export async function saveProject(): Promise<void> {
  const saving = draft.value;
  const request = ask("export", {
    source: { slot: "study", ...saving },
    kind: "project",
    focus: {},
  });
  if (await downloadReply("askagain-project.zip", request)) lastSaved.value = saving;
}

function mayReplace(): boolean {
  return !isUnsaved.value || confirm("This study has unsaved work, which will be lost. Go on?");
}

function piecesOf({ pieces }: Unpacked, bytes?: Uint8Array<ArrayBuffer>): HeldFile[] {
  let end = 0;
  return pieces.map(({ name, size }) => {
    end += size;
    return new HeldFile(name, (bytes ?? new Uint8Array()).slice(end - size, end).buffer);
  });
}

/** Options are kept by file name, so two files must not share one. */
function withFreeName(file: HeldFile, taken: HeldFile[]): HeldFile {
  let name = file.name;
  for (let copy = 2; taken.some((other) => other.name === name); copy++) {
    name = file.name.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
  }
  return name === file.name ? file : new HeldFile(name, file.bytes);
}

/** Adds files of runs, takes up a study file, or replaces everything with a project. */
export async function openFiles(files: HeldFile[], landing = "check"): Promise<void> {
  arriving = files;
  let whole: Project | undefined;
  let declared: Project["study"] | undefined;
  const added: HeldFile[] = [];
  for (const file of files) {
    const { value, bytes } = await reported(ask("unpack", { files: [file] }));
    if (!value) return;
    if (value.study && (whole || declared)) {
      const message = "This is a second study among these files.";
      actionRefusal.value = refusal("input", message, "Open one study at a time.", file.name);
      return;
    }
    if (!value.study) added.push(file);
    else if (value.pieces.length) whole = { files: piecesOf(value, bytes), study: value.study };
    else declared = value.study;
  }
  // Real runs must never be mixed into the synthetic study.
  const leavesExample = !whole && added.length > 0 && draft.value.study.synthetic;
  const base = whole ?? (leavesExample ? NO_PROJECT : draft.value);
  const losesEdits = declared && base.study !== NO_PROJECT.study;
  if ((base !== draft.value || losesEdits) && !mayReplace()) return;
  const all = added.length ? [...base.files] : base.files;
  for (const file of added) all.push(withFreeName(file, all));
  const next = { files: all, study: declared ?? base.study };
  if (base !== draft.value) isReplacement.add(next.files);
  await takeUp(next, whole && !added.length ? "saved" : "unsaved", landing);
  arriving = [];
}

async function takeUp(next: Project, state: "saved" | "unsaved", landing: string): Promise<void> {
  if (await propose(next)) {
    if (state === "saved") lastSaved.value = next;
    go(hasRuns.value ? landing : "open");
    return;
  }
  const refused = draftRefusal.value;
  if (!refused || refused.issues[0]?.code === "stopped") return;
  const failing = refused.reports.filter(({ name }) => refused.issues.some((i) => i.file === name));
  const canBeMended =
    failing.some((report) => report.headings.length > 0) || refused.issues.some((i) => !i.file);
  if (canBeMended && refused.issues.every((issue) => issue.code !== "limit")) {
    go("check");
  } else {
    discardDraft();
    actionRefusal.value = refused;
  }
}

export async function openFromDisk(picked: File[], landing?: string): Promise<void> {
  const files: HeldFile[] = [];
  let size = 0;
  for (const file of picked) {
    size += file.size;
    if (size > MAX_INPUT_BYTES) {
      const message = `This takes the input past the limit of ${MAX_INPUT_BYTES / 1e6} MB.`;
      const remedy = "Split the study, or leave out columns that it does not need.";
      actionRefusal.value = refusal("limit", message, remedy, file.name);
      return;
    }
    try {
      files.push(new HeldFile(file.name, await file.arrayBuffer()));
    } catch {
      const remedy = "If it is a folder, open the files inside it.";
      actionRefusal.value = refusal("input", "It could not be read.", remedy, file.name);
      return;
    }
  }
  if (files.length) await openFiles(files, landing);
}

export async function openExample(landing = "report"): Promise<void> {
  if (!mayReplace()) return;
  const { value, bytes } = await reported(ask("example", {}));
  if (!value?.study) return;
  const files = piecesOf(value, bytes);
  isReplacement.add(files);
  await takeUp({ files, study: value.study }, "saved", landing);
}

export function removeFile(name: string): void {
  const { files, study } = draft.value;
  const { [name]: _, ...options } = study.files;
  const rest = files.filter((file) => file.name !== name);
  const same = accepted.value.files;
  const isSame = rest.length === same.length && rest.every((file, at) => file === same[at]);
  edit({ files: options }, isSame ? same : rest);
}

export function closeStudy(): void {
  if (!mayReplace()) return;
  lastSaved.value = NO_PROJECT;
  propose(NO_PROJECT);
}
