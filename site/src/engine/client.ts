/** Requests to Python, one at a time. The worker holds only caches, so it can be restarted. */
import { effect, signal } from "@preact/signals";
import type * as T from "../types.generated";
import type { Bytes } from "./messages";
import { type Runtime, RuntimeStopped, startRuntime } from "./runtime";

/** What a quick tool's box holds. */
export type Pasted = "" | "runs" | "lists" | "addresses";

/** A file that the page owns, and hands to each new worker that needs it. */
export class HeldFile {
  private static made = 0;
  readonly id = `f${++HeldFile.made}`;

  constructor(
    readonly name: string,
    readonly bytes: ArrayBuffer,
    readonly pasted: Pasted = "",
  ) {}
}

/** A file that stays on disk, and of which Python asks for pieces. */
export class PickedFile {
  constructor(
    readonly name: string,
    readonly blob: Blob,
  ) {}
}

export interface Source {
  slot: "study" | "calculator" | "lists";
  files: HeldFile[];
  study: Partial<T.Study>;
}

/** A function stands for whichever source is current when the request's turn comes. */
type LateSource = Source | (() => Source);
export type Focus = Record<string, string>;

export interface Query {
  view: string;
  source?: LateSource;
  focus?: Focus;
  typed?: Record<string, unknown>;
}

export interface Paging {
  offset: number;
  sort: string;
  descending: boolean;
  search: string;
}

/** `names` holds the brands, or the old name and the new, or a prompt's id and its wording. */
export interface Edit {
  kind: "rename_brand" | "merge_brands" | "remove_brand" | "reword_prompt";
  names: string[];
}

type Nothing = Record<never, never>;
type About = { source: LateSource };

export interface Operations {
  /** The ids of those that are studies, projects or zips of files. */
  to_unpack: [{ files: HeldFile[] }, string[]];
  folder: [{ folder: string; paths: string[] }, [path: string, name: string][]];
  warm_up: [Record<never, never>, null];
  find_logs: [{ picked: PickedFile[] }, boolean[]];
  count_logs: [{ picked: PickedFile[]; files: HeldFile[]; earlier: HeldFile[] }, T.CountedLogs];
  unpack: [{ files: HeldFile[] }, T.Unpacked];
  next_study: [About & { target: string | null }, T.NextStudy];
  portfolio: [{ picked: PickedFile[]; reports: boolean }, Record<string, unknown>];
  batches: [About, T.EngineBatch[]];
  read_draft: [{ study: unknown }, T.Study];
  example: [Nothing, T.Unpacked];
  facts: [About, T.StudyFacts];
  named_brands: [About, T.NameCount[]];
  brand_hints: [About, T.BrandHints];
  proposal: [About, T.BrandProposal];
  find_prompts: [About & { search: string }, T.FoundPrompt[]];
  label_hints: [About, T.LabelHints];
  answer: [{ query: Query }, T.ShownResult];
  page: [{ query: Query; table: string } & Paging, T.TablePage];
  csv: [{ query: Query; table?: string }, null];
  export: [About & { kind: string; focus: Focus }, null];
  report: [About & { focus: Focus }, T.ReportForm];
  quotable: [About & { search: string }, T.OfferedQuote[]];
  logo: [{ files: HeldFile[] }, string];
  template: [Nothing, null];
  spot_check: [About & { brand: string }, T.SpotCheck];
  evidence: [About & { key: string }, T.Evidence];
  edit: [About & Edit & { study: T.Study; day: string }, T.Study];
  lock: [About & { day: string }, T.Study];
  register: [About & { day: string }, T.Study];
  candidates: [About, T.Candidate[]];
  controls: [About, string[]];
  outline: [About & { outline: Partial<T.Outline> }, T.Study];
  turn: [About & { prompt: string | null; engine: string | null }, T.Turn];
  paste: [{ html: string; plain: string }, string];
  /** Empty where the plain form is the better one, as of a spreadsheet's cells. */
  paste_rich: [{ html: string; plain: string }, string];
  paste_read: [{ text: string; pasted: Pasted }, T.PasteRead];
  preview: [About & { run: T.Collected; row: number | null }, T.AnswerPreview];
  /** Gives the new file, or else objections. No `run` removes the one that `was` on `row`. */
  collect: [
    About & Record<"run" | "was", T.Collected | null> & { row: number | null; insist: boolean },
    string[],
  ];
  saved_runs: [About & { search: string; offset: number }, T.SavedRuns];
  answer_brands: [{ answers: string[] }, T.Proposed[]];
  answers_file: [{ answers: string[]; prompt: string; engine: string; timezone: string }, null];
}

export type Outcome<Value> =
  | { value: Value; bytes?: Bytes; parts?: Bytes[]; refusal?: undefined }
  | { value?: undefined; bytes?: undefined; parts?: undefined; refusal: T.Refusal };

export const engineState = signal<"loading" | "ready" | "failed">("loading");
export const startFailure = signal("");
export const activity = signal<{ step: string; fraction: number } | null>(null);

effect(() => {
  document.documentElement.toggleAttribute("data-busy", activity.value !== null);
});

const BATCH_BYTES = 4_000_000;

const keepers: (() => HeldFile[])[] = [];
let runtime: Runtime;
let stored = new Set<string>();
let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;
let cancellations = 0;

/** The worker may drop any file that no keeper lists. */
export function keepFiles(keeper: () => HeldFile[]): void {
  keepers.push(keeper);
}

function setState(state: typeof engineState.value): void {
  engineState.value = state;
  document.documentElement.dataset.engine = state;
}

export function startEngine(): void {
  const started = startRuntime();
  runtime = started;
  stored = new Set();
  setState("loading");
  started.ready.then(
    () => runtime === started && setState("ready"),
    (error: Error) => {
      if (runtime !== started) return;
      startFailure.value = error.message;
      setState("failed");
    },
  );
}

/** Python cannot be interrupted, so this ends the worker and everything that waits for it. */
export function cancel(): void {
  cancellations++;
  const old = runtime;
  startEngine();
  old.terminate();
}

export function refusal(code: string, message: string, remedy: string, file?: string): T.Refusal {
  const where = { place: file ?? "", file: file ?? null, field: null, row: null };
  const issue = { ...where, message, remedy, code, actions: [], doubt: false };
  return { issues: [{ ...issue, severity: "error" }], reports: [] };
}

const CANCELLED = refusal("stopped", "Cancelled.", "Your files and edits are still here.");

/** Never rejects. A request that is no longer `wanted` when its turn comes is not sent. */
export function ask<Op extends keyof Operations>(
  op: Op,
  parameters: Operations[Op][0],
  wanted: () => boolean = () => true,
): Promise<Outcome<Operations[Op][1]>> {
  const askedAfter = cancellations;
  const isCancelled = () => askedAfter !== cancellations;
  waiting++;
  activity.value ??= { step: "Working", fraction: 0 };
  const outcome = queue.then(async (): Promise<Outcome<Operations[Op][1]>> => {
    try {
      if (isCancelled() || !wanted()) return { refusal: CANCELLED };
      return await send({ op, ...parameters });
    } catch (error) {
      return { refusal: isCancelled() ? CANCELLED : recover(error as Error) };
    } finally {
      if (--waiting === 0) activity.value = null;
    }
  });
  // The pause lets the caller take in this outcome before the next request reads any state.
  queue = outcome.then(() => undefined).then(() => undefined);
  return outcome;
}

async function send<Value>(request: { op: keyof Operations }): Promise<Outcome<Value>> {
  const used = new Set<HeldFile>();
  const blobs: Blob[] = [];
  const body: object = JSON.parse(
    JSON.stringify(request, (_, value: unknown) => {
      if (value instanceof PickedFile) {
        blobs.push(value.blob);
        return { name: value.name, size: value.blob.size };
      }
      if (!(value instanceof HeldFile)) return typeof value === "function" ? value() : value;
      used.add(value);
      return value.id;
    }),
  );
  const [worker, inWorker] = [runtime, stored];
  const held = release(inWorker, used);
  for (const batch of batches([...used].filter(({ id }) => !inWorker.has(id)))) {
    const files = batch.map(({ bytes, ...file }) => ({ ...file, size: bytes.byteLength }));
    await worker.call(JSON.stringify({ op: "store", files }), joined(batch));
    for (const { id } of batch) inWorker.add(id);
  }
  const show = (step: string, fraction: number) => {
    activity.value = { step, fraction };
  };
  let reply = await worker.call(JSON.stringify({ ...body, held }), undefined, show);
  const read = pieceReader(blobs);
  for (;;) {
    const { wants, ...outcome } = JSON.parse(reply.json);
    if (!wants) return { ...outcome, bytes: reply.bytes, parts: reply.parts };
    show(wants.step, wants.fraction);
    const piece = await read(wants.file, wants.start, wants.end);
    reply = await worker.call(JSON.stringify({ op: "next_piece" }), piece);
  }
}

/** It reads the next piece while Python is busy with this one. A piece that fails is empty. */
function pieceReader(blobs: Blob[]) {
  const read = async (file: number, start: number, end: number) =>
    (await blobs[file]
      ?.slice(start, end)
      .arrayBuffer()
      .catch(() => null)) ?? new ArrayBuffer(0);
  let ahead: [place: string, piece: Promise<ArrayBuffer>] | undefined;
  return async (file: number, start: number, end: number) => {
    const piece = await (ahead?.[0] === `${[file, start, end]}`
      ? ahead[1]
      : read(file, start, end));
    const next = [file, end, 2 * end - start] as const;
    ahead = [`${next}`, read(...next)];
    return piece;
  };
}

/** Small files travel together. A large one goes alone, so that Python need not copy it out. */
function batches(files: HeldFile[]): HeldFile[][] {
  const found: HeldFile[][] = [];
  let size = Number.POSITIVE_INFINITY;
  for (const file of files) {
    size += file.bytes.byteLength;
    if (size > BATCH_BYTES) {
      found.push([]);
      size = file.bytes.byteLength;
    }
    found.at(-1)?.push(file);
  }
  return found;
}

function joined(files: HeldFile[]): ArrayBuffer {
  const whole = new Uint8Array(files.reduce((sum, { bytes }) => sum + bytes.byteLength, 0));
  let end = 0;
  for (const { bytes } of files) {
    whole.set(new Uint8Array(bytes), end);
    end += bytes.byteLength;
  }
  return whole.buffer;
}

/** Forgets the files that nobody needs any more, and lists the rest. */
function release(inWorker: Set<string>, used: Set<HeldFile>): string[] {
  const held = new Set([...used, ...keepers.flatMap((keeper) => keeper())].map(({ id }) => id));
  for (const id of inWorker) if (!held.has(id)) inWorker.delete(id);
  return [...held];
}

function recover(error: Error): T.Refusal {
  if (engineState.value === "failed") {
    return refusal("stopped", "Nothing can be calculated.", "See the message at the top.");
  }
  const outOfMemory = /MemoryError|out of memory|allocation failed/i.test(error.message);
  if (outOfMemory || error instanceof RuntimeStopped) {
    cancel();
    return refusal(
      "stopped",
      outOfMemory ? "The browser ran out of memory." : error.message,
      "Your files and edits are still here. Close other tabs or use fewer runs, and try again.",
    );
  }
  console.error(error);
  const cause = error.message.trim().split("\n").at(-1);
  const remedy = "Your files and edits are still here. Please report this message.";
  return refusal("stopped", `A fault in askagain stopped this step: ${cause}.`, remedy);
}
