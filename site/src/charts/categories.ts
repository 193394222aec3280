/** Charts whose rows or columns are named things. */
import {
  axisX,
  axisY,
  barY,
  cell,
  dot,
  gridX,
  gridY,
  line,
  plot,
  ruleX,
  ruleY,
  text,
} from "@observablehq/plot";
import type { Point } from "../types.generated";
import {
  ACCENT,
  describe,
  distinct,
  FONT_SIZE,
  INK,
  LINE,
  MUTED,
  PAPER,
  type Panel,
  STYLE,
  textWidth,
  valueScale,
} from "./theme";

const fitting = (room: number) => ({
  lineWidth: room / FONT_SIZE,
  textOverflow: "ellipsis" as const,
});

export function intervals({ chart, points, rules, width }: Panel) {
  const labels = distinct(points.map((point) => point.label));
  const marginLeft = Math.min(textWidth(chart.points.map((p) => p.label)) + 22, width * 0.38);
  const valueRoom = textWidth(chart.points.map((point) => point.text)) + 18;
  const showsValues = width - marginLeft - valueRoom > 110;
  const anyEmphasis = chart.points.some((point) => point.emphasis);
  const colour = (point: Point) => (point.emphasis || !anyEmphasis ? ACCENT : MUTED);
  const marginTop = rules.length ? 22 : 2;
  const marginRight = showsValues ? valueRoom : 18;
  const ticks = Math.max(2, Math.floor((width - marginLeft - marginRight) / 70));
  const { tickFormat, ...scale } = valueScale(chart, { fit: chart.points.length > 2 });
  return plot({
    width,
    height: labels.length * 28 + 40 + marginTop,
    marginTop,
    marginLeft,
    marginRight,
    marginBottom: 40,
    style: STYLE,
    x: scale,
    y: { domain: labels, type: "band" },
    marks: [
      gridX({ stroke: LINE, strokeOpacity: 1, ticks }),
      axisX({
        ticks,
        tickFormat,
        tickSize: 0,
        label: chart.value_title,
        labelOffset: 34,
        labelAnchor: "center",
        labelArrow: false,
      }),
      axisY({ label: null, tickSize: 0, fill: INK, ...fitting(marginLeft - 8) }),
      ruleX(rules, { x: "at", stroke: INK, strokeDasharray: "3 3" }),
      ...rules.map((rule, place) =>
        text([rule], {
          x: "at",
          text: "label",
          frameAnchor: "top",
          dy: -16,
          textAnchor: rules.length < 2 ? "middle" : place ? "start" : "end",
        }),
      ),
      ruleY(points, {
        y: "label",
        x1: "low",
        x2: "high",
        stroke: colour,
        strokeWidth: 3,
        strokeOpacity: 0.55,
        title: describe,
      }),
      dot(points, { y: "label", x: "value", fill: colour, r: 5, stroke: PAPER, title: describe }),
      showsValues
        ? text(points, {
            y: "label",
            text: "text",
            frameAnchor: "right",
            textAnchor: "start",
            dx: 14,
            fill: INK,
          })
        : null,
    ],
  });
}

export function bars({ chart, points, width }: Panel) {
  const labels = distinct(chart.points.map((point) => point.label));
  const step = (width - 64) / labels.length;
  // Bins such as "0.2–0.3" are labelled at their edges, which takes a third of the room.
  const areBins = labels.every((label) => /^[−\d.]+–[−\d.]+$/.test(label));
  const edge = (side: number) => (label: string) => (areBins ? label.split("–")[side] : label);
  const every = Math.ceil((textWidth(labels.map((label) => edge(0)(label) ?? "")) + 6) / step);
  const ticks = labels.filter((_, at) => at % every === 0);
  const axis = { tickSize: 0, label: null, labelArrow: false };
  return plot({
    width,
    height: 176,
    marginLeft: 44,
    marginRight: 20,
    marginTop: 24,
    marginBottom: 40,
    style: STYLE,
    x: { domain: labels, type: "band", padding: 0.06, round: false },
    y: { ...valueScale(chart), label: chart.value_title, labelArrow: false, ticks: 4 },
    marks: [
      gridY({ stroke: LINE, strokeOpacity: 1, ticks: 4 }),
      axisX(ticks, { ...axis, text: edge(0), dx: areBins ? -step / 2 : 0 }),
      areBins && labels.length % every === 0
        ? axisX(labels.slice(-1), { ...axis, text: edge(1), dx: step / 2 })
        : null,
      text([chart.label_title], { frameAnchor: "bottom", dy: 36 }),
      barY(points, { x: "label", y: "value", fill: ACCENT, title: describe }),
    ],
  });
}

export function heatmap({ points, width }: Panel) {
  const across = distinct(points.map((point) => point.label));
  const down = distinct(points.map((point) => point.group));
  const marginLeft = Math.min(textWidth(down) + 22, width * 0.36);
  const wanted = Math.max(64, Math.min(textWidth(across) + 12, 150));
  const side = Math.min((width - marginLeft - 8) / across.length, wanted);
  const isTight = textWidth(across) > side;
  const marginTop = isTight ? Math.min(textWidth(across), 110) + 14 : 24;
  const rowHeight = down.length > 12 ? 22 : 36;
  const words = (point: Point) => (point.value === null ? "–" : point.text);
  const hasRoom = textWidth(points.map(words)) < side;
  const place = { x: "label", y: "group" };
  const shade = (point: Point) => Math.max(0, point.value ?? 0);
  return plot({
    width: marginLeft + side * across.length + 8,
    height: marginTop + rowHeight * down.length + 4,
    marginTop,
    marginLeft,
    marginRight: 8,
    marginBottom: 4,
    style: STYLE,
    padding: 0.06,
    x: { domain: across, type: "band" },
    y: { domain: down, type: "band" },
    opacity: { type: "identity" },
    marks: [
      axisX({
        anchor: "top",
        label: null,
        tickSize: 0,
        fill: INK,
        tickRotate: isTight ? -90 : 0,
        ...fitting(isTight ? marginTop : side * 1.2),
      }),
      axisY({ label: null, tickSize: 0, fill: INK, ...fitting(marginLeft - 8) }),
      cell(
        points.filter((point) => point.value !== null),
        {
          ...place,
          fill: ACCENT,
          fillOpacity: (point: Point) => 0.07 + 0.93 * shade(point),
          rx: 3,
          title: describe,
        },
      ),
      hasRoom
        ? text(points, {
            ...place,
            text: words,
            fill: (point: Point) => (shade(point) > 0.68 ? PAPER : INK),
            pointerEvents: "none",
          })
        : null,
    ],
  });
}

export function lists({ points, width }: Panel) {
  const names = distinct(points.map((point) => point.group));
  const last = names.length - 1;
  const rowsOf = (name: string) => points.filter((point) => point.group === name);
  const placed = names.flatMap((name, column) =>
    rowsOf(name).map((point, row) => ({ ...point, column, row })),
  );
  const isShared = (point: Point) =>
    points.some((p) => p.label === point.label && p.group !== point.group);
  const words = (point: Point) => (point.text ? `${point.text}  ${point.label}` : point.label);
  const room = Math.min(
    textWidth([...points.map(words), ...names]) + 16,
    width * (last > 1 ? 0.8 / names.length : 0.4),
  );
  const rows = Math.max(1, ...placed.map((point) => point.row + 1));
  const sideOf = (column: number) =>
    column === 0
      ? { textAnchor: "end" as const, dx: -10 }
      : { textAnchor: "start" as const, dx: 10 };
  return plot({
    width: Math.min(width, 2 * room + 240 * Math.max(1, last)),
    height: rows * 26 + 40,
    marginTop: 32,
    marginBottom: 8,
    marginLeft: room,
    marginRight: room,
    style: STYLE,
    x: { domain: [0, Math.max(1, last)], axis: null },
    y: { domain: [rows - 0.5, -0.5], axis: null },
    marks: [
      line(placed, {
        x: "column",
        y: "row",
        z: "label",
        stroke: ACCENT,
        strokeOpacity: 0.5,
        curve: "bump-x",
      }),
      dot(placed, {
        x: "column",
        y: "row",
        r: 4,
        stroke: (p) => (isShared(p) ? ACCENT : MUTED),
        fill: (p) => (isShared(p) ? ACCENT : PAPER),
      }),
      ...names.flatMap((name, column) => {
        const side = { ...sideOf(column), ...fitting(room - 10), fill: INK };
        return [
          text([name], { ...side, x: column, frameAnchor: "top", dy: -24, fontWeight: 600 }),
          text(
            placed.filter((point) => point.column === column),
            { ...side, x: "column", y: "row", text: words, stroke: PAPER, title: describe },
          ),
        ];
      }),
    ],
  });
}
