// The page of a written question.
import { connectAnswer } from "../answer.js";
import { watchMarker } from "../marker.js";

const text = document.getElementById("text");
const length = document.getElementById("length");
const limit = Number(text.dataset.limit);

// Not `maxlength`, which would cut a pasted answer short without a word.
function measure() {
  const over = [...text.value].length - limit;
  const words = text.value.match(/\S+/g)?.length ?? 0;
  const problem = over > 0 ? `Too long by ${over.toLocaleString()} of ${limit.toLocaleString()} characters` : "";
  text.setCustomValidity(problem);
  length.textContent = problem || `${words} ${words === 1 ? "word" : "words"}`;
  length.classList.toggle("bad", over > 0);
}

const answer = connectAnswer({
  read: () => text.value,
  write(value) {
    text.value = value;
    measure();
  },
  onFeedback: () => document.querySelector(".outcome").scrollIntoView({ block: "center" }),
});

text.addEventListener("input", () => {
  measure();
  answer.changed();
});
text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) text.form.requestSubmit();
});
watchMarker();
