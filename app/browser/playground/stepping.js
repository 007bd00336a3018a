// The main view: one run of k-means, step by step.
import { element } from "../dom.js";
import { ask, keepFresh } from "./asking.js";
import { drawChart, swatch } from "./chart.js";
import { connectEditing } from "./editing.js";
import { fixed, number } from "./geometry.js";
import { picturesOf } from "./pictures.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";
import { RUN, snapshot, state, update, watch } from "./state.js";

/** `onRun(run)` hears of each new run, or of null. */
export function connectStepping(panel, report, onRun) {
  const part = (name) => panel.querySelector(`[data-part=${name}]`);
  const stage = new Stage(part("stage"), (view) => (part("stretched").hidden = !view.stretched));
  const player = new Player(part("player"), (step, duration) => {
    update({ step });
    show(duration);
  });
  let run = null;
  let fitted = {};
  let staysAtEnd = false;

  const fit = ({ points, start, centroids }) => stage.fit([...points, ...(start === "manual" ? centroids : [])], run?.unit);

  /** What is being dragged is drawn where it is now, without waiting for the server. */
  function draw(duration) {
    const placed = state.start === "manual" && (!run || state.step <= 1);
    const picture = run?.pictures[player.index];
    stage.show({ ...picture, points: state.points, ...(placed && { centroids: state.centroids, paths: [] }) }, duration);
  }

  function show(duration) {
    const step = run.steps[player.index];
    draw(duration);
    tell(step.title, step.story);
    player.slider.ariaValueText = step.title;
    part("inertia").textContent = step.inertia === undefined ? "–" : number(step.inertia);
    part("agreement").textContent = player.atEnd && run.agreement !== null ? fixed(run.agreement, 3) : "–";
    drawInertia(part("curve"), run.steps, player);
    part("clusters").replaceChildren(...clusterRows(run.pictures[player.index], stage.view));
    for (const line of part("recipe").children) line.ariaCurrent = line.dataset.phase === (player.atEnd ? "end" : step.phase) && "step";
  }

  function tell(title, story) {
    part("caption").ariaLive = player.playing ? "off" : "polite";
    part("title").textContent = title;
    part("story").textContent = story;
  }

  function showNothing(error) {
    player.pause();
    player.load(0, 0);
    draw(0);
    tell("Nothing to run", error.message);
    for (const name of ["inertia", "agreement"]) part(name).textContent = "–";
    for (const name of ["curve", "clusters"]) part(name).replaceChildren();
  }

  watch(RUN, (changed) => {
    // Someone who edits the points of a finished run wants to see where it ends now.
    staysAtEnd = (staysAtEnd || player.atEnd) && changed.every((key) => ["points", "standardise", "eps"].includes(key));
    player.pause();
    if (changed.includes("original")) {
      run = null;
      onRun(run);
      player.load(0, 0);
      fit(state);
    }
    draw(0);
  });

  keepFresh({ keys: RUN, tab: "steps" }, async (isStale) => {
    const { scene, align } = snapshot();
    const asked = { ...state };
    const trace = await ask("trace", scene).catch((error) => error);
    if (asked.original !== state.original) return;
    run = trace instanceof Error ? null : { ...trace, pictures: picturesOf(trace, align) };
    if (["original", "standardise"].some((key) => asked[key] !== fitted[key])) fit(asked);
    fitted = asked;
    onRun(run);
    if (!run) return showNothing(trace);
    player.load(run.steps.length, staysAtEnd ? Infinity : state.step);
    show(0);
    if (isStale()) return;
    const { autoplay } = state;
    staysAtEnd = false;
    update({ step: player.index, autoplay: false });
    if (autoplay) player.play();
  });

  watch(["tab"], () => player.pause());
  watch(["x", "y"], () => {
    part("x").textContent = state.x || "x";
    part("y").textContent = state.y || "y";
  });
  watch(["original"], () => (part(state.points.length ? "move-tool" : "points-tool").checked = true));
  part("fit").addEventListener("click", () => fit(state));
  connectEditing(stage, { toolbar: part("tools"), undo: part("undo"), announcer: part("announcer") }, report);
}

function drawInertia(target, steps, player) {
  const first = steps.findIndex((step) => step.inertia !== undefined);
  const marks = steps.slice(first).map(({ inertia, title }, half) => ({
    x: (half + 1) / 2,
    y: inertia,
    title: `${title}: ${number(inertia)}`,
    current: first + half === player.index,
    choose: () => player.go(first + half),
  }));
  const reached = marks.slice(0, Math.max(0, player.index - first + 1));
  drawChart(target, {
    series: [{ group: 0, marks: reached }],
    xs: [0, marks.length / 2],
    ys: marks.map((mark) => mark.y),
    xLabel: "Rounds",
    summary: reached.length ? `Inertia has gone from ${number(marks[0].y)} to ${number(reached.at(-1).y)}.` : "No inertia yet.",
  });
}

function clusterRows({ centroids, labels }, view) {
  // One digit finer than a pixel, and the same number of them all down a column.
  const written = (value, axis) => fixed(value, Math.ceil(Math.log10(view.scale[axis])) + 1);
  const cell = (text) => element("td", { className: "number" }, text);
  return centroids.map((place, group) => {
    const size = labels.length ? number(labels.filter((label) => label === group).length) : "–";
    const name = element("th", { scope: "row" }, swatch(group), ` ${group}`);
    return element("tr", {}, name, cell(size), ...place.map(written).map(cell));
  });
}
