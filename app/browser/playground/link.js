// The state as the address's fragment, which has room for thousands of points and is never sent.
import { DEFAULTS, config, defaultsOf, open, state, watch } from "./state.js";

const writeRows = (rows) => rows.map((row) => row.filter((cell) => cell !== null).join("_")).join("~");
const readRows = (text) => (text ? text.split("~").map((row) => row.split("_").map(Number)) : []);

const oneOf = (...allowed) => (text) => (allowed.includes(text) ? text : undefined);
const whole = (least, most) => (text) => (/^\d+$/.test(text) && text >= least && text <= most ? Number(text) : undefined);
const isPlace = (row) => row.length === 2 && row.every(Number.isFinite);

/** Each gives undefined for a value that makes no sense. */
const READERS = {
  data: oneOf(...Object.keys(config.presets)),
  k: whole(1, config.maxK),
  start: oneOf("random", "kpp", "manual"),
  seed: whole(0, config.maxSeed),
  centroids: (text) => (readRows(text).every(isPlace) ? readRows(text).slice(0, config.maxK) : undefined),
  standardise: (text) => ({ 0: false, 1: true })[whole(0, 1)(text)],
  step: whole(0, 9999),
  tab: oneOf("steps", "compare", "code"),
  eps: (text) => (text === "null" ? null : text > 0 && Number.isFinite(Number(text)) ? Number(text) : undefined),
  neighbours: whole(1, config.maxNeighbours),
  linkage: oneOf("ward", "average", "complete", "single"),
  x: String,
  y: String,
  points(text) {
    const rows = readRows(text);
    const isEdit = ([index, ...cells]) => whole(0, 20 * config.maxPoints)(index) >= 0 && cells.length !== 1 && cells.every(Number.isFinite);
    return rows.every(isEdit) ? rows.map(([index, x, y, group = null]) => [index, x === undefined ? null : [x, y, group]]) : undefined;
  },
};

const edited = () => state.points.flatMap((point, index) => (point === (state.original[index] ?? null) ? [] : [[index, ...(point ?? [])]]));

/** Only what differs from the preset is written. */
export function address() {
  const written = (value) => (Array.isArray(value) ? writeRows(value) : String(typeof value === "boolean" ? Number(value) : value));
  const defaults = defaultsOf(state.data);
  const fields = Object.keys(DEFAULTS)
    .filter((key) => key === "data" || written(state[key]) !== written(defaults[key]))
    .map((key) => [key, written(state[key])]);
  const edits = edited();
  if (edits.length) fields.push(["points", writeRows(edits)]);
  return new URL(`#${fields.map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&")}`, location).href;
}

/** Like `open`, but the Back button then returns to any points of the user's own. */
export function moveOn(...opening) {
  if (edited().length) {
    history.replaceState(null, "", address());
    history.pushState(null, "", address());
  }
  return open(...opening);
}

async function follow(report) {
  const given = new URLSearchParams(location.hash.slice(1));
  const read = Object.keys(READERS).filter((key) => given.has(key)).map((key) => [key, READERS[key](given.get(key))]);
  const { data = DEFAULTS.data, points, ...changes } = Object.fromEntries(read.filter(([, value]) => value !== undefined));
  const { start, centroids } = { ...defaultsOf(data), ...changes };
  if (start === "manual") Object.assign(changes, centroids.length ? { k: centroids.length } : { start: "random" });
  await open(data, changes, points).catch(report);
  const damaged = read.filter(([, value]) => value === undefined).map(([key]) => `“${key}”`);
  if (damaged.length) report(new Error(`This link is damaged, so its ${damaged.join(" and ")} could not be used.`));
}

export function connectLink(report) {
  let timer;
  const record = () => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", address()), 200);
  };
  watch([...Object.keys(DEFAULTS), "points"], record);
  addEventListener("hashchange", () => {
    if (!location.hash.includes("=")) return record(); // such as the link that skips to the content
    clearTimeout(timer);
    follow(report);
  });
  follow(report);
}
