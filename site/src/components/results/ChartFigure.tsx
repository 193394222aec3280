import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { drawChart, standalonePng, standaloneSvg } from "../../charts/compose";
import type { Query } from "../../engine/client";
import { download } from "../../state/files";
import { opener } from "../../state/route";
import { fileName, isFiltered } from "../../state/shown";
import { facts } from "../../state/study";
import type { Block, Layout, TableHead } from "../../types.generated";
import { DataTable } from "./DataTable";

const PICTURES = { svg: standaloneSvg, png: standalonePng };

/** A picture leaves the filters' chips behind, so its note names them. */
function captioned(chart: Layout, query: Query): Layout {
  const filters = isFiltered(query) ? (facts.value?.filters ?? []) : [];
  if (!filters.length) return chart;
  const named = filters.map(({ label }) => label).join("; ");
  return { ...chart, note: `${chart.note} Filtered. ${named}.`.trim() };
}

interface Props {
  chart: Layout;
  pointRuns: Block["point_runs"];
  table: TableHead;
  query: Query;
}

export function ChartFigure(props: Props) {
  const { chart } = props;
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = () => setWidth(element.clientWidth);
    // A frame later, since drawing resizes what is observed, which browsers report as an error.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (!width) return;
    const drawn = drawChart(chart, width);
    // A keyboard reaches the same runs through the chart's table.
    for (const mark of drawn.querySelectorAll<SVGElement>("[data-point]")) {
      const [runs, open] = [
        props.pointRuns[Number(mark.dataset.point)],
        opener(props.query, "runs"),
      ];
      if (!runs || !open) continue;
      mark.style.cursor = "pointer";
      mark.addEventListener("click", () => open(runs));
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
                  await draw(captioned(chart, props.query)),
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
      <DataTable head={props.table} query={props.query} foldedLabel="Show as a table" />
    </section>
  );
}
