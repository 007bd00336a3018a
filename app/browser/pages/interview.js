// The end of a mock interview: the wait for its grading, and its report.
import { watchMarker } from "../marker.js";
import { follow, pause, persist } from "../server.js";

const MOMENT = 700;

/** With no job to follow, the server has yet to hand in the drafts of an interview that ran out. */
async function awaitGrading(bar) {
  const jobs = JSON.parse(bar.dataset.jobs);
  if (!jobs.length) await pause(MOMENT);
  for (const url of jobs) {
    await persist("GET", url).then(follow).catch(() => pause(MOMENT));
    bar.value += 1;
  }
  location.reload();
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
