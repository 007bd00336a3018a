// Keeps an answer safe: at once in this browser, and moments later on the server.
import { request } from "./server.js";

const DELAY = 600;
const RETRY = 3000;
const isOwnButton = (target) => target.closest?.("#submit, #run");

export class Draft {
  #timer = null;
  #saving = false;
  #conflicted = false;

  /** `onConflict(theirs)` resolves to the text that should stand. */
  constructor({ owner, draftUrl, text, revision }, { onStatus, onConflict }) {
    Object.assign(this, { key: `draft ${owner}`, url: draftUrl, saved: text, text, revision });
    Object.assign(this, { onStatus, onConflict });
    const unsent = JSON.parse(localStorage.getItem(this.key));
    if (unsent) {
      this.revision = unsent.text === text ? revision : unsent.revision;
      this.change(unsent.text);
    }
    addEventListener("online", () => this.flush());
    // Any of these may be the last thing that happens on this page, unless it leads to the answer's
    // own buttons. Saving then would only hold up the feedback.
    for (const name of ["visibilitychange", "pointerdown", "focusout", "timenearlyup"]) {
      document.addEventListener(name, (event) => isOwnButton(event.relatedTarget ?? event.target) || this.flush());
    }
  }

  change(text) {
    this.text = text;
    this.#keepLocally();
    if (text === this.saved) {
      if (this.#timer && !this.#saving) this.onStatus("Saved"); // an edit was undone before it was sent
      return;
    }
    this.onStatus("Saving…");
    this.#timer ??= setTimeout(() => this.flush(), DELAY);
  }

  async flush() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (this.#saving || this.#conflicted || this.text === this.saved) return;
    this.#saving = true;
    const { text, revision } = this;
    try {
      // A request can outlive its page only if it is small.
      const reply = await request("PUT", this.url, { text, revision }, { keepalive: text.length < 15000 });
      this.#saving = false;
      if (reply.conflict === null) {
        Object.assign(this, { saved: text, revision: reply.revision });
        this.onStatus("Saved");
        this.change(this.text);
      } else {
        this.#resolve(reply);
      }
    } catch (error) {
      this.#saving = false;
      this.onStatus("Saved on this device only", error);
      if (error.passing || error.status === 401) this.#timer = setTimeout(() => this.flush(), RETRY);
    }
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
    if (this.text === this.saved && !this.#saving) localStorage.removeItem(this.key);
    else localStorage.setItem(this.key, JSON.stringify({ text: this.text, revision: this.revision }));
  }
}
