// k-means beside other methods, on the same points.
import { ask, keepFresh } from "./asking.js";
import { fixed, number } from "./geometry.js";
import { NOISE } from "./palette.js";
import { Stage } from "./stage.js";
import { snapshot, state, update, watch } from "./state.js";

const SETTINGS = { kmeans: ["k"], dbscan: ["eps", "neighbours"], mixture: ["k"], hierarchical: ["k", "linkage"] };

const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function describe(labels, total) {
  const clusters = new Set(labels.filter((label) => label !== NOISE)).size;
  const noise = labels.filter((label) => label === NOISE).length;
  const sampled = labels.length < total ? `, in a sample of ${counted(labels.length, "point")}` : "";
  return `${counted(clusters, "cluster")}${noise ? ` and ${counted(noise, "point")} of noise (×)` : ""}${sampled}.`;
}

function showAgreement(badge, agreement) {
  badge.hidden = agreement === null;
  if (badge.hidden) return;
  const [tone, words] = agreement >= 0.9 ? ["good", "Finds the groups"] : agreement >= 0.5 ? ["warn", "Partly right"] : ["bad", "Misses the groups"];
  badge.className = `badge ${tone}`;
  badge.textContent = `${words}: ARI ${fixed(agreement, 3)}`;
}

function connectMethod(card, onResult) {
  const { method } = card.dataset;
  const [badge, summary] = [card.querySelector(".badge"), card.querySelector("[data-summary]")];
  const stage = new Stage(card.querySelector("canvas"));
  keepFresh({ keys: ["points", "standardise", ...SETTINGS[method]], tab: "compare" }, async () => {
    const { scene } = snapshot();
    const { eps, neighbours, linkage } = state;
    card.ariaBusy = true;
    try {
      const result = await ask("comparison", { scene, method, eps, neighbours, linkage });
      stage.fit(scene.points, result.unit);
      stage.show({ points: result.indices.map((index) => scene.points[index]), labels: result.labels });
      stage.canvas.ariaLabel = summary.textContent = describe(result.labels, scene.points.length);
      showAgreement(badge, result.agreement);
      onResult[method]?.(result);
    } catch (error) {
      stage.fit(scene.points);
      stage.show({ points: scene.points });
      stage.canvas.ariaLabel = summary.textContent = error.message;
      showAgreement(badge, null);
    }
    card.ariaBusy = false;
  });
}

export function connectComparing(panel) {
  const { eps, neighbours, linkage } = panel.querySelector("form").elements;
  let suggested = 1;
  // The slider counts doublings from the radius that the server suggests.
  const showEps = () => {
    eps.value = Math.log2((state.eps ?? suggested) / suggested);
    eps.ariaValueText = panel.querySelector("[data-eps]").textContent = number(state.eps ?? suggested);
  };
  eps.addEventListener("input", () => update({ eps: Number((suggested * 2 ** eps.value).toPrecision(2)) }));
  neighbours.addEventListener("input", () => neighbours.checkValidity() && update({ neighbours: neighbours.valueAsNumber }));
  linkage.addEventListener("change", () => update({ linkage: linkage.value }));
  watch(["eps"], showEps);
  watch(["neighbours", "linkage"], () => {
    neighbours.value = state.neighbours;
    linkage.value = state.linkage;
  });
  const dbscan = (result) => {
    suggested = result.suggested_eps;
    showEps();
  };
  for (const card of panel.querySelectorAll("[data-method]")) connectMethod(card, { dbscan });
}
