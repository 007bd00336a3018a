// Moving, adding and erasing points and centroids, by mouse, finger or keyboard.
import { number } from "./geometry.js";
import { RUN, config, placeCentroids, state, update, watch } from "./state.js";

const SPRAY_GAP = 9;
const SPRAY_SPREAD = 26;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Each tool is pressed at a pixel, and may give a function that follows the drag. */
function toolsFor(stage, report) {
  const at = (pixel) => stage.view.roundPlace(stage.view.clamp(pixel));
  const within = (places, pixel, reach) =>
    places
      .map((place, index) => ({ index, distance: place ? apart(stage.view.pixel(place), pixel) : Infinity }))
      .filter(({ distance }) => distance <= reach)
      .sort((a, b) => a.distance - b.distance)
      .map(({ index }) => index);
  const under = (pixel, reach) => ({
    centroid: within(stage.picture.centroids, pixel, reach + 8)[0],
    point: within(state.points, pixel, reach)[0],
  });
  const addPoint = (pixel) => {
    if (state.points.filter(Boolean).length < config.maxPoints) update({ points: [...state.points, [...at(pixel), null]] });
    else report(new Error(`The playground takes up to ${number(config.maxPoints)} points.`));
  };
  const tools = {
    move(pixel, reach) {
      const { centroid, point } = under(pixel, reach);
      const { centroids } = stage.picture;
      if (centroid !== undefined) return (to) => placeCentroids(centroids.with(centroid, at(to)));
      if (point !== undefined) return (to) => update({ points: state.points.with(point, [...at(to), state.points[point][2]]) });
    },
    points(pixel) {
      addPoint(pixel);
      let last = pixel;
      return (to) => {
        if (apart(last, to) < SPRAY_GAP) return;
        last = to;
        addPoint(to.map((value) => value + SPRAY_SPREAD * (Math.random() - Math.random())));
      };
    },
    centroid(pixel) {
      const { centroids } = stage.picture;
      if (centroids.length >= config.maxK) return report(new Error(`The playground takes up to ${config.maxK} centroids.`));
      const put = (to) => placeCentroids([...centroids, at(to)]);
      put(pixel);
      return put;
    },
    erase(pixel, reach) {
      const { centroids } = stage.picture;
      const { centroid } = under(pixel, reach);
      if (centroid !== undefined && centroids.length > 1) return placeCentroids(centroids.toSpliced(centroid, 1));
      const rub = (to) => {
        const gone = new Set(within(state.points, to, reach + 6));
        if (gone.size) update({ points: state.points.map((point, index) => (gone.has(index) ? null : point)) });
      };
      rub(pixel);
      return rub;
    },
  };
  return { tools, canGrab: (pixel, reach) => Object.values(under(pixel, reach)).some((index) => index !== undefined) };
}

/** Gives a function to call before each gesture, so that `button` can take it back. */
function connectUndo(button) {
  let earlier = [];
  let pending = null;
  const refresh = () => (button.ariaDisabled = !earlier.length);
  watch(["points", "centroids"], (changed) => {
    if (changed.includes("original")) earlier = [];
    else if (pending) earlier.push(pending);
    pending = null;
    refresh();
  });
  button.addEventListener("click", () => {
    pending = null;
    if (earlier.length) update(earlier.pop());
    refresh();
  });
  return () => (pending = Object.fromEntries([...RUN, "step"].map((key) => [key, state[key]])));
}

export function connectEditing(stage, { toolbar, undo, announcer }, report) {
  const { canvas } = stage;
  const { tools, canGrab } = toolsFor(stage, report);
  const chosen = () => toolbar.querySelector(":checked").value;
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const reachOf = (event) => (event.pointerType === "mouse" ? 8 : 14);
  const remember = connectUndo(undo);
  let drag;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    stage.cursor = null;
    remember();
    drag = tools[chosen()](pixelOf(event), reachOf(event));
    if (drag) canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) drag?.(pixelOf(event));
    else canvas.dataset.cursor = chosen() !== "move" ? "aim" : canGrab(pixelOf(event), reachOf(event)) ? "grab" : "";
  });
  canvas.addEventListener("lostpointercapture", () => (drag = undefined));
  // A finger that holds nothing still scrolls the page.
  canvas.addEventListener("touchstart", (event) => drag && event.preventDefault(), { passive: false });

  const aim = (pixel, words = "") => {
    stage.cursor = stage.view.clamp(pixel);
    drag?.(stage.cursor);
    announcer.textContent = `${words} ${stage.view.roundPlace(stage.cursor).map((value) => number(value, 15)).join(", ")}`;
    stage.redraw();
  };
  const visited = { Centroid: -1, Point: -1 };
  const visit = (kind, places, direction) => {
    const present = places.filter(Boolean);
    if (drag || !present.length) return;
    visited[kind] = (visited[kind] + direction + present.length) % present.length;
    aim(stage.view.pixel(present[visited[kind]]), `${kind} ${visited[kind]} at`);
  };
  const press = () => {
    const held = drag;
    if (!held) remember();
    drag = held ? undefined : tools[chosen()](stage.cursor, 8);
    if (chosen() !== "move") drag = undefined;
    announcer.textContent = drag ? "Picked up. Arrow keys move it, and Enter drops it." : held ? "Dropped." : "";
  };

  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && aim(stage.view.centre));
  canvas.addEventListener("blur", () => {
    [stage.cursor, drag] = [null, undefined];
    stage.redraw();
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, direction] = [event.key.toLowerCase(), event.shiftKey ? -1 : 1];
    const from = stage.cursor ?? stage.view.centre;
    if (event.key in ARROWS) aim(from.map((value, axis) => value + ARROWS[event.key][axis] * (event.shiftKey ? 40 : 8)));
    else if (key === "c") visit("Centroid", stage.picture.centroids, direction);
    else if (key === "p") visit("Point", state.points, direction);
    else if (key === "enter" && stage.cursor) press();
    else if (key === "escape") drag = undefined;
    else return;
    event.preventDefault();
  });
}
