/** Lays a chart's panels and legend out in one SVG, for the page and for export alike. */
import type { Layout } from "../types.generated";
import { drawPanel } from "./panel";
import { colour, FONT, FONT_SIZE, INK, LIGHT, PAPER, widest } from "./theme";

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
function addLegend(root: SVGElement, chart: Layout, width: number, top: number): number {
  if (!chart.legend.length) return 0;
  let [x, y] = [0, top + 12];
  for (const pen of chart.legend) {
    const room = widest([{ text: pen.group }]) + 44;
    if (x > 0 && x + room > width) [x, y] = [0, y + 20];
    const look = { stroke: colour(pen.colour), "stroke-width": 2, "stroke-dasharray": pen.dashes };
    root.append(
      element("line", { x1: x, x2: x + 22, y1: y - 4, y2: y - 4, ...look }),
      element("text", { x: x + 28, y, fill: INK }, pen.group),
    );
    x += room;
  }
  return y + 14 - top;
}

export function drawChart(chart: Layout, width: number, top = 0): SVGElement {
  const root = element("svg", { "font-family": FONT, "font-size": FONT_SIZE });
  const { panels } = chart;
  const most = Math.max(1, Math.floor((width + GAP) / (chart.least_width + GAP)));
  const columns = Math.ceil(panels.length / Math.ceil(panels.length / most));
  const panelWidth = (width - GAP * (columns - 1)) / columns;
  let y = top + addLegend(root, chart, width, top);
  let bottom = y;
  panels.forEach((panel, place) => {
    if (place > 0 && place % columns === 0) y = bottom + GAP / 2;
    const x = (place % columns) * (panelWidth + GAP);
    const drawn = drawPanel(chart, panel, panelWidth);
    const drawnTop = y + (panel.title ? TITLE_HEIGHT : 0);
    drawn.setAttribute("x", `${x}`);
    drawn.setAttribute("y", `${drawnTop}`);
    const title = { x, y: y + 14, fill: INK, "font-weight": 600, "font-size": 13 };
    root.append(...(panel.title ? [element("text", title, panel.title)] : []), drawn);
    bottom = Math.max(bottom, drawnTop + Number(drawn.getAttribute("height")));
  });
  root.setAttribute("viewBox", `0 0 ${width} ${bottom}`);
  root.setAttribute("width", `${width}`);
  root.setAttribute("height", `${bottom}`);
  return root;
}

export function standaloneSvg(chart: Layout, width = EXPORT_WIDTH): string {
  const root = drawChart(chart, width, 48);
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
