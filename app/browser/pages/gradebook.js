// Follows work in progress, such as a regrade, and shows its result when it is done.
import { describeWait, pause, persist } from "../server.js";
import "./courses.js";

// The page's own address answers a script with how far the work has got.
const panel = document.querySelector("[data-following]");
while (panel) {
  const state = await persist("GET", location.href).catch((error) => ({ step: error.message, progress: 0 }));
  if (state.done) {
    location.reload();
    break;
  }
  panel.querySelector("progress").value = state.progress;
  panel.querySelector("[data-step]").textContent = describeWait(state);
  await pause(700);
}
