/**
 * Starts the worker from source held in memory. It is a classic worker: on file://, Chromium
 * starts a module worker only from a data: address, which is slow for a script of this size.
 */

export async function spawnWorker(source: ArrayBuffer): Promise<Worker> {
  const blob = new Blob([source], { type: "text/javascript" });
  const address = URL.createObjectURL(blob);
  try {
    return await listening(address);
  } catch {
    // For a browser, or a host's own policy, that refuses blob:.
    return await listening(await dataAddress(blob));
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** Resolves on the worker's first message, which shows that this kind of address works. */
function listening(address: string): Promise<Worker> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(address);
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(new Error(event.message || "the browser refused to start a worker"));
    };
  });
}

function dataAddress(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
