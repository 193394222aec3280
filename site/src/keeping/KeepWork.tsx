/** The offer to keep work in the browser, and what the user must know about it. */
import { signal } from "@preact/signals";
import {
  clearKeptWork,
  keeping,
  keepWork,
  restoreKeptWork,
  type Trouble,
  trouble,
} from "./browser";
import { saveProject } from "./saving";

const isOffered = signal(false);

/** Shows the offer at the top of the screen, unless work is kept already. */
export function offerKeeping(): void {
  isOffered.value = true;
  scrollTo(0, 0);
}

/** For any screen. It draws nothing while work is being kept. */
export function KeepWorkOffer({ onDecline }: { onDecline?(): void }) {
  if (keeping.value !== "off" || trouble.value) return null;
  const accept = () => {
    isOffered.value = false;
    keepWork();
  };
  return (
    <section class="notice info" aria-label="Keeping your work">
      <p>
        This browser can keep your files and study after each change, and bring them back after a
        reload or a crash. Nothing is sent anywhere. Save the project as well: a private window, or
        clearing the browser's data, deletes the copy.
      </p>
      <p>
        <strong>
          {location.protocol === "file:"
            ? "Any other HTML file that you open from this computer may be able to read the copy,"
            : `Any other page on ${location.host} can read the copy,`}
        </strong>{" "}
        and so can anyone who uses this browser profile. It is not encrypted.
      </p>
      <div class="actions">
        <button type="button" class="primary" onClick={accept}>
          Keep my work in this browser
        </button>
        {onDecline && (
          <button type="button" onClick={onDecline}>
            Not now
          </button>
        )}
      </div>
    </section>
  );
}

type Choice = [label: string, act: () => unknown];

const OPEN_KEPT: Choice = ["Open the kept work", restoreKeptWork];
const RETRY: Choice = ["Try keeping it again", () => keepWork()];
const KEEP_THIS: Choice = [
  "Keep this tab's work instead",
  () =>
    confirm("This replaces the work that the browser now keeps. Go on?") &&
    keepWork({ overOthers: true }),
];
const SAVE: Choice = ["Save the project now", saveProject];

const TROUBLES: Record<Trouble, [words: string, ...choices: Choice[]]> = {
  overtaken: [
    "The browser keeps one study, and it holds other work, from another tab or an earlier visit.",
    OPEN_KEPT,
    KEEP_THIS,
  ],
  unopened: [
    "The work that was kept could not be opened. It is still there, and a newer askagain may have written it.",
    OPEN_KEPT,
    ["Clear kept work", clearKeptWork],
  ],
  cleared: ["The kept copy was cleared, in another tab or by the browser.", RETRY],
  full: [
    "The browser's store is full. It still holds the last copy that fitted, if any did.",
    SAVE,
    RETRY,
  ],
  unavailable: ["The browser does not let this page use its store.", SAVE, RETRY],
};

export function KeepingNotice() {
  if (!trouble.value) {
    const decline = () => {
      isOffered.value = false;
    };
    return isOffered.value ? <KeepWorkOffer onDecline={decline} /> : null;
  }
  const [words, ...choices] = TROUBLES[trouble.value];
  const dismiss: Choice = [
    "Dismiss",
    () => {
      trouble.value = null;
    },
  ];
  return (
    <div class="notice warning" role="alert">
      <p>
        <strong>This tab's changes are not being kept.</strong> {words}
      </p>
      <div class="actions">
        {(keeping.value === "off" ? [...choices, dismiss] : choices).map(([label, act]) => (
          <button key={label} type="button" onClick={() => act()}>
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
