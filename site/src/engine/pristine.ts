import { payloadElements } from "./payloads";

// Taken as the script loads: nothing has been drawn or typed, and no payload has been parsed.
const untouched = document.documentElement.cloneNode(true) as HTMLElement;

/** The page's own HTML as it was built, with nothing of the user's in it. */
export function pristinePage(): string {
  const copy = untouched.cloneNode(true) as HTMLElement;
  for (const payload of payloadElements()) {
    copy.querySelector("body")?.append("\n", payload.cloneNode(true));
  }
  return `<!doctype html>\n${copy.outerHTML}\n`;
}
