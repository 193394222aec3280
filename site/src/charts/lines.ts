/** Charts along a time or number axis. */
import { areaY, dot, gridY, line, plot, ruleX, ruleY, text } from "@observablehq/plot";
import type { Point, Rule } from "../types.generated";
import {
  describe,
  distinct,
  INK,
  LINE,
  lineStyle,
  PAPER,
  type Panel,
  STYLE,
  valueScale,
} from "./theme";

const MOST_LABELLED_RULES = 3;

export function lines({ chart, points, rules, width }: Panel) {
  const isDated = chart.kind === "series";
  const position = (at: string | number) => (isDated ? new Date(at) : Number(at));
  const x = (point: Point) => position(point.label);
  // A date marks a day; a number marks a level of the value.
  const upright = rules.filter((rule) => typeof rule.at === "string");
  const level = rules.filter((rule) => typeof rule.at === "number");
  const labelled = upright.slice(-MOST_LABELLED_RULES);
  const marked = chart.rules.filter((rule) => typeof rule.at === "string").map((rule) => rule.at);
  const along = distinct([...chart.points.map((point) => point.label), ...marked])
    .map(position)
    .sort((a, b) => +a - +b);
  const [first = 0, last = 1] = [along[0], along.at(-1)];
  const pointsAlong = distinct(chart.points.map((point) => point.label))
    .sort()
    .map(position);
  const every = Math.ceil(pointsAlong.length / Math.max(2, Math.floor(width / 75)));
  const dateAxis = {
    type: "utc" as const,
    tickFormat: "%-d %b",
    ticks: pointsAlong.filter((_, at) => at % every === 0),
  };
  const groups = distinct(chart.points.map((point) => point.group));
  const dayOf = (rule: Rule) => position(rule.at);
  return plot({
    width,
    height: isDated ? 220 : 280,
    marginLeft: 44,
    marginRight: 20,
    marginTop: isDated ? 12 : 28,
    marginBottom: isDated ? 28 : 42,
    style: STYLE,
    x: {
      domain: [first, last],
      inset: 8,
      tickSize: 0,
      labelArrow: false,
      labelAnchor: "center",
      label: isDated ? null : chart.label_title,
      ...(isDated ? dateAxis : {}),
    },
    y: {
      ...valueScale(chart, { fit: isDated }),
      ticks: 4,
      labelArrow: false,
      label: isDated ? null : chart.value_title,
    },
    marks: [
      gridY({ stroke: LINE, strokeOpacity: 1, ticks: 4 }),
      ...groups.flatMap((group, place) => {
        const own = points.filter((point) => point.group === group);
        const style = lineStyle(place);
        const band = { x, y1: "low", y2: "high" };
        // A segment of one point has no area, so its interval is a bar.
        const alone = own.filter((point, at) =>
          [own[at - 1], own[at + 1]].every(
            (next) => next?.segment !== point.segment || next.value === null,
          ),
        );
        return [
          areaY(own, { ...band, z: "segment", fill: style.stroke, fillOpacity: 0.14 }),
          ruleX(alone, { ...band, stroke: style.stroke, strokeOpacity: 0.25, strokeWidth: 8 }),
          line(own, { x, y: "value", z: "segment", ...style, strokeWidth: 2 }),
          dot(own, { x, y: "value", fill: style.stroke, stroke: PAPER, r: 3.5, title: describe }),
        ];
      }),
      ruleX(upright, { x: dayOf, stroke: INK, strokeDasharray: "3 3", title: "label" }),
      ...labelled.map((rule, place) => {
        const isLate = +dayOf(rule) > (+first + +last) / 2;
        return text([rule], {
          x: dayOf,
          text: "label",
          frameAnchor: "top",
          textAnchor: isLate ? "end" : "start",
          dx: isLate ? -5 : 5,
          dy: 2 + place * 14,
          fill: INK,
          stroke: PAPER,
          fontSize: 11,
        });
      }),
      ruleY(level, { y: "at", stroke: INK, strokeDasharray: "3 3" }),
      text(level, {
        y: "at",
        text: "label",
        frameAnchor: "left",
        dx: 6,
        dy: -9,
        fill: INK,
        stroke: PAPER,
      }),
    ],
  });
}
