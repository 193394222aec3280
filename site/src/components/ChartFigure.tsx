import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { drawChart, standaloneSvg } from "../charts/compose";
import type { Query } from "../engine/client";
import { download } from "../state/files";
import type { Layout, TableHead } from "../types.generated";
import { DataTable } from "./DataTable";

export function ChartFigure(props: { chart: Layout; table: TableHead; query: Query }) {
  const { chart } = props;
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = () => setWidth(element.clientWidth);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width) frame.current?.replaceChildren(drawChart(chart, width));
  }, [chart, width]);

  return (
    <section class="block chart" data-chart={chart.name}>
      <div class="block-head">
        <h2>{chart.title}</h2>
        <button
          type="button"
          class="small"
          onClick={() => download(`${chart.name}.svg`, standaloneSvg(chart))}
        >
          SVG<span class="hidden"> of {chart.name}</span>
        </button>
      </div>
      {chart.note && <p class="help">{chart.note}</p>}
      <div ref={frame} role="img" aria-label="Chart. Its numbers are in the table that follows." />
      <DataTable head={props.table} query={props.query} foldedLabel="Show as a table" />
    </section>
  );
}
