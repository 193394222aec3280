/** A result's table. Python sorts, searches and words it, and sends one page at a time. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask, type Focus, type Paging, type Query } from "../../engine/client";
import { downloadReply } from "../../state/files";
import { useRemote } from "../../state/remote";
import { opener, runsOpener } from "../../state/route";
import { fileName } from "../../state/shown";
import type { CellText, Heading, PageRow, TableHead } from "../../types.generated";
import { IssueList } from "./Issues";
import { Pager } from "./Pager";

/** Controls that a view adds to a table. */
export interface RowControl {
  /** The heading and cells of a last column. */
  label?: string;
  draw?(focus: Focus): ComponentChildren;
  /** A tick box for some rows: each row has one, and the heading one for all on screen. */
  tick?(rows: Focus[], label: string): ComponentChildren;
  /** Goes above the table. */
  bar?: ComponentChildren;
  /** What shows under a row when its first cell is clicked. */
  expand?(focus: Focus): ComponentChildren;
}

interface Props {
  head: TableHead;
  query: Query;
  control?: RowControl;
  /** What the folded table is called, where its title would only repeat a chart's. */
  foldedLabel?: string;
  /** Behind a tab that is not showing, where it asks for nothing. */
  isHidden?: boolean;
}

const START: Paging = { offset: 0, sort: "", descending: false, search: "" };

const lengthOf = (cell?: CellText) => Math.max(cell?.text.length ?? 0, cell?.under.length ?? 0);

/** Lets an address wrap after a slash, and not in the middle of a word. */
const breakable = (text: string) =>
  text.split(/(?<=[a-z]\/)/).flatMap((part, at) => (at ? [<wbr key={at} />, part] : [part]));

export function DataTable(props: Props) {
  const { head } = props;
  const [isOpen, setOpen] = useState(false);
  if (!head.folded) {
    return (
      <section class="block" data-table={head.name}>
        <h2>{head.title}</h2>
        <Rows {...props} />
      </section>
    );
  }
  if (head.total === 0) return null;
  return (
    <details class="fold" data-table={head.name} onToggle={(e) => setOpen(e.currentTarget.open)}>
      <summary>
        {props.foldedLabel ?? head.title}{" "}
        <span class="help">
          ({head.total.toLocaleString("en")} {head.total === 1 ? "row" : "rows"})
        </span>
      </summary>
      {isOpen && <Rows {...props} />}
    </details>
  );
}

function Rows({ head, query, control, isHidden }: Props) {
  const [wanted, setPaging] = useState(START);
  const isSortable = head.headings.some(({ key, sortable }) => sortable && key === wanted.sort);
  const paging = isSortable || !wanted.sort ? wanted : { ...wanted, sort: "" };
  // A search must not stay in force once its box is gone.
  useEffect(() => {
    if (!head.searchable && wanted.search) setPaging(START);
  }, [head.searchable]);
  const isNeeded = !(isHidden || (paging === START && head.first) || head.total === 0);
  const remote = useRemote("page", isNeeded ? { query, table: head.name, ...paging } : null);
  const page = remote.value ?? head.first;
  const opens = opener(query, head.opens);
  const save = () =>
    downloadReply(fileName(head.name, "csv", query), ask("csv", { query, table: head.name }));
  const sortBy = ({ key, numeric }: Heading) => {
    const descending = paging.sort === key ? !paging.descending : numeric;
    setPaging({ ...paging, offset: 0, sort: key, descending });
  };
  if (head.total === 0) return <p class="help">None.</p>;
  if (isHidden) return null;
  return (
    <>
      <div class="table-tools">
        <p class="help">{head.note}</p>
        {head.searchable && (
          <input
            type="search"
            placeholder="Search this table"
            aria-label="Search this table"
            value={paging.search}
            onInput={(event) =>
              setPaging({ ...paging, offset: 0, search: event.currentTarget.value })
            }
          />
        )}
        <button type="button" class="small" onClick={save}>
          CSV<span class="hidden"> of {head.name}</span>
        </button>
      </div>
      {control?.bar}
      {remote.refusal && <IssueList issues={remote.refusal.issues} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="scroll" tabIndex={0} aria-busy={remote.busy}>
        <table
          class={head.headings.length > 3 ? "records" : undefined}
          style={{ maxWidth: `${Math.max(32, head.headings.length * 13)}rem` }}
        >
          <caption class="hidden">{head.title}</caption>
          <thead>
            <tr>
              {control?.tick && (
                <td class="control">
                  {control.tick(page?.rows.map((row) => row.focus) ?? [], "Tick all of these rows")}
                </td>
              )}
              {head.headings.map((heading) => (
                <HeadingCell key={heading.key} heading={heading} paging={paging} onSort={sortBy} />
              ))}
              {control?.draw && <th scope="col">{control.label}</th>}
              {opens && (
                <th scope="col" class="opener">
                  <span class="hidden">Details</span>
                </th>
              )}
            </tr>
          </thead>
          <tbody>
            {page?.rows.map((row, at) => (
              <Row
                key={control?.expand ? JSON.stringify(row.focus) : page.offset + at}
                row={row}
                head={head}
                query={query}
                control={control}
              />
            ))}
          </tbody>
        </table>
      </div>
      {page?.matching === 0 && <p class="help">No row matches.</p>}
      <div class="table-foot">
        <Glossary headings={head.headings} />
        {page && (
          <Pager
            {...page}
            total={page.matching}
            onMove={(offset) => setPaging({ ...paging, offset })}
          />
        )}
      </div>
    </>
  );
}

function HeadingCell(props: { heading: Heading; paging: Paging; onSort(heading: Heading): void }) {
  const { heading, paging } = props;
  const direction = paging.descending ? "descending" : "ascending";
  return (
    <th
      scope="col"
      class={heading.numeric ? "number" : undefined}
      aria-sort={paging.sort === heading.key ? direction : undefined}
      title={heading.help || undefined}
    >
      {heading.sortable ? (
        <button type="button" onClick={() => props.onSort(heading)}>
          {heading.label}
        </button>
      ) : (
        heading.label
      )}
    </th>
  );
}

interface RowProps {
  row: PageRow;
  head: TableHead;
  query: Query;
  control?: RowControl;
}

function Row({ row, head, query, control }: RowProps) {
  const opens = opener(query, head.opens);
  const [isExpanded, setExpanded] = useState(false);
  const open = () => row.opens && opens?.(row.focus);
  const onClick = (event: MouseEvent) => {
    const onControl = (event.target as Element).closest("button, select, input, .control");
    if (!onControl && !getSelection()?.toString()) open();
  };
  return (
    <>
      <tr class={opens && row.opens ? "opens" : undefined} onClick={onClick}>
        {control?.tick && (
          <td class="control">{control.tick([row.focus], `Tick ${row.cells[0]?.text}`)}</td>
        )}
        {head.headings.map(({ key, label, numeric }, at) => {
          const cell = row.cells[at];
          const [length, openRuns] = [lengthOf(cell), runsOpener(query, cell?.basis)];
          const size = length > 36 ? "long" : length > (numeric ? 24 : 16) ? "medium" : "";
          return (
            <td
              key={key}
              class={[numeric && "number", size, !at && "naming", !length && "blank"]
                .filter(Boolean)
                .join(" ")}
              data-label={at ? label : undefined}
            >
              {at === 0 && control?.expand ? (
                <button
                  type="button"
                  class="link expands"
                  aria-expanded={isExpanded}
                  onClick={() => setExpanded(!isExpanded)}
                >
                  {cell?.text}
                </button>
              ) : openRuns ? (
                <button
                  type="button"
                  class="figure"
                  title="Open the runs behind it"
                  onClick={openRuns}
                >
                  {cell?.text}
                </button>
              ) : (
                <span
                  class={cell?.missing ? "missing" : undefined}
                  title={size === "long" ? cell?.text : undefined}
                >
                  {breakable(cell?.text ?? "")}
                </span>
              )}
              {cell?.under && <small>{cell.under}</small>}
            </td>
          );
        })}
        {control?.draw && <td>{control.draw(row.focus)}</td>}
        {opens && (
          <td class="opener">
            <button type="button" hidden={!row.opens} onClick={open}>
              <span aria-hidden="true">›</span>
              <span class="hidden">Details of {row.cells[0]?.text}</span>
            </button>
          </td>
        )}
      </tr>
      {isExpanded && (
        <tr class="expanded">
          <td colSpan={head.headings.length + 2}>{control?.expand?.(row.focus)}</td>
        </tr>
      )}
    </>
  );
}

function Glossary({ headings }: { headings: Heading[] }) {
  const explained = headings.filter((heading) => heading.help);
  if (!explained.length) return <span />;
  return (
    <details class="glossary">
      <summary>What the columns mean</summary>
      <dl>
        {explained.map(({ key, label, help }) => (
          <div key={key}>
            <dt>{label}</dt>
            <dd>{help}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
