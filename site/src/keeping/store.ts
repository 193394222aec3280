/** The browser's own store: one record of the work, and each file's bytes apart, written once. */
const DATABASE = "askagain";
const [WORK, FILES] = ["work", "files"];
const ONLY_KEY = 1;

export interface Kept {
  files: { name: string; bytes: ArrayBuffer }[];
  /** Whatever else is kept. An earlier release may have written it. */
  details: Record<string, unknown>;
}

interface Stored {
  revision: string;
  files: { name: string; key: string }[];
  details: Kept["details"];
}

/** The store no longer holds what this tab last read or wrote. */
export class Overtaken extends Error {}

const unique = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Looks without leaving a trace, which opening the store would. */
export async function storeExists(): Promise<boolean> {
  return (await indexedDB.databases()).some(({ name }) => name === DATABASE);
}

export async function deleteStore(): Promise<void> {
  await result(indexedDB.deleteDatabase(DATABASE));
}

export class Store {
  private revision?: string;
  private readonly keys = new WeakMap<ArrayBuffer, string>();

  private constructor(private readonly database: IDBDatabase) {}

  static async open(onDeleted: () => void): Promise<Store> {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => {
      for (const name of [WORK, FILES]) request.result.createObjectStore(name);
    };
    const database = await result(request);
    database.onclose = onDeleted;
    database.onversionchange = () => {
      database.close();
      onDeleted();
    };
    return new Store(database);
  }

  async read(): Promise<(Kept & { revision: string }) | undefined> {
    const transaction = this.database.transaction([WORK, FILES]);
    const stored = await result<Stored | undefined>(transaction.objectStore(WORK).get(ONLY_KEY));
    const reads = (stored?.files ?? []).map(async ({ name, key }) => {
      const bytes = await result<ArrayBuffer>(transaction.objectStore(FILES).get(key));
      this.keys.set(bytes, key);
      return { name, bytes };
    });
    const files = await Promise.all(reads);
    return stored && { ...stored, files };
  }

  /** Says that this copy was opened, so that later writes may replace it. */
  buildOn({ revision }: { revision: string }): void {
    this.revision = revision;
  }

  /** All or nothing, so a crash or a full store leaves the copy before. */
  async write({ files, details }: Kept, { overOthers }: { overOthers: boolean }): Promise<void> {
    const transaction = this.database.transaction([WORK, FILES], "readwrite", {
      durability: "strict",
    });
    const failure = new Promise<unknown>((resolve) => {
      transaction.oncomplete = () => resolve(undefined);
      transaction.onabort = () => resolve(transaction.error ?? new Error("aborted"));
    });
    const [work, held] = [transaction.objectStore(WORK), transaction.objectStore(FILES)];
    const stored = await result<Stored | undefined>(work.get(ONLY_KEY));
    if (!overOthers && stored && stored.revision !== this.revision) throw new Overtaken();
    const present = new Set(await result(held.getAllKeys()));
    const revision = unique();
    try {
      const listed = files.map(({ name, bytes }) => {
        const key = this.keys.get(bytes) ?? unique();
        this.keys.set(bytes, key);
        if (!present.has(key)) held.put(bytes, key);
        return { name, key };
      });
      for (const { key } of listed) present.delete(key);
      for (const unused of present) held.delete(unused);
      work.put({ revision, files: listed, details } satisfies Stored, ONLY_KEY);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    if (await failure) throw await failure;
    this.revision = revision;
  }
}
