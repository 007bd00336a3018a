// Asks for the marking model, and shows how far it has got. See templates/written/marker.html.
import { pause, persist } from "./server.js";

export async function watchMarker() {
  const notice = document.getElementById("marker");
  while (notice) {
    // Nothing depends on the notice, so a failed request only ends it.
    const { readiness, step, progress } = await persist("POST", notice.dataset.url).catch(() => ({}));
    for (const part of notice.children) part.hidden = part.dataset.while !== readiness;
    if (readiness !== "preparing") return void (notice.hidden = readiness !== "missing");
    notice.querySelector("progress").value = progress;
    notice.querySelector("span").textContent = `${step || "Fetching the marking model"}.`;
    await pause(700);
  }
}
