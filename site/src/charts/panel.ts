/** Paints one panel of a layout. What is drawn, and where on the axes, was decided in Python. */
import {
  dot,
  frame,
  gridX,
  gridY,
  line,
  type Markish,
  plot,
  rect,
  type TextOptions,
  text,
} from "@observablehq/plot";
import type { Layout, Mark, Panel, Tick } from "../types.generated";
import { colour, cut, INK, LINE, MUTED, PAPER, STYLE, widest } from "./theme";

type Scale = (at: number) => number;

const CURVES = { band: "linear-closed", line: "linear", link: "bump-x" } as const;
const weight = (one: Tick | Mark) => (one.strong ? 600 : undefined);

/** Plot can name each element it draws, but not give it data. `keepNames` moves one to the other. */
const named = (data: Record<string, string | number | null>) => JSON.stringify(data);

function keepNames(drawn: Element) {
  for (const part of drawn.querySelectorAll("[aria-label]")) {
    const name = part.getAttribute("aria-label") ?? "";
    part.removeAttribute("aria-label");
    if (name === "frame") part.setAttribute("data-frame", "");
    for (const [key, value] of Object.entries(name.startsWith("{") ? JSON.parse(name) : {})) {
      if (value !== null) part.setAttribute(`data-${key}`, `${value}`);
    }
  }
  return drawn;
}

/** Neighbours that share the options which Plot takes only once for a set of marks. */
function batches(marks: Mark[]) {
  const found: [Mark, ...Mark[]][] = [];
  const key = (mark: Mark) => [mark.shape, mark.dashes, mark.side, mark.strong].join();
  for (const mark of marks) {
    const last = found.at(-1);
    if (last && key(last[0]) === key(mark)) last.push(mark);
    else found.push([mark]);
  }
  return found;
}

function fitted({ text, x: [from = 0, to] }: Mark, x: Scale) {
  return to === undefined ? text : cut(text, Math.abs(x(to) - x(from)) - 12);
}

function paint(marks: [Mark, ...Mark[]], across: Scale): Markish {
  const [like] = marks;
  const each = <Value>(channel: (mark: Mark) => Value, of: Mark[] = marks) => of.map(channel);
  const common = (of: Mark[] = marks) => ({
    ariaLabel: each((mark) => named({ mark: mark.shape, point: mark.point }), of),
    title: each((mark) => mark.tip, of),
    opacity: each((mark) => mark.opacity, of),
  });
  const ink = each((mark) => colour(mark.colour));
  const [x, y] = [each((mark) => mark.x[0]), each((mark) => mark.y[0])];
  switch (like.shape) {
    case "box": {
      const [x2, y2] = [each((mark) => mark.x[1]), each((mark) => mark.y[1])];
      return rect(marks, { ...common(), x1: x, y1: y, x2, y2, fill: ink });
    }
    case "dot":
    case "ring": {
      const [fill, stroke] = like.shape === "dot" ? [ink, PAPER] : [PAPER, ink];
      return dot(marks, { ...common(), x, y, r: "size", fill, stroke, sort: null });
    }
    case "number":
    case "label":
      return text(marks, {
        ...common(),
        x,
        y,
        text: each((mark) => fitted(mark, across)),
        fill: ink,
        stroke: like.shape === "label" ? PAPER : undefined,
        textAnchor: like.side,
        dx: { start: 8, middle: 0, end: -8 }[like.side],
        fontWeight: weight(like),
      });
    case "band":
    case "line":
    case "link": {
      const corners = marks.flatMap((mark) => mark.x.map(() => mark));
      const inks = each((mark) => colour(mark.colour), corners);
      return line(corners, {
        ...common(corners),
        ...(like.shape === "band"
          ? { fill: inks, stroke: "none" }
          : { stroke: inks, strokeWidth: "size" }),
        x: marks.flatMap((mark) => mark.x),
        y: marks.flatMap((mark) => mark.y),
        z: marks.flatMap((mark, place) => mark.x.map(() => place)),
        curve: CURVES[like.shape],
        strokeDasharray: like.dashes,
        strokeLinecap: "butt",
      });
    }
  }
}

function spaced(ticks: Tick[], x: Scale) {
  const room = widest(ticks) + 8;
  let last = -Infinity;
  return ticks.filter((tick) => {
    if (x(tick.at) - last < room) return false;
    last = x(tick.at);
    return true;
  });
}

const tickTexts = (ticks: Tick[], axis: "x" | "y", room: number, options: TextOptions) =>
  ticks.map((tick) =>
    text([tick], {
      [axis]: "at",
      text: () => cut(tick.text, room),
      ariaLabel: () => named({ tick: axis }),
      fontWeight: weight(tick),
      ...options,
    }),
  );

export function drawPanel({ panels }: Layout, panel: Panel, width: number): Element {
  // Margins come from every panel, so that their axes line up.
  const names = widest(panels.flatMap((one) => one.y.ticks));
  const margin = Math.min(names + 22, width * (panel.values.length ? 0.46 : 0.38));
  // Names too long for the margin stand above their rows.
  const isStacked = panel.values.length > 0 && names + 14 > margin;
  const [left, yTitle] = isStacked ? [14, ""] : [margin, panel.y.title];
  const values = widest(panels.flatMap((one) => one.values));
  const showsValues = width - left - values > 128;
  let right = width - 18 - (showsValues ? values + 4 : 0);
  let [top, column, isTurned] = [yTitle ? 24 : isStacked ? 8 : 4, Infinity, false];
  const hasColumns = panel.x.role === "names";
  if (hasColumns) {
    const [count, heading] = [panel.x.ticks.length, widest(panel.x.ticks)];
    column = Math.min((right - left) / count, Math.max(64, Math.min(heading + 12, 150)));
    [right, isTurned] = [left + column * count, heading > column];
    top = isTurned ? Math.min(heading, 110) + 14 : 24;
  }
  const rows = panel.y.start - panel.y.end;
  const hasRows = panel.y.role === "names";
  const row = isStacked ? 32 : rows > 12 || panel.values.length ? 22 : 28;
  const height = hasRows ? rows * row : width > 500 ? 210 : 150;
  const marginBottom = panel.x.title ? 40 : 4;
  const x: Scale = (at) => ((at - panel.x.start) / (panel.x.end - panel.x.start)) * (right - left);
  const numbersFit = widest(panel.marks.filter((mark) => mark.shape === "number")) < column;
  const marks = panel.marks.filter((mark) => numbersFit || mark.shape !== "number");
  const grid = { stroke: LINE, strokeOpacity: 1 };
  const places = (ticks: Tick[]) => ticks.map((tick) => tick.at);
  const drawn = plot({
    width,
    height: top + height + marginBottom,
    marginTop: top,
    marginLeft: left,
    marginRight: width - right,
    marginBottom,
    style: STYLE,
    x: { type: "linear", domain: [panel.x.start, panel.x.end], axis: null },
    y: { type: "linear", domain: [panel.y.start, panel.y.end], axis: null },
    r: { type: "identity" },
    color: { type: "identity" },
    opacity: { type: "identity" },
    marks: [
      frame({ stroke: "none" }),
      panel.x.role === "value" ? gridX(places(panel.x.ticks), grid) : null,
      panel.y.role === "value" || isStacked ? gridY(places(panel.y.ticks), grid) : null,
      tickTexts(panel.y.ticks, "y", isStacked ? width - left : left - 8, {
        frameAnchor: "left",
        fill: hasRows ? INK : MUTED,
        ...(isStacked
          ? { textAnchor: "start", dy: -14, stroke: PAPER }
          : { textAnchor: "end", dx: -8 }),
      }),
      tickTexts(showsValues ? panel.values : [], "y", Infinity, {
        frameAnchor: "right",
        textAnchor: "start",
        dx: 14,
        fill: INK,
      }),
      hasColumns
        ? tickTexts(panel.x.ticks, "x", isTurned ? top - 10 : column, {
            frameAnchor: "top",
            lineAnchor: "middle",
            textAnchor: isTurned ? "start" : "middle",
            rotate: isTurned ? -90 : 0,
            dy: -10,
            fill: INK,
          })
        : tickTexts(spaced(panel.x.ticks, x), "x", Infinity, {
            frameAnchor: "bottom",
            dy: 16,
            fill: MUTED,
          }),
      text([yTitle], { frameAnchor: "top-left", dx: -left, dy: 2 - top, fill: MUTED }),
      text([panel.x.title], { frameAnchor: "bottom", dy: 35, fill: MUTED }),
      batches(marks).map((batch) => paint(batch, x)),
    ],
  });
  drawn.querySelector("style")?.remove();
  return keepNames(drawn);
}
