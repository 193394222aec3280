import { render } from "preact";
import { startEngine } from "./engine/client";
import { restoreKeptWork } from "./keeping/browser";
import { warnBeforeLeaving } from "./keeping/leaving";
import { App } from "./shell/App";
import { listenForShortcuts } from "./shell/shortcuts";
import { openDropped, warmUp } from "./state/disk";

startEngine();
render(<App />, document.getElementById("app") as HTMLElement);

restoreKeptWork();
warnBeforeLeaving();
listenForShortcuts();

// Anywhere on the page, because a file dropped beside a target would replace the page itself.
// WebKitGTK passes a file off as a link.
const carriesFiles = ({ dataTransfer, target }: DragEvent) =>
  dataTransfer?.types.includes("Files") ||
  (dataTransfer?.types.includes("text/uri-list") && !(target as Element).matches(":read-write"));
addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  warmUp();
});
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  if (event.dataTransfer) openDropped(event.dataTransfer);
});
