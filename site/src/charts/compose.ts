/** Lays a chart's panels and legend out in one SVG, for the page and for export alike. */
import type { Chart } from "../types.generated";
import { bars, heatmap, intervals, lists } from "./categories";
import { lines } from "./lines";
import { distinct, FONT, FONT_SIZE, INK, LIGHT, lineStyle, PAPER, textWidth } from "./theme";

const PAINTERS = { interval: intervals, series: lines, curve: lines, bars, heatmap, lists };
const LEAST_PANEL_WIDTH = {
  interval: 310,
  series: 300,
  curve: 300,
  bars: 230,
  heatmap: 400,
  lists: 500,
};
const GAP = 20;
const TITLE_HEIGHT = 22;
const EXPORT_WIDTH = 960;

function element(name: string, attributes: Record<string, string | number>, words = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, `${value}`);
  made.textContent = words;
  return made;
}

/** Returns the height that the legend takes. */
function addLegend(root: SVGElement, chart: Chart, width: number, top: number): number {
  const groups = distinct(chart.points.map((point) => point.group));
  if (PAINTERS[chart.kind] !== lines || groups.length < 2) return 0;
  let [x, y] = [0, top + 12];
  groups.forEach((group, place) => {
    const room = textWidth([group]) + 44;
    if (x > 0 && x + room > width) [x, y] = [0, y + 20];
    const { stroke, strokeDasharray } = lineStyle(place);
    const look = { stroke, "stroke-width": 2, "stroke-dasharray": strokeDasharray };
    root.append(
      element("line", { x1: x, x2: x + 22, y1: y - 4, y2: y - 4, ...look }),
      element("text", { x: x + 28, y, fill: INK }, group),
    );
    x += room;
  });
  return y + 14 - top;
}

export function drawChart(chart: Chart, width: number, top = 0): SVGElement {
  const root = element("svg", { "font-family": FONT, "font-size": FONT_SIZE });
  const panels = distinct(chart.points.map((point) => point.panel));
  const most = Math.max(1, Math.floor((width + GAP) / (LEAST_PANEL_WIDTH[chart.kind] + GAP)));
  const columns = Math.ceil(panels.length / Math.ceil(panels.length / most));
  const panelWidth = (width - GAP * (columns - 1)) / columns;
  let y = top + addLegend(root, chart, width, top);
  let bottom = y;
  panels.forEach((panel, place) => {
    if (place > 0 && place % columns === 0) y = bottom + GAP / 2;
    const x = (place % columns) * (panelWidth + GAP);
    const points = chart.points.filter((point) => point.panel === panel);
    const rules = chart.rules.filter((rule) => !rule.panel || rule.panel === panel);
    const drawn = PAINTERS[chart.kind]({ chart, points, rules, width: panelWidth });
    const drawnTop = y + (panel ? TITLE_HEIGHT : 0);
    // Plot names its groups, which have no role to carry a name.
    for (const part of drawn.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
    drawn.querySelector("style")?.remove();
    drawn.setAttribute("x", `${x}`);
    drawn.setAttribute("y", `${drawnTop}`);
    const title = { x, y: y + 14, fill: INK, "font-weight": 600, "font-size": 13 };
    root.append(...(panel ? [element("text", title, panel)] : []), drawn);
    bottom = Math.max(bottom, drawnTop + Number(drawn.getAttribute("height")));
  });
  root.setAttribute("viewBox", `0 0 ${width} ${bottom}`);
  root.setAttribute("width", `${width}`);
  root.setAttribute("height", `${bottom}`);
  return root;
}

export function standaloneSvg(chart: Chart): string {
  const root = drawChart(chart, EXPORT_WIDTH, 48);
  root.prepend(
    element("rect", { width: "100%", height: "100%", fill: PAPER }),
    element("text", { y: 18, fill: INK, "font-size": 16, "font-weight": 600 }, chart.title),
    element("text", { y: 36, fill: INK }, chart.note),
  );
  for (const part of [root, ...root.querySelectorAll("*")]) {
    for (const { name, value } of part.attributes) {
      part.setAttribute(
        name,
        value.replace(/var\(--(\w+)\)/g, (_, token) => LIGHT[token] ?? ""),
      );
    }
  }
  return new XMLSerializer().serializeToString(root);
}
