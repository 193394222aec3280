/** The menu at the side, and the tabs between the screens of one entry. */
import { useEffect } from "preact/hooks";
import { hasRuns } from "../state/study";
import { type Entry, menuFor, screensOf } from "./menu";

export function SideMenu(props: { current: Entry; isOpen: boolean; close(): void }) {
  useEffect(() => {
    if (!props.isOpen) return;
    const closeOnEscape = ({ key }: KeyboardEvent) => {
      if (key !== "Escape") return;
      props.close();
      document.querySelector<HTMLElement>("header .menu")?.focus();
    };
    addEventListener("keydown", closeOnEscape);
    return () => removeEventListener("keydown", closeOnEscape);
  }, [props.isOpen]);
  return (
    <nav aria-label="Menu" class={props.isOpen ? "side open" : "side"}>
      {Object.entries(menuFor(hasRuns.value)).map(([group, entries]) => (
        <div key={group}>
          <p>{group}</p>
          <ul>
            {entries.map((entry) => (
              <li key={entry[0]}>
                <a
                  href={`#${entry[1][0]}`}
                  title={screensOf(entry)
                    .map(([, label]) => label)
                    .join(", ")}
                  aria-current={entry === props.current ? "page" : undefined}
                  onClick={props.close}
                >
                  {entry[0]}
                </a>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}

export function ScreenTabs({ entry, current }: { entry: Entry; current: string }) {
  const screens = screensOf(entry);
  if (screens.length < 2) return null;
  return (
    <nav aria-label={entry[0]} class="screens">
      {screens.map(([route, label]) => (
        <a key={route} href={`#${route}`} aria-current={route === current ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}
