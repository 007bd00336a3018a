// The page of a code exercise.
import { connectAnswer } from "../answer.js";
import { byId, show } from "../dom.js";
import { createEditor } from "../editor.js";
import { request } from "../server.js";

let answer;

const editor = createEditor(byId("editor"), {
  label: "Your code",
  onChange: () => answer?.changed(),
  keys: { "Mod-Enter": () => run(), "Shift-Mod-Enter": () => byId("answer").requestSubmit() },
});

answer = connectAnswer({
  read: editor.read,
  write: editor.write,
  onFeedback(reply) {
    editor.mark(reply.line);
    byId("feedback-panel").scrollTop = 0;
    byId("feedback").querySelector(".outcome").scrollIntoView({ block: "nearest" });
    document.querySelectorAll("[data-source]:not([hidden])").forEach(load);
  },
});

function showFeedbackTab() {
  if (byId("feedback-panel").hidden) byId("feedback-tab").click();
}

function run(ownInput = null) {
  showFeedbackTab();
  answer.feedbackFrom(() => request("POST", byId("run").dataset.url, { text: editor.read(), own_input: ownInput }));
}

/** Fills a panel that depends on what has been submitted so far. */
async function load(panel) {
  try {
    show(panel, (await request("GET", panel.dataset.source)).html);
  } catch (error) {
    panel.textContent = error.message;
  }
}

async function upload(input) {
  const body = new FormData();
  body.append("file", input.files[0]);
  input.value = "";
  try {
    editor.write((await request("POST", input.dataset.url, body)).text);
    editor.focus();
  } catch (error) {
    showFeedbackTab();
    answer.complain(error);
  }
}

/** Lets the line between the editor and the results be moved. */
function connectDivider(divider) {
  const move = (percent) => {
    divider.ariaValueNow = Math.round(Math.min(Math.max(percent, divider.ariaValueMin), divider.ariaValueMax));
    divider.parentElement.style.gridTemplateRows = `${divider.ariaValueNow}% auto minmax(0, 1fr)`;
  };
  divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
  divider.onpointermove = (event) => {
    const { top, height } = divider.parentElement.getBoundingClientRect();
    if (divider.hasPointerCapture(event.pointerId)) move((100 * (event.clientY - top)) / height);
  };
  divider.onkeydown = ({ key }) => {
    const step = { ArrowUp: -5, ArrowDown: 5 }[key];
    if (step) move(Number(divider.ariaValueNow) + step);
  };
}

connectDivider(byId("divider"));
byId("answer").addEventListener("submit", showFeedbackTab);
byId("run").addEventListener("click", () => run());
document.querySelector(".to-editor").addEventListener("click", () => setTimeout(editor.focus));
byId("reset").addEventListener("click", () => {
  editor.write(answer.state.starter);
  editor.focus();
});
byId("upload").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", (event) => upload(event.target));
byId("own-input")?.addEventListener("submit", (event) => {
  event.preventDefault();
  run(new FormData(event.target).getAll("argument"));
  byId("feedback-panel").focus();
});
for (const panel of document.querySelectorAll("[data-source]")) {
  panel.addEventListener("shown", () => load(panel));
}
