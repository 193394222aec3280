import type { Chart, Point, Rule } from "../types.generated";

/** The light values of the stylesheet's tokens, for an SVG that leaves the page. */
export const LIGHT: Record<string, string> = {
  ink: "#1b2330",
  muted: "#566173",
  line: "#d9dee6",
  paper: "#ffffff",
  accent: "#1f5fbf",
  second: "#b85c00",
  third: "#00805f",
  fourth: "#9c4f96",
};

export const INK = "var(--ink)";
export const MUTED = "var(--muted)";
export const LINE = "var(--line)";
export const PAPER = "var(--paper)";
export const ACCENT = "var(--accent)";

/** Lines differ in dash as well as colour, so that they can be told apart without colour. */
const COLOURS = [ACCENT, "var(--second)", "var(--third)", "var(--fourth)", MUTED];
const DASHES = ["none", "6 3", "2 3", "8 3 2 3"];

export const lineStyle = (place: number) => ({
  stroke: COLOURS[place % COLOURS.length] ?? ACCENT,
  strokeDasharray: DASHES[place % DASHES.length] ?? "none",
});

export const FONT = "system-ui, -apple-system, 'Segoe UI', Inter, Roboto, sans-serif";
export const FONT_SIZE = 12;
export const STYLE = { fontFamily: FONT, fontSize: `${FONT_SIZE}px`, color: MUTED };

/** One small chart. Scales come from the whole chart, so that panels can be compared. */
export interface Panel {
  chart: Chart;
  points: Point[];
  rules: Rule[];
  width: number;
}

export const distinct = <Value>(values: Value[]) => [...new Set(values)];

/** A generous guess at the room that the longest of some labels takes. */
export const textWidth = (labels: string[]) =>
  labels.reduce((most, label) => Math.max(most, label.length), 0) * FONT_SIZE * 0.6;

export const describe = (point: Point) =>
  [point.group, point.label, point.text].filter(Boolean).join(" · ");

export function valueScale(chart: Chart, { fit = false } = {}) {
  const values = chart.points.flatMap(({ value, low, high }) => [value, low, high]);
  const all = [0, ...values, ...chart.rules.map((rule) => rule.at)].filter(
    (value) => typeof value === "number",
  );
  const isBounded = chart.unit === "share" || chart.unit === "score";
  const most = Math.max(...all, isBounded ? (fit ? 0.1 : 1) : 0) || 1;
  const tickFormat = { share: "~%", change: inPoints, count: wholeOnly }[chart.unit as string];
  return { domain: [Math.min(...all), most], nice: true, tickFormat, tickSize: 0 };
}

const inPoints = (change: number) =>
  `${change > 0 ? "+" : ""}${Number((change * 100).toFixed(1))}`.replace("-", "−");
const wholeOnly = (count: number) => (Number.isInteger(count) ? count.toLocaleString("en") : "");
