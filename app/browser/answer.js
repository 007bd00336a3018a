// The answer form of any kind of exercise: its draft, its submission and its feedback.
import { byId, element, show } from "./dom.js";
import { Draft } from "./draft.js";
import { describeWait, follow, persist, request } from "./server.js";

/** Feedback that comes within so many milliseconds needs no sign of waiting, which would flicker. */
const INSTANT = 250;
const newKey = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

/** In a series of exercises, repeats the banner's way on where the learner is looking. */
function offerNext() {
  const onward = document.querySelector(".banner .onward")?.cloneNode(true);
  if (!onward) return;
  onward.className = "button primary";
  if (byId("onward")?.hidden === false) byId("onward").prepend(onward);
  else byId("feedback").querySelector(".feedback").append(element("p", {}, onward));
}

/**
 * `read()` gives the answer as text and `write(text)` shows one. `onFeedback(reply)` follows each
 * piece of feedback. Call the result's `changed()` whenever the learner edits the answer.
 */
export function connectAnswer({ read, write, onFeedback = () => {} }) {
  const form = byId("answer");
  const state = JSON.parse(form.dataset.state);
  let busy = false;
  let unconfirmed = null;

  const draft = new Draft(state, {
    onStatus(text, error) {
      if (byId("draft-status")) byId("draft-status").textContent = text;
      if (error && !error.passing) complain(error);
      if (text === "Saved") byId("signed-out")?.remove();
    },
    onConflict: (theirs) => new Promise((resolve) => {
      const choice = (label, choose) => element("button", {
        type: "button",
        className: "button small",
        onclick() {
          notice.remove();
          choose();
          resolve(read());
        },
      }, label);
      const notice = element("p", { className: "notice warn row" },
        "This answer was changed in another tab or on another device.",
        choice("Keep this one", () => {}), choice("Load the other", () => write(theirs)));
      byId("trouble").before(notice);
    }),
  });

  function complain(error) {
    const notice = element("p", { className: "notice bad" }, error.message);
    if (error.status === 401) {
      notice.id = "signed-out";
      const href = `/login?next=${encodeURIComponent(location.pathname + location.search)}`;
      notice.replaceChildren("You are signed out. Your answer is kept on this device: ",
        element("a", { href }, "sign in again"), " to go on.");
    }
    byId("trouble").replaceChildren(notice);
  }

  /** Shows the feedback of the job that `start()` asks for. */
  async function feedbackFrom(start) {
    if (busy) return;
    busy = true;
    const waiting = byId("waiting");
    byId("trouble").replaceChildren();
    waiting.textContent = "Working…";
    form.ariaBusy = true;
    const slow = setTimeout(() => (waiting.hidden = false), INSTANT);
    try {
      const reply = await follow(await start(), (job) => (waiting.textContent = describeWait(job)));
      show(byId("feedback"), reply.html);
      byId("announcement").textContent = byId("feedback").querySelector(".outcome")?.textContent ?? "";
      onFeedback(reply);
      return reply;
    } catch (error) {
      complain(error);
    } finally {
      clearTimeout(slow);
      busy = form.ariaBusy = false;
      waiting.hidden = true;
    }
  }

  async function submit() {
    if (busy || state.closed) return;
    // Until a submission is known to have arrived, sending the same answer again reuses its key.
    if (unconfirmed?.text !== read()) unconfirmed = { text: read(), key: newKey(), variant: state.variant };
    const reply = await feedbackFrom(() => persist("POST", state.submitUrl, unconfirmed));
    if (!reply) return;
    unconfirmed = null;
    byId("attempts").lastElementChild.textContent = reply.attempts_left;
    state.closed = reply.closed;
    if (reply.spends_attempt) offerNext();
    if (reply.closed) {
      byId("submit").disabled = true;
      byId("trouble").replaceChildren(element("p", { className: "notice warn" }, reply.closed));
    }
  }

  const changed = () => state.closed || draft.change(read());

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  write(draft.text);
  form.classList.add("connected");
  if (state.restored !== null) {
    // After the caller has its result, so that this counts as an edit and can be undone.
    queueMicrotask(() => {
      write(state.restored);
      changed();
    });
    const url = new URL(location);
    url.searchParams.delete("restore");
    history.replaceState(null, "", url);
  }
  if (state.waitingUrl) feedbackFrom(() => request("GET", state.waitingUrl));
  return { state, changed, submit, feedbackFrom, complain };
}
