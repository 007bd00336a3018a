// The charts of many runs: the spread over restarts, the elbow and the silhouette.
import { ask, keepFresh } from "./asking.js";
import { drawChart } from "./chart.js";
import { number } from "./geometry.js";
import { config, snapshot, state, update, watch } from "./state.js";

const STARTS = { random: "Random", kpp: "k-means++" };

/** Keeps a survey's results up to date, and hands them to `show` as they come. */
function survey(name, keys, cards, show) {
  const setBusy = (busy) => cards.forEach((card) => (card.ariaBusy = busy));
  watch(keys, () => setBusy(true));
  keepFresh({ keys, tab: "steps", calm: 150 }, async (isStale) => {
    const { scene } = snapshot();
    const results = [];
    try {
      for (let total = 1; results.length < total; ) {
        const batch = await ask(`${name}?skip=${results.length}`, scene);
        if (isStale()) return;
        results.push(...batch.results);
        total = batch.total;
        show(results, total);
      }
    } catch (error) {
      show([]);
      for (const card of cards) fill(card, null, error.message);
    }
    setBusy(false);
  });
}

function fill(card, chart, summary) {
  const target = card.querySelector(".chart");
  if (chart) drawChart(target, { ...chart, summary });
  else target.replaceChildren();
  card.querySelector("[data-summary]").textContent = summary;
}

function replay({ start, seed, k = state.k }) {
  // A new list of centroids counts as a change even if this very run is already showing.
  update({ start, seed, k, centroids: [], step: 0, autoplay: true });
  document.querySelector("[data-part=stage]").scrollIntoView({ block: "nearest" });
}

/** Gives a function to call with each new run, whose end is marked among the restarts. */
export function connectRestarts(card) {
  let [ranked, total, end] = [[], 0, null];
  const draw = () => {
    if (!ranked.length) return;
    const rows = Object.entries(STARTS).map(([start, name]) => ({ name, runs: ranked.filter((run) => run.start === start) }));
    const series = rows.map(({ name, runs }, group) => ({
      group,
      marks: runs.map((run, rank) => ({
        x: rank + 1,
        y: run.inertia,
        title: `${name}, seed ${run.seed}: ${number(run.inertia)}`,
        current: run.start === state.start && run.seed === state.seed,
        choose: () => replay(run),
      })),
    }));
    const best = ranked[0].inertia;
    const hits = rows.map(({ name, runs }) => `${name.toLowerCase()} ${runs.filter((run) => run.inertia <= 1.01 * best).length} of ${runs.length}`);
    const rule = end === null ? null : { y: end, label: "This run ends here" };
    const chart = { series, rule, xs: [1, total / 2], ys: [ranked.at(-1).inertia, end ?? 0], xLabel: "Runs, from best to worst" };
    fill(card, chart, `Within 1% of the best inertia, ${number(best)}: ${hits.join(", ")}.`);
  };
  survey("restarts", ["points", "k", "standardise"], [card], (results, planned) => {
    [ranked, total] = [results.toSorted((a, b) => a.inertia - b.inertia), planned];
    draw();
  });
  for (const button of card.querySelectorAll("button")) {
    button.addEventListener("click", () => ranked.length && replay(ranked.at(button.value)));
  }
  return (run) => {
    end = run?.steps.at(-1).inertia ?? null;
    draw();
  };
}

export function connectCandidates(elbow, silhouette) {
  let [candidates, total] = [[], 0];
  const chartOf = (measure) => {
    const marks = candidates
      .filter((candidate) => candidate[measure] !== null)
      .map(({ k, seed, [measure]: y }) => ({
        x: k,
        y,
        title: `k = ${k}: ${number(y, 3)}`,
        current: k === state.k,
        choose: () => replay({ start: "kpp", seed, k }),
      }));
    const ys = [...marks.map((mark) => mark.y), measure === "silhouette" ? 0.95 : 0];
    return { series: [{ group: measure === "inertia" ? 0 : 2, marks }], xs: [1, config.maxK], ys, xLabel: "k" };
  };
  const draw = () => {
    if (!candidates.length) return;
    const here = candidates.find(({ k }) => k === state.k);
    const [best] = candidates.filter((each) => each.silhouette !== null).sort((a, b) => b.silhouette - a.silhouette);
    fill(elbow, chartOf("inertia"), `${here ? `${number(here.inertia)} at k = ${here.k}. ` : ""}More clusters always help, so look for the bend.`);
    const whyNone = candidates.length < total ? "" : "It needs at least three points, not all in one place.";
    fill(silhouette, chartOf("silhouette"), best ? `Highest at k = ${best.k}, with ${best.silhouette.toFixed(3)}. That is evidence, not proof.` : whyNone);
  };
  survey("candidates", ["points", "standardise"], [elbow, silhouette], (results, planned) => {
    [candidates, total] = [results, planned];
    draw();
  });
  watch(["k"], draw);
}
