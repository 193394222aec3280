/** Undo, Redo and Save from the keyboard. */
import { finishTyping } from "../keeping/leaving";
import { saveProject } from "../keeping/saving";
import { draft, NO_PROJECT, redo, undo } from "../state/study";

/** These have an undo of their own, for their text. */
const TEXT_BOXES =
  "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=file])";

export function listenForShortcuts(): void {
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
    const key = event.key.toLowerCase();
    if (key === "s" && draft.value !== NO_PROJECT) {
      event.preventDefault();
      finishTyping();
      saveProject();
    } else if ((key === "z" || key === "y") && !document.activeElement?.matches(TEXT_BOXES)) {
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)();
    }
  });
}
