import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { drawChart, standalonePng, standaloneSvg } from "../../charts/compose";
import { engineState, type Query } from "../../engine/client";
import { download } from "../../state/files";
import { runsOpener } from "../../state/route";
import { fileName } from "../../state/shown";
import type { Block, Layout, TableHead } from "../../types.generated";
import { DataTable } from "./DataTable";

const PICTURES = { svg: standaloneSvg, png: standalonePng };

interface Props {
  chart: Layout;
  bases: Block["point_bases"];
  /** The period, filters and caveats, which a saved picture leaves behind. */
  caption: string;
  table: TableHead;
  query: Query;
  isHidden: boolean;
}

export function ChartFigure(props: Props) {
  const { chart } = props;
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  // Drawing the first screen's charts while Python starts would delay it by a tenth.
  const mayDraw = engineState.value !== "loading";

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element || !mayDraw) return;
    const measure = () => setWidth(element.clientWidth);
    // A frame later, since drawing resizes what is observed, which browsers report as an error.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [mayDraw]);
  useLayoutEffect(() => {
    if (!width) return;
    const drawn = drawChart(chart, width);
    // A keyboard reaches the same runs through the chart's table.
    for (const mark of drawn.querySelectorAll<SVGElement>("[data-point]")) {
      const open = runsOpener(props.query, props.bases[Number(mark.dataset.point)]);
      if (!open) continue;
      mark.style.cursor = "pointer";
      mark.addEventListener("click", open);
    }
    frame.current?.replaceChildren(drawn);
  }, [chart, width]);

  return (
    <section class="block chart" data-chart={chart.name}>
      <div class="block-head">
        <h2>{chart.title}</h2>
        <span class="chart-saves">
          {Object.entries(PICTURES).map(([ending, draw]) => (
            <button
              key={ending}
              type="button"
              class="small"
              onClick={async () =>
                download(
                  fileName(chart.name, ending, props.query),
                  await draw({ ...chart, note: `${chart.note} ${props.caption}`.trim() }),
                )
              }
            >
              {ending.toUpperCase()}
              <span class="hidden"> of {chart.name}</span>
            </button>
          ))}
        </span>
      </div>
      {chart.note && <p class="help">{chart.note}</p>}
      <div ref={frame} role="img" aria-label="Chart. Its numbers are in the table that follows." />
      <DataTable
        head={props.table}
        query={props.query}
        isHidden={props.isHidden}
        foldedLabel="Show as a table"
      />
    </section>
  );
}
