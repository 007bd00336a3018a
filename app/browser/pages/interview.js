// The end of a mock interview: the wait for its grading, and its report.
import { watchMarker } from "../marker.js";
import { pause, request } from "../server.js";

async function awaitGrading(bar) {
  for (let polls = 1; ; polls++) {
    const reply = await request("GET", bar.dataset.url).catch(() => null);
    if (reply?.done) return location.reload();
    if (reply) bar.value = reply.progress;
    await pause(Math.min(100 * polls, 2000));
  }
}

/** Saving marks comes back to them, inside a task that would otherwise be folded shut. */
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  target?.closest("details")?.setAttribute("open", "");
  target?.scrollIntoView();
}

const bar = document.getElementById("grading");
if (bar) awaitGrading(bar);
watchMarker();
unfoldTarget();
addEventListener("hashchange", unfoldTarget);
