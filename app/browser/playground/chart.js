// Small line charts that change as the user watches. They wear the classes of plots.css.
import { mix, ticks } from "./geometry.js";
import { SHAPE_RADIUS, outline } from "./palette.js";

const [WIDTH, HEIGHT, TOP, RIGHT, BOTTOM] = [320, 190, 10, 308, 152];

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function symbol(group, radius, x = 0, y = 0) {
  const transform = `translate(${x} ${y}) scale(${radius / SHAPE_RADIUS})`;
  return svg("path", { d: outline(group), transform, class: `plot-points plot-group-${group}` });
}

export const swatch = (group) => svg("svg", { viewBox: "-8 -8 16 16", class: "icon swatch", "aria-hidden": true }, symbol(group, 5));

/**
 * Each series is { group, marks }, and each mark { x, y, title, current, choose }. The axes cover
 * `xs` and `ys`. `rule` is a level to draw across, as { y, label }.
 */
export function drawChart(target, { series, xs, ys, xLabel, summary, rule }) {
  const [low, high] = [Math.min(0, ...ys), Math.max(...ys) * 1.06 || 1];
  const levels = ticks(low, high, 5);
  const left = 12 + 6.3 * Math.max(...levels.map(([, label]) => label.length));
  const across = (x) => mix(left + 8, RIGHT, (x - xs[0]) / (xs[1] - xs[0] || 1));
  const up = (y) => mix(BOTTOM, TOP, (y - low) / (high - low));
  const level = (y, name) => svg("path", { d: `M${left} ${up(y)}H${WIDTH}`, class: name });

  const drawMark = (group, radius, { x, y, title, current, choose }) => {
    const ring = svg("circle", { cx: across(x), cy: up(y), r: 8, class: current ? "ring current" : "ring" });
    const mark = svg("g", { class: "choosable" }, svg("title", {}, title), ring, symbol(group, radius, across(x), up(y)));
    mark.addEventListener("click", choose);
    return mark;
  };
  const drawSeries = ({ group, marks }) => [
    svg("polyline", { points: marks.map(({ x, y }) => [across(x), up(y)]), class: `plot-line plot-group-${group}` }),
    ...marks.map((mark) => drawMark(group, marks.length > 20 ? 2.6 : 3.6, mark)),
  ];
  const parts = [
    ...levels.flatMap(([y, label]) => [level(y, "plot-grid"), svg("text", { x: left - 6, y: up(y), class: "plot-end" }, label)]),
    ...ticks(...xs, 10, 1).map(([x, label]) => svg("text", { x: across(x), y: BOTTOM + 16, class: "plot-middle" }, label)),
    svg("text", { x: (left + WIDTH) / 2, y: HEIGHT - 4, class: "plot-middle" }, xLabel),
    ...(rule ? [level(rule.y, "rule"), svg("text", { x: left + 4, y: up(rule.y) + (up(rule.y) < 24 ? 14 : -7), class: "rule-label" }, rule.label)] : []),
    ...series.flatMap(drawSeries),
  ];
  target.replaceChildren(svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary }, ...parts));
}
