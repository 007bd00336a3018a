// The layers of a picture of clusters, from the bottom up. All places here are in pixels.
import { mix, ticks } from "./geometry.js";
import { SHAPE_RADIUS, colour, groupColour, outline, sprite } from "./palette.js";

export const CENTROID_RADIUS = 11;

function stroke(pen, lines, strokeStyle, lineWidth, globalAlpha) {
  Object.assign(pen, { strokeStyle, lineWidth, globalAlpha });
  // One long path of crossing lines is much slower to draw than many short ones.
  for (const line of lines) {
    pen.beginPath();
    for (const [x, y] of line) pen.lineTo(x, y);
    pen.stroke();
  }
}

function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** The ticks along each axis, as a pixel and a label. */
export function ticksOf(pen, view) {
  const [low, , high] = view.corners;
  const { left, right, top, bottom } = view.box;
  const along = (axis, most) => ticks(low[axis], high[axis], Math.max(2, most)).map(([value, label]) => [view.pixel([value, value])[axis], label]);
  const widths = along(0, (right - left) / 55).map(([, label]) => pen.measureText(label).width + 12);
  return [along(0, (right - left) / Math.max(55, ...widths)), along(1, (bottom - top) / 45)];
}

export function drawAxes(pen, { left, right, top, bottom }, [across, down]) {
  const lines = [...across.map(([x]) => [[x, top], [x, bottom]]), ...down.map(([y]) => [[left, y], [right, y]])];
  stroke(pen, lines, colour("line"), 1, 0.7);
  Object.assign(pen, { globalAlpha: 1, fillStyle: colour("muted"), textBaseline: "middle", textAlign: "center" });
  for (const [x, label] of across) if (x + pen.measureText(label).width / 2 < right) pen.fillText(label, x, bottom + 12);
  pen.textAlign = "right";
  for (const [y, label] of down) if (y > top + 6) pen.fillText(label, left - 6, y);
}

export function drawRegions(pen, polygons) {
  polygons.forEach((polygon, group) => {
    stroke(pen, [[...polygon, ...polygon.slice(0, 1)]], colour("muted"), 1, 0.3);
    Object.assign(pen, { fillStyle: groupColour(group), globalAlpha: 0.085 }).fill();
  });
}

/** Lines from points towards their centroids, `share` of the way. */
export function drawSpokes(pen, indices, pixels, labels, centroids, share) {
  const alpha = Math.min(0.6, 2.6 / Math.sqrt(indices.length));
  const every = Math.ceil(indices.length / 300);
  for (const index of indices.filter((_, place) => place % every === 0)) {
    const [from, to] = [pixels[index], centroids[labels[index]]];
    if (to) stroke(pen, [[from, from.map((value, axis) => mix(value, to[axis], share))]], groupColour(labels[index]), 1, alpha);
  }
}

/** Stamps the points at `indices`, enlarged by `zoom`. */
export function drawPoints(pen, indices, pixels, labels, radius, zoom = 1) {
  const density = devicePixelRatio;
  pen.save();
  pen.resetTransform();
  pen.globalAlpha = 0.85;
  for (const index of indices) {
    const image = sprite(labels[index], radius * density);
    const [[x, y], side] = [pixels[index], image.width * zoom];
    pen.drawImage(image, Math.round(x * density - side / 2), Math.round(y * density - side / 2), side, side);
  }
  pen.restore();
}

/** Copies a canvas of the same size, pixel for pixel. */
export function drawSheet(pen, sheet) {
  pen.save();
  pen.resetTransform();
  pen.globalAlpha = 1;
  pen.drawImage(sheet, 0, 0);
  pen.restore();
}

/** Discs whose areas grow with the weights. */
export function drawWeights(pen, indices, pixels, [earlier, weights], radius, share) {
  Object.assign(pen, { fillStyle: colour("accent"), globalAlpha: pixels.length > 100 ? 0.35 : 0.6 });
  for (const index of indices) {
    circle(pen, pixels[index], 1.2 + 2.2 * radius * Math.sqrt(mix(earlier[index] ?? 0.1, weights[index] ?? 0, share)));
    pen.fill();
  }
}

export function drawPaths(pen, paths) {
  stroke(pen, paths, colour("surface"), 4.5, 0.8);
  stroke(pen, paths, colour("ink"), 1.5, 0.85);
  Object.assign(pen, { fillStyle: colour("surface"), globalAlpha: 1 });
  const standsOut = ([x, y], index, path) => index === 0 || Math.hypot(x - path[index - 1][0], y - path[index - 1][1]) > 5;
  for (const stop of paths.flatMap((path) => path.filter(standsOut))) {
    circle(pen, stop, 2.5);
    pen.fill();
    pen.stroke();
  }
}

/** Those from index `known` on are new, and drop into place. */
export function drawCentroids(pen, centroids, known, share) {
  pen.font = `bold ${pen.font}`;
  centroids.forEach(([x, y], group) => {
    const arrived = group < known ? 1 : share;
    const zoom = (CENTROID_RADIUS / SHAPE_RADIUS) * mix(3, 1, arrived);
    const shape = new Path2D();
    shape.addPath(new Path2D(outline(group)), new DOMMatrix([zoom, 0, 0, zoom, x, y]));
    Object.assign(pen, { globalAlpha: arrived, strokeStyle: colour("surface"), lineWidth: 7 }).stroke(shape);
    Object.assign(pen, { fillStyle: groupColour(group) }).fill(shape);
    Object.assign(pen, { strokeStyle: colour("ink"), lineWidth: 2 }).stroke(shape);
    Object.assign(pen, { fillStyle: colour("surface"), textAlign: "center" }).fillText(group, x, y + 0.5);
  });
}

export function drawRings(pen, pixels, radius) {
  Object.assign(pen, { strokeStyle: colour("bad"), lineWidth: 1.5, globalAlpha: pixels.length > 50 ? 0.5 : 1 });
  for (const pixel of pixels) {
    circle(pen, pixel, radius);
    pen.stroke();
  }
}

export function drawCursor(pen, [x, y]) {
  const arms = [[1, 0], [-1, 0], [0, 1], [0, -1]].map(([dx, dy]) => [6, 22].map((reach) => [x + dx * reach, y + dy * reach]));
  stroke(pen, arms, colour("surface"), 5, 1);
  stroke(pen, arms, colour("accent"), 2, 1);
}
