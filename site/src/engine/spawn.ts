/** Starts a module worker from source held in memory. */

export async function spawnWorker(source: ArrayBuffer): Promise<Worker> {
  const blob = new Blob([source], { type: "text/javascript" });
  const address = URL.createObjectURL(blob);
  try {
    return await listening(address);
  } catch {
    // Chromium refuses blob: on file://. Elsewhere data: is the slower of the two.
    return await listening(await dataAddress(blob));
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** Resolves on the worker's first message, which shows that this kind of address works. */
function listening(address: string): Promise<Worker> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(address, { type: "module" });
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
