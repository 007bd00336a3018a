// The stylesheet's colours and the plots' shapes, in the forms that a canvas and SVG need.
import { element } from "../dom.js";
import { config } from "./state.js";

export const NOISE = -1;
export const GROUPS = config.shapes.length - 1;
/** The radius at which the shapes are given. */
export const SHAPE_RADIUS = config.shapeRadius;

/** SVG path data around the origin. A point in no cluster yet is a circle. */
export const outline = (group = 0) => `M0 0${config.shapes[1 + (group % GROUPS)]}`;

let colours = new Map();
let sprites = new Map();

/** A variable holds `light-dark()` unresolved, so an element has to wear it first. */
export function colour(name) {
  if (!colours.has(name)) {
    const probe = document.body.appendChild(element("span"));
    probe.style.color = `var(--${name})`;
    colours.set(name, getComputedStyle(probe).color);
    probe.remove();
  }
  return colours.get(name);
}

export const groupColour = (group) => colour(group >= 0 ? `group-${group % GROUPS}` : "muted");

/** A point drawn once, to be stamped thousands of times. The radius is in device pixels. */
export function sprite(group, radius) {
  const key = `${group} ${radius}`;
  if (!sprites.has(key)) {
    const side = 2 * Math.ceil(radius * 1.7);
    const pen = element("canvas", { width: side, height: side }).getContext("2d");
    pen.setTransform(radius / SHAPE_RADIUS, 0, 0, radius / SHAPE_RADIUS, side / 2, side / 2);
    pen.fillStyle = pen.strokeStyle = groupColour(group);
    pen.lineWidth = SHAPE_RADIUS / 2.5;
    pen[group === NOISE ? "stroke" : "fill"](new Path2D(outline(group)));
    sprites.set(key, pen.canvas);
  }
  return sprites.get(key);
}

export const theme = new EventTarget();

function forget() {
  [colours, sprites] = [new Map(), new Map()];
  theme.dispatchEvent(new Event("change"));
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", forget);
new MutationObserver(forget).observe(document.documentElement, { attributeFilter: ["data-theme"] });
