// Keeps an answer safe: at once in this browser, and moments later on the server.
import { request } from "./server.js";

const DELAY = 600;
const RETRY = 3000;
const isOwnButton = (target) => target.closest?.("#submit, #run");

export class Draft {
  #timer = null;
  /** The text of the save that is under way. */
  #sending = null;
  /** The text of a save whose reply never came, so that the server may have it or not. */
  #unanswered = null;
  #conflicted = false;

  /** `onConflict(theirs)` resolves to the text that should stand. */
  constructor({ owner, isGuest, place, draftUrl, text, revision }, { onStatus, onConflict }) {
    Object.assign(this, { key: `draft ${owner} ${place}`, url: draftUrl, saved: text, text, revision });
    Object.assign(this, { strayKey: `stray draft ${place}`, isGuest, onStatus, onConflict });
    this.#reloadIfStale();
    const unsent = JSON.parse(localStorage.getItem(this.key)) ?? this.#takeStray();
    if (unsent && unsent.text !== text) {
      this.revision = unsent.revision;
      this.#unanswered = unsent.follows;
    }
    if (unsent) this.change(unsent.text);
    addEventListener("online", () => this.flush());
    addEventListener("pagehide", () => this.#sendAhead());
    // Any of these may be the last thing that happens on this page, unless it leads to the answer's
    // own buttons. Saving then would only hold up the feedback.
    for (const name of ["visibilitychange", "pointerdown", "focusout", "timenearlyup"]) {
      document.addEventListener(name, (event) => isOwnButton(event.relatedTarget ?? event.target) || this.flush());
    }
  }

  change(text) {
    this.text = text;
    this.#keepLocally();
    if (this.#isSaved) {
      if (this.#timer && this.#sending === null) this.onStatus("Saved"); // an edit was undone before it was sent
      return;
    }
    this.onStatus("Saving…");
    this.#timer ??= setTimeout(() => this.flush(), DELAY);
  }

  async flush() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (this.#sending !== null || this.#conflicted || this.#isSaved) return;
    const text = (this.#sending = this.text);
    try {
      const reply = await this.#put(this.#unanswered);
      this.#sending = this.#unanswered = null;
      if (reply.conflict === null) {
        sessionStorage.setItem(this.key, reply.revision);
        Object.assign(this, { saved: text, revision: reply.revision });
        this.onStatus("Saved");
        this.change(this.text);
      } else {
        this.#resolve(reply);
      }
    } catch (error) {
      this.#sending = null;
      if (error.passing) this.#unanswered ??= text;
      if (error.status === 401 && this.isGuest) this.#leaveStray();
      this.onStatus("Saved on this device only", error);
      if (error.passing || error.status === 401) this.#timer = setTimeout(() => this.flush(), RETRY);
    }
  }

  get #isSaved() {
    return this.text === this.saved && this.#unanswered === null;
  }

  /** The page before this one goes on saving while this one loads, and can overtake it. */
  #reloadIfStale() {
    const latest = Number(sessionStorage.getItem(this.key));
    sessionStorage.removeItem(this.key);
    if (latest > this.revision) location.reload();
  }

  #put(follows) {
    const { text, revision } = this;
    // A request can outlive its page only if it is small.
    return request("PUT", this.url, { text, revision, follows }, { keepalive: text.length < 15000 });
  }

  /** A page that is going cannot wait for one save's reply before it starts the next. */
  #sendAhead() {
    if (this.#sending !== null && this.#sending !== this.text) this.#put(this.#sending).catch(() => {});
  }

  /** A guest who is signed out never returns as that guest, so the draft waits for whoever does. */
  #leaveStray() {
    if (this.key === this.strayKey) return;
    localStorage.removeItem(this.key);
    this.key = this.strayKey;
    this.#keepLocally();
  }

  /** With no revision, so that it replaces none of this user's drafts without asking. */
  #takeStray() {
    const stray = JSON.parse(localStorage.getItem(this.strayKey));
    localStorage.removeItem(this.strayKey);
    return stray && { text: stray.text, revision: 0, follows: null };
  }

  async #resolve({ conflict, revision }) {
    this.#conflicted = true;
    this.onStatus("Saved on this device only");
    const text = await this.onConflict(conflict);
    Object.assign(this, { saved: conflict, revision });
    this.#conflicted = false;
    this.onStatus("Saved");
    this.change(text);
  }

  #keepLocally() {
    const { key, text, revision } = this;
    if (this.#isSaved && this.#sending === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ text, revision, follows: this.#unanswered ?? this.#sending }));
  }
}
