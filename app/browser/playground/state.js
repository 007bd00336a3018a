// What the playground is showing. Every part changes it through `update` and follows it by `watch`.
import { request } from "../server.js";

export const config = JSON.parse(document.getElementById("playground").dataset.config);

export const DEFAULTS = {
  data: "blobs",
  k: 3,
  start: "random",
  seed: 0,
  centroids: [],
  standardise: false,
  step: 0,
  tab: "steps",
  eps: null,
  neighbours: 5,
  linkage: "ward",
  x: "",
  y: "",
};

/**
 * A point is [x, y, true group or null]. `original` holds the preset's points. In `points`, an
 * erased point leaves a null, so that each keeps its index. `autoplay` plays the next run.
 */
export const state = { ...DEFAULTS, original: [], points: [], autoplay: false };

/** The keys on which a run of k-means depends. */
export const RUN = ["points", "k", "start", "seed", "centroids", "standardise"];

const watchers = [];

export function watch(keys, react) {
  watchers.push({ keys, react });
}

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => changes[key] !== state[key]);
  Object.assign(state, changes);
  for (const { keys, react } of watchers) if (keys.some((key) => changed.includes(key))) react(changed);
}

export const defaultsOf = (data) => ({ ...DEFAULTS, ...config.presets[data].settings, data });

let opening = 0;

/** Opens a preset. `edits` are pairs of an index and the point that is there instead. */
export async function open(data, changes = {}, edits = []) {
  const [turn, tab] = [++opening, state.tab];
  const { points: original } = await request("GET", config.presets[data].url);
  if (turn !== opening) return;
  const points = [...original];
  for (const [index, point] of edits) points[index] = point;
  const chosenMeanwhile = state.tab !== tab && { tab: state.tab };
  update({ ...defaultsOf(data), ...changes, ...chosenMeanwhile, original, points: Array.from(points, (point) => point ?? null) });
}

/** Starts again from centroids placed by hand, and shows which points they take. */
export const placeCentroids = (centroids) => update({ start: "manual", centroids, k: centroids.length, step: 1 });

/** What to send to the server, and a way to line up its per-point answers with `state.points`. */
export function snapshot() {
  const { points, k, start, seed, centroids, standardise } = state;
  const indices = points.flatMap((point, index) => (point ? [index] : []));
  return {
    scene: { points: indices.map((index) => points[index]), k, start, seed, centroids, standardise },
    align(values) {
      const aligned = new Array(points.length);
      indices.forEach((index, place) => (aligned[index] = Number(values[place])));
      return aligned;
    },
  };
}
