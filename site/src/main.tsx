import { render } from "preact";
import { startEngine } from "./engine/client";
import { App } from "./shell/App";
import { openFromDisk } from "./state/files";
import { isUnsaved } from "./state/study";

startEngine();
render(<App />, document.getElementById("app") as HTMLElement);

addEventListener("beforeunload", (event) => {
  if (isUnsaved.value) event.preventDefault();
});

// Anywhere on the page, because a file dropped beside a target would replace the page itself.
const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
addEventListener("dragover", (event) => {
  if (carriesFiles(event)) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  openFromDisk([...(event.dataTransfer?.files ?? [])]);
});
