// The form beside the plot: the data, k, the start and the standardise switch.
import { address, moveOn } from "./link.js";
import { RUN, config, placeCentroids, state, update, watch } from "./state.js";

/** `startingCentroids()` gives where the run on show begins. */
export function connectControls(form, report, startingCentroids) {
  const { data, k, start, seed, standardise, shuffle } = form.elements;

  /** Keeps the centroids that there are, and puts any more on points spread through the list. */
  function placeByHand(count) {
    const points = state.points.filter(Boolean);
    const kept = state.start === "manual" ? state.centroids : startingCentroids();
    const spare = (index) => points[Math.floor(((index * 0.618) % 1) * points.length)]?.slice(0, 2) ?? [index + 0.5, 5];
    placeCentroids(Array.from({ length: count }, (_, index) => kept[index] ?? spare(index)));
  }

  data.addEventListener("change", () => moveOn(data.value, { tab: state.tab }).catch(report));
  k.addEventListener("input", () => (state.start === "manual" ? placeByHand(k.valueAsNumber) : update({ k: k.valueAsNumber, step: 0 })));
  for (const choice of start) {
    choice.addEventListener("change", () => (choice.value === "manual" ? placeByHand(state.k) : update({ start: choice.value, centroids: [], step: 0 })));
  }
  seed.addEventListener("input", () => seed.checkValidity() && update({ seed: seed.valueAsNumber, step: 0 }));
  shuffle.addEventListener("click", () => {
    update({ seed: (state.seed + 1) % (config.maxSeed + 1), start: state.start === "manual" ? "random" : state.start, centroids: [], step: 0 });
  });
  // A radius chosen for one scale means nothing on the other.
  standardise.addEventListener("change", () => update({ standardise: standardise.checked, eps: null }));

  watch([...RUN, "data"], () => {
    form.inert = false;
    data.value = state.data;
    k.value = form.querySelector("[data-k]").textContent = state.k;
    start.value = state.start;
    Object.assign(seed, { value: state.seed, disabled: state.start === "manual" });
    standardise.checked = state.standardise;
    form.querySelector("[data-hint]").textContent = config.presets[state.data].hint;
  });
}

export function followTabs(list) {
  for (const tab of list.children) {
    tab.addEventListener("focus", () => update({ tab: tab.value }));
    tab.addEventListener("click", () => update({ tab: tab.value }));
  }
  watch(["tab"], () => list.querySelector(`[value=${state.tab}]`).click());
}

export function connectSharing(button, report) {
  const label = button.lastElementChild;
  const resting = label.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(address());
      label.textContent = "Copied";
      setTimeout(() => (label.textContent = resting), 1500);
    } catch {
      report(new Error("This browser does not allow copying here. The address bar holds the same link."));
    }
  });
}
