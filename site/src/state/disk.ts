/** Files and folders from the user's disk, picked or dropped. */
import { ask, HeldFile, PickedFile, refusal } from "../engine/client";
import { MAX_INPUT_BYTES, MAX_PROJECT_BYTES } from "../types.generated";
import { actionRefusal, openFiles, reported, tooLarge } from "./files";

/** A browser reads small files twice as fast when they are joined. */
const READ_AT_ONCE = 500;
const SMALL_FILE_BYTES = 100_000;

type Named = [name: string, file: File];

function unreadable(name: string): void {
  const remedy = "Check that it is still there, and that no other program is writing to it.";
  actionRefusal.value = refusal("input", "It could not be read.", remedy, name);
}

/** Null for a file that cannot be read. */
async function contents(files: File[]): Promise<(ArrayBuffer | null)[]> {
  const read = (blob: Blob) => blob.arrayBuffer().catch(() => null);
  const areSmall = files.every(({ size }) => size <= SMALL_FILE_BYTES);
  const joined = areSmall && (await read(new Blob(files)));
  if (!joined) return Promise.all(files.map(read));
  let end = 0;
  return files.map(({ size }) => {
    end += size;
    return joined.slice(end - size, end);
  });
}

const onDisk = ([name, file]: Named) => new PickedFile(name, file);

/** Logs stay on disk. A small one is not worth asking about, and is found once it is read. */
async function logsAmong(every: Named[]): Promise<Set<Named> | undefined> {
  const fits = every.reduce((sum, [, file]) => sum + file.size, 0) <= MAX_INPUT_BYTES;
  const large = every.filter(([, file]) => !fits || file.size > SMALL_FILE_BYTES);
  if (!large.length) return new Set();
  const { value } = await reported(ask("find_logs", { picked: large.map(onDisk) }));
  return value && new Set(large.filter((_, at) => value[at]));
}

async function openNamed(every: Named[], landing?: string): Promise<void> {
  const logs = await logsAmong(every);
  if (!logs) return;
  const picked = every.filter((one) => !logs.has(one));
  let size = 0;
  for (const [name, file] of picked) {
    size += file.size;
    if (size > (/\.zip$/i.test(name) ? MAX_PROJECT_BYTES : MAX_INPUT_BYTES)) {
      actionRefusal.value = tooLarge(name);
      return;
    }
  }
  const files: HeldFile[] = [];
  for (let at = 0; at < picked.length; at += READ_AT_ONCE) {
    const some = picked.slice(at, at + READ_AT_ONCE);
    const read = await contents(some.map(([, file]) => file));
    for (const [place, [name]] of some.entries()) {
      const bytes = read[place];
      if (!bytes) return unreadable(name);
      files.push(new HeldFile(name, bytes));
    }
  }
  if (every.length) await openFiles(files, landing, [...logs].map(onDisk));
}

let isWarm = false;

/** Lets Python load what opening needs, while the user is still choosing files. */
export function warmUp(): void {
  if (!isWarm) ask("warm_up", {});
  isWarm = true;
}

const byOwnName = (file: File): Named => [file.name, file];

export function openFromDisk(picked: File[], landing?: string): Promise<void> {
  return openNamed(picked.map(byOwnName), landing);
}

/** Python says which of a folder's files to open, as it does for a zip. Nothing if it refuses. */
async function chosenIn(folder: string, inside: Named[]): Promise<Named[] | undefined> {
  const paths = inside.map(([path]) => path);
  const { value } = await reported(ask("folder", { folder, paths }));
  const byPath = new Map(inside);
  return value?.map(([path, name]) => [name, byPath.get(path) as File]);
}

let folderPicker: HTMLInputElement; // held, or a browser may discard it while its dialog is open

export function pickFolder(): void {
  folderPicker = document.createElement("input");
  Object.assign(folderPicker, { type: "file", webkitdirectory: true, multiple: true });
  folderPicker.onchange = async () => {
    const picked = [...(folderPicker.files ?? [])];
    // A browser with no dialog for folders shows the one for files.
    if (picked.some((one) => !one.webkitRelativePath)) return openFromDisk(picked);
    const inside = picked.map((one): Named => [one.webkitRelativePath, one]);
    await openNamed((await chosenIn(inside[0]?.[0].split("/")[0] ?? "", inside)) ?? []);
  };
  folderPicker.click();
}

async function filesUnder(entry: FileSystemEntry): Promise<Named[]> {
  if (entry.isFile) {
    const file = new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [[entry.fullPath.slice(1), await file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Named[][] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) =>
      reader.readEntries(done, fail),
    );
    if (!some.length) return found.flat();
    found.push(...(await Promise.all(some.map(filesUnder))));
  }
}

/** Chromium's handle on a folder. It lets a page on file:// read no folder by its entry. */
type Folder = { kind: "directory"; name: string; values(): AsyncIterable<Handle> };
type Handle = Folder | FileSystemFileHandle;
type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle> };

async function filesBehind(handle: Handle, path = handle.name): Promise<Named[]> {
  if (handle.kind === "file") return [[path, await handle.getFile()]];
  const inside: Handle[] = [];
  for await (const one of handle.values()) inside.push(one);
  return (await Promise.all(inside.map((one) => filesBehind(one, `${path}/${one.name}`)))).flat();
}

function filesInDropped(item: Item, entry: FileSystemEntry): Promise<Named[] | null> {
  const found = item.getAsFileSystemHandle?.().then(filesBehind) ?? filesUnder(entry);
  return found.catch(() => null);
}

export async function openDropped(transfer: DataTransfer): Promise<void> {
  const { items, types } = transfer;
  if (!types.includes("Files") && !transfer.getData("text/uri-list")) {
    const message = "This browser does not let the page read what is dropped on it.";
    actionRefusal.value = refusal("input", message, "Choose the files instead, under Open.");
    return;
  }
  // The items are gone once the event is over, so they are taken before anything is awaited.
  const dropped = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const folder = entry?.isDirectory && { name: entry.name, files: filesInDropped(item, entry) };
    return [folder, item.getAsFile()] as const;
  });
  let picked: Named[] = [];
  for (const [folder, file] of dropped) {
    if (folder) {
      const inside = await folder.files;
      if (!inside) {
        const remedy = "Open it with “Choose a folder”, under Open.";
        const message = "This browser does not let the page read a dropped folder.";
        actionRefusal.value = refusal("input", message, remedy, folder.name);
        return;
      }
      const chosen = await chosenIn(folder.name, inside);
      if (!chosen) return;
      picked = picked.concat(chosen);
    } else if (file) {
      picked.push(byOwnName(file));
    }
  }
  await openNamed(picked);
}
