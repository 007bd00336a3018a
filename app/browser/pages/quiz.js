// A quiz question: its controls as text, and what follows an answer.
import { connectAnswer } from "../answer.js";
import { byId } from "../dom.js";
import { connectSteps } from "../steps.js";

const { form: kind, fixed, drafts } = byId("quiz").dataset;
const form = byId("answer");

function connectNumber() {
  const input = byId("number");
  return { read: () => input.value, write: (text) => (input.value = text) };
}

function connectChoices() {
  const inputs = [...form.querySelectorAll("[name=option]")];
  return {
    read: () => inputs.filter((input) => input.checked).map((input) => input.value).join(" "),
    write: (text) => inputs.forEach((input) => (input.checked = text.includes(input.value))),
  };
}

const connect = { number: connectNumber, order: () => connectSteps(form.querySelector(".steps"), byId("moved")) };
const controls = (connect[kind] ?? connectChoices)();

// A spent attempt takes its variant with it, so its draft must not carry over to the next.
let spent = false;

const answer = connectAnswer({
  read: () => (spent ? "" : controls.read()),
  write: controls.write,
  onFeedback(reply) {
    byId("number")?.setAttribute("aria-invalid", !reply.spends_attempt);
    if (!reply.spends_attempt) return form.querySelector("input")?.focus();
    if (fixed === undefined) {
      spent = form.hidden = true;
      answer.changed();
      byId("onward").hidden = Boolean(reply.closed);
      byId("result").focus({ preventScroll: true });
    }
    byId("result").scrollIntoView({ block: "nearest" });
  },
});

if (drafts !== undefined) form.addEventListener("input", answer.changed);
