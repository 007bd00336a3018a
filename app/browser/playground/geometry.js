// Where things go on the screen.

/** Round numbers between low and high, each with its label. */
export function ticks(low, high, most, least = 0) {
  const rough = Math.max((high - low) / most, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const digits = Math.ceil(Math.log10(Math.max(-low, high) / power)) + 1;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => [(first + i) * step, number((first + i) * step, digits)]);
}

/** A value to so many significant digits, with every digit of a moderate whole part. */
export function number(value, digits = 4) {
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-4 && size < 1e9);
  const maximumSignificantDigits = Math.min(17, Math.max(1, digits, plain ? Math.ceil(Math.log10(size)) : 0));
  const text = (value + 0).toLocaleString("en", { maximumSignificantDigits, notation: plain ? "standard" : "scientific" });
  return text.replaceAll("-", "−").replace("E", "e");
}

/** A value to so many decimals. One that would be mostly zeros that way keeps the same precision. */
export function fixed(value, decimals) {
  const places = Math.max(0, decimals);
  const rounded = Math.round(value * 10 ** places) / 10 ** places;
  const size = Math.abs(rounded);
  if (decimals > 6 || size >= 1e7) return number(rounded, Math.floor(Math.log10(size)) + 1 + decimals);
  return rounded.toFixed(places).replace("-", "−");
}

export const mix = (from, to, share) => from + (to - from) * share;

const MOST_RATIO = 12;

/** The middle and the size, along each axis, of the part of the plane that shows these places. */
export function boundsOf(places) {
  if (!places.length) return { middle: [5, 5], size: [10, 10] };
  const ranges = [0, 1].map((axis) => places.map((place) => place[axis])).map((values) => [Math.min(...values), Math.max(...values)]);
  const middle = ranges.map(([low, high]) => (low + high) / 2);
  const spans = ranges.map(([low, high]) => high - low);
  const size = spans.map((span, axis) => 1.16 * Math.max(span || Math.max(...spans) || 2, Math.abs(middle[axis]) * 1e-12, 1e-100));
  return { middle, size };
}

/** Maps the plane to a box of pixels. Equal distances look equal, unless that flattens the data. */
export class Viewport {
  constructor({ middle, size }, unit, box) {
    const room = [box.right - box.left, box.bottom - box.top];
    const fitting = size.map((span, axis) => room[axis] / span);
    const ratio = size[0] / unit[0] / (size[1] / unit[1]);
    const shared = Math.min(fitting[0] * unit[0], fitting[1] * unit[1]);
    this.stretched = Math.max(ratio, 1 / ratio) > MOST_RATIO;
    this.scale = this.stretched ? fitting : unit.map((length) => shared / length);
    this.centre = [box.left + room[0] / 2, box.top + room[1] / 2];
    Object.assign(this, { middle, box });
  }

  pixel([x, y]) {
    return [this.centre[0] + (x - this.middle[0]) * this.scale[0], this.centre[1] - (y - this.middle[1]) * this.scale[1]];
  }

  place([across, down]) {
    return [this.middle[0] + (across - this.centre[0]) / this.scale[0], this.middle[1] - (down - this.centre[1]) / this.scale[1]];
  }

  /** The place under a pixel, with no more digits than a pixel can tell apart. */
  roundPlace(pixel) {
    return this.place(pixel).map((value, axis) => {
      const decimals = Math.ceil(Math.log10(this.scale[axis]));
      return Number(`${Math.round(value * 10 ** decimals)}e${-decimals}`);
    });
  }

  clamp([across, down]) {
    const { left, right, top, bottom } = this.box;
    return [Math.min(Math.max(across, left), right), Math.min(Math.max(down, top), bottom)];
  }

  /** From the bottom left, anticlockwise. */
  get corners() {
    const { left, right, top, bottom } = this.box;
    return [[left, bottom], [right, bottom], [right, top], [left, top]].map((pixel) => this.place(pixel));
  }
}

/** Each centroid's Voronoi region: what is left of the frame once every rival has cut its half off. */
export function regions(centroids, unit, frame) {
  return centroids.map((own, index) =>
    centroids.reduce((polygon, rival, rivalIndex) => {
      if (rival[0] === own[0] && rival[1] === own[1]) return rivalIndex < index ? [] : polygon;
      const along = (place, axis) => ((place[axis] - (own[axis] + rival[axis]) / 2) * (rival[axis] - own[axis])) / unit[axis] ** 2;
      return cut(polygon, (place) => along(place, 0) + along(place, 1));
    }, frame),
  );
}

/** The part of a convex polygon where the linear function `beyond` is not positive. */
function cut(polygon, beyond) {
  return polygon.flatMap((corner, index) => {
    const next = polygon[(index + 1) % polygon.length];
    const [here, there] = [beyond(corner), beyond(next)];
    const crossing = corner.map((value, axis) => mix(value, next[axis], here / (here - there)));
    return [...(here <= 0 ? [corner] : []), ...(here <= 0 !== there <= 0 ? [crossing] : [])];
  });
}
