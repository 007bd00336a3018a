// A canvas that shows one picture of clusters, and glides to the next.
import { element } from "../dom.js";
import { Viewport, boundsOf, mix, regions } from "./geometry.js";
import * as layers from "./layers.js";
import { theme } from "./palette.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** If more points than this change at once, they are not animated: frames would be dropped. */
const MOST_ANIMATED = 700;
const ease = (share) => share * share * (3 - 2 * share);

/** `labels` and `weights` go by point. `spokes` and `marked` list points, `astray` centroids. */
const BLANK = { points: [], labels: [], weights: null, centroids: [], paths: [], spokes: [], marked: [], astray: [], unit: [1, 1] };

export class Stage {
  picture = BLANK;
  view = null;
  /** The keyboard's crosshair, in pixels. */
  cursor = null;
  #earlier = BLANK;
  #framing = [boundsOf([]), BLANK.unit];
  #glide = { start: 0, duration: 0 };
  #requested = false;
  #sheet = element("canvas");
  #prepared = null;

  constructor(canvas, onFit = () => {}) {
    Object.assign(this, { canvas, onFit, pen: canvas.getContext("2d") });
    new ResizeObserver(() => {
      this.#layOut();
      this.#draw();
    }).observe(canvas);
    theme.addEventListener("change", () => {
      this.#prepared = null;
      this.redraw();
    });
    document.fonts.ready.then(() => this.redraw());
  }

  /** Chooses the axes. They then stay put, so that nothing shifts under the pointer. */
  fit(places, unit = BLANK.unit) {
    this.#framing = [boundsOf(places.filter(Boolean)), unit];
    this.#layOut();
    this.redraw();
  }

  show(picture, duration = 0) {
    this.#earlier = this.picture;
    this.picture = { ...BLANK, ...picture };
    this.#prepared = null;
    this.#glide = { start: performance.now(), duration: stillness.matches ? 0 : duration };
    this.redraw();
  }

  redraw() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#requested = false;
      this.#draw();
    });
  }

  #layOut() {
    const { canvas, pen } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (!width || !height) return;
    Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: `11px ${getComputedStyle(canvas).fontFamily}`, lineJoin: "round", lineCap: "round" });
    const within = (left) => new Viewport(...this.#framing, { left, right: width, top: 0, bottom: height - 24 });
    const [, down] = layers.ticksOf(pen, within(40));
    this.view = within(14 + Math.max(14, ...down.map(([, label]) => pen.measureText(label).width)));
    this.ticks = layers.ticksOf(pen, this.view);
    this.#prepared = null;
    this.onFit(this.view);
  }

  #draw() {
    const { pen, view } = this;
    if (!view) return;
    const { start, duration } = this.#glide;
    const share = duration ? ease(Math.min(1, (performance.now() - start) / duration)) : 1;
    const { left, right, top, bottom } = view.box;
    pen.clearRect(0, 0, right + 1, this.canvas.clientHeight + 1);
    layers.drawAxes(pen, view.box, this.ticks);
    pen.save();
    pen.beginPath();
    pen.rect(left, top, right - left, bottom - top);
    pen.clip();
    this.#drawClusters(share);
    if (this.cursor) layers.drawCursor(pen, this.cursor);
    pen.restore();
    if (share < 1) this.redraw();
  }

  /** Works out the points' pixels, and draws those that are not animated, once for all frames. */
  #prepare() {
    const { view, canvas, picture } = this;
    const pixels = picture.points.map((place) => place && view.pixel(place));
    const present = pixels.flatMap((pixel, index) => (pixel ? [index] : []));
    const differ = picture.weights ? present : present.filter((index) => picture.labels[index] !== this.#earlier.labels[index]);
    const animated = new Set(differ.length > MOST_ANIMATED ? [] : differ);
    const radius = present.length <= 40 ? 5.5 : (present.length <= 900 ? 3.2 : 2.5) * (view.box.right > 420 ? 1 : 0.78);
    Object.assign(this.#sheet, { width: canvas.width, height: canvas.height });
    this.#sheet.getContext("2d").scale(devicePixelRatio, devicePixelRatio);
    const prepared = { pixels, radius, animated: [...animated] };
    this.#drawPoints(this.#sheet.getContext("2d"), present.filter((index) => !animated.has(index)), prepared, 1);
    return prepared;
  }

  #drawClusters(share) {
    const { pen, view, picture } = this;
    const earlier = this.#earlier;
    const toPixels = (places) => places.map((place) => view.pixel(place));
    const moving = picture.centroids.map((place, group) => place.map((value, axis) => mix(earlier.centroids[group]?.[axis] ?? value, value, share)));
    const centroids = toPixels(moving);
    const { pixels, radius, animated } = (this.#prepared ??= this.#prepare());
    const present = (indices) => indices.filter((index) => pixels[index]);

    layers.drawRegions(pen, regions(moving, picture.unit, view.corners).map(toPixels));
    layers.drawSpokes(pen, present(picture.spokes), pixels, picture.labels, centroids, picture.labels === earlier.labels ? 1 : share);
    layers.drawRings(pen, present(picture.marked).map((index) => pixels[index]), radius + 4);
    layers.drawSheet(pen, this.#sheet);
    this.#drawPoints(pen, animated, this.#prepared, share);
    layers.drawPaths(pen, picture.paths.map((path, group) => [...toPixels(path), centroids[group]]));
    layers.drawCentroids(pen, centroids, earlier.centroids.length, share);
    layers.drawRings(pen, picture.astray.map((group) => centroids[group]), layers.CENTROID_RADIUS + 11);
  }

  /** A point that changes cluster swells as it takes its new shape. */
  #drawPoints(pen, indices, { pixels, radius }, share) {
    const { weights } = this.picture;
    if (weights) return layers.drawWeights(pen, indices, pixels, [this.#earlier.weights ?? [], weights], radius, share);
    const { labels } = share < 0.5 ? this.#earlier : this.picture;
    layers.drawPoints(pen, indices, pixels, labels, radius, share === 1 ? 1 : 1 + 0.7 * Math.sin(Math.PI * share));
  }
}
