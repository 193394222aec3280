/** Reads the parts that the build put in the page, each as soon as the parser has passed it. */
import { decodeBase85 } from "./base85";
import { WORKER_PAYLOADS, type WorkerPayload } from "./messages";

type PayloadName = WorkerPayload | "worker";

/** The page's file is not as it was built. */
export class DamagedPage extends Error {
  constructor(name: PayloadName) {
    super(
      `This copy of the page is damaged or incomplete (its “${name}” part cannot be read). ` +
        "Download or copy the file again.",
    );
  }
}

export async function readPayload(name: PayloadName): Promise<ArrayBuffer> {
  await parsed(name);
  try {
    const compressed = new Response(decodeBase85(find(name)?.textContent ?? "")).body;
    if (!compressed) throw new DamagedPage(name);
    return await new Response(
      compressed.pipeThrough(new DecompressionStream("gzip")),
    ).arrayBuffer();
  } catch (error) {
    // A RangeError is a lack of memory, which a fresh copy would not mend.
    throw error instanceof RangeError ? error : new DamagedPage(name);
  }
}

/** Every payload's element, for copying. Throws unless the whole page has arrived. */
export function payloadElements(): Element[] {
  if (document.readyState === "loading") {
    throw new Error("The page is still loading. Wait a moment, then try again.");
  }
  return (["worker", ...WORKER_PAYLOADS] as const).map((name) => {
    const element = find(name);
    if (!element) throw new DamagedPage(name);
    return element;
  });
}

function find(name: PayloadName): Element | null {
  return document.querySelector(`script[data-payload="${name}"]`);
}

/** Resolves once the payload is whole, or once no more of the page will come. */
function parsed(name: PayloadName): Promise<void> {
  return new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check(): void {
      if (document.readyState === "loading" && !find(name)?.nextElementSibling) return;
      observer.disconnect();
      document.removeEventListener("readystatechange", check);
      resolve();
    }
    observer.observe(document.body, { childList: true });
    document.addEventListener("readystatechange", check);
    check();
  });
}
