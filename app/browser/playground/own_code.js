// The learner's own lloyd_step, beside the reference, up to the first step at which they part.
import { show } from "../dom.js";
import { describeWait, follow } from "../server.js";
import { ask, keepFresh } from "./asking.js";
import { picturesOf } from "./pictures.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";
import { RUN, snapshot, state, watch } from "./state.js";

export function connectOwnCode(panel) {
  const part = (name) => panel.querySelector(`[data-part=${name}]`);
  if (!part("editor")) return;
  const stages = { learner: new Stage(part("learner")), reference: new Stage(part("reference")) };
  const player = new Player(part("player"), showStep);
  let editor = null;
  let duel = null;
  let running = false;

  function showStep(index, duration) {
    for (const [side, stage] of Object.entries(stages)) {
      const parting = player.index === duel.last && { marked: duel.marked, astray: duel.astray };
      stage.show({ ...duel.pictures[side][index], points: duel.points, ...parting }, duration);
    }
    part("title").textContent = player.slider.ariaValueText = duel.reference.steps[index].title;
  }

  function clear() {
    duel = null;
    player.pause();
    player.load(0, 0);
    for (const stage of Object.values(stages)) {
      stage.fit(state.points);
      stage.show({ points: state.points });
    }
    part("title").textContent = "";
    part("outcome").replaceChildren();
  }

  function present(reply, { points }) {
    show(part("outcome"), reply.html);
    editor.mark(reply.line);
    const last = reply.reference.steps.length - 1;
    if (last < 1) return;
    const align = (values) => Array.from(values, Number);
    duel = { ...reply, last, points, pictures: { learner: picturesOf(reply.learner, align), reference: picturesOf(reply.reference, align) } };
    for (const stage of Object.values(stages)) stage.fit([...points, ...reply.reference.steps[0].centroids], reply.reference.unit);
    player.load(last + 1, 0);
    showStep(0, 0);
    player.play();
    part("duel").scrollIntoView({ block: "nearest" });
  }

  async function run() {
    if (running || !editor) return;
    running = true;
    const { scene } = snapshot();
    const status = (words) => (part("status").textContent = words);
    status("Running…");
    try {
      const reply = await follow(await ask("duel", { scene, code: editor.read() }), (wait) => status(describeWait(wait)));
      clear();
      present(reply, scene);
      status("");
    } catch (error) {
      clear();
      status(error.message);
    }
    running = false;
  }

  /** Edits outlive a reload, until the exercise's own draft changes. */
  async function openEditor() {
    const { createEditor } = await import("../editor.js");
    const { code: origin, owner } = part("editor").dataset;
    const key = `playground ${owner}`;
    const kept = JSON.parse(localStorage.getItem(key));
    editor ??= createEditor(part("editor"), {
      label: "Your lloyd_step",
      text: kept?.origin === origin ? kept.text : origin,
      keys: { "Mod-Enter": run },
      onChange: () => localStorage.setItem(key, JSON.stringify({ origin, text: editor.read() })),
    });
  }

  part("run").addEventListener("click", run);
  keepFresh({ keys: RUN, tab: "code" }, clear);
  watch(["tab"], () => (state.tab === "code" ? openEditor() : player.pause()));
}
