// The k-means playground.
import { byId } from "../dom.js";
import { connectComparing } from "../playground/comparing.js";
import { connectControls, connectSharing, followTabs } from "../playground/controls.js";
import { connectLink } from "../playground/link.js";
import { connectOwnCode } from "../playground/own_code.js";
import { RUN, watch } from "../playground/state.js";
import { connectStepping } from "../playground/stepping.js";
import { connectCandidates, connectRestarts } from "../playground/surveys.js";
import { connectTable } from "../playground/table.js";

const report = (error) => void Object.assign(byId("problem"), { textContent: error.message, hidden: false });
watch(RUN, () => (byId("problem").hidden = true));
byId("playground").addEventListener("submit", (event) => event.preventDefault());

let shown = null;
const markAmongRestarts = connectRestarts(byId("restarts"));
connectStepping(byId("steps"), report, (run) => markAmongRestarts((shown = run)));
connectCandidates(byId("elbow"), byId("silhouette"));
connectComparing(byId("compare"));
connectOwnCode(byId("code"));
connectControls(byId("controls"), report, () => shown?.steps.find((step) => step.labels).centroids ?? []);
connectTable(byId("table"), byId("load-table"), report);
connectSharing(byId("share"), report);
followTabs(byId("views"));
connectLink(report);
