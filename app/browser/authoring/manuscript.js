// The exercise being edited. Changes wait in this browser until the server has them.
import { request } from "../server.js";
import { merged } from "./merging.js";

export const MANIFEST = "exercise.toml";
const DELAY = 700;
const RETRY = 3000;

const nothing = () => ({ manifest: null, texts: {}, uploads: {}, removed: [] });
const isEmpty = (changes) => JSON.stringify(changes) === JSON.stringify(nothing());

/** Sends "status", "saved", and "replaced" when what is shown has to be drawn again. */
export class Manuscript extends EventTarget {
  #unsent = nothing();
  #base; // the manifest from which the unsent one was made
  #saving = null;
  #timer = null;

  constructor(state) {
    super();
    Object.assign(this, state);
    const kept = JSON.parse(localStorage.getItem(this.storageKey));
    this.#base = kept?.base ?? structuredClone(this.manifest);
    if (kept) {
      this.revision = kept.revision;
      this.#unsent = kept.changes;
      this.#overlayUnsent();
      this.#changed();
    }
    addEventListener("beforeunload", (event) => isEmpty(this.#unsent) || event.preventDefault());
    document.addEventListener("focusout", () => this.save().catch(() => {}));
  }

  /** The forms and the manifest's text follow each other only by way of the server. */
  get formsAreBehind() {
    return MANIFEST in this.#unsent.texts;
  }

  get textIsBehind() {
    return this.#unsent.manifest !== null;
  }

  /** Call after changing `manifest` in place. */
  manifestChanged() {
    this.#unsent.manifest = this.manifest;
    this.#changed();
  }

  setText(name, text) {
    this.#forget(name);
    this.texts[name] = this.#unsent.texts[name] = text;
    this.sizes[name] = text.length;
    this.#changed();
  }

  upload(name, base64) {
    this.#forget(name);
    this.#unsent.uploads[name] = base64;
    return this.save().catch((error) => {
      if (error.status !== 409) {
        this.#forget(name); // or it would be refused with every later save
        this.#changed();
      }
      throw error;
    });
  }

  remove(name) {
    this.#forget(name);
    delete this.texts[name];
    delete this.sizes[name];
    this.#unsent.removed.push(name);
    this.#changed();
  }

  /** Resolves once the server has every change. */
  async save() {
    clearTimeout(this.#timer);
    while (this.#saving || !isEmpty(this.#unsent)) {
      await (this.#saving ??= this.#send().finally(() => (this.#saving = null)));
    }
  }

  /** After a conflict: takes the other editor's work, with or without ours on top. */
  async catchUp({ keepMine }) {
    await this.#saving?.catch(() => {}); // or its refusal would bring the question back
    const theirs = await request("GET", this.draftUrl);
    if (!keepMine) this.#unsent = nothing();
    this.#unsent.manifest &&= merged(this.#base, this.#unsent.manifest, theirs.manifest);
    this.#base = structuredClone(theirs.manifest);
    Object.assign(this, theirs);
    this.#overlayUnsent();
    this.#changed();
    this.dispatchEvent(new Event("replaced"));
  }

  async #send() {
    const sent = JSON.stringify(this.#unsent);
    let reply;
    try {
      reply = await request("PUT", this.draftUrl, { ...this.#unsent, revision: this.revision });
    } catch (error) {
      this.#status("Saved on this device only", error);
      if (error.passing || error.status === 401) this.#saveAfter(RETRY);
      throw error;
    }
    // The forms edit `manifest` in place, so it is only replaced when its file was edited.
    const wasRewritten = MANIFEST in this.#unsent.texts || MANIFEST in this.#unsent.uploads;
    const manifest = wasRewritten ? reply.manifest : this.manifest;
    if (JSON.stringify(this.#unsent) === sent) this.#unsent = nothing();
    this.#base = structuredClone(reply.manifest);
    Object.assign(this, reply, { manifest });
    this.#overlayUnsent();
    this.#keepLocally();
    if (!isEmpty(this.#unsent)) return;
    this.#status("Saved");
    this.dispatchEvent(new Event("saved"));
  }

  #overlayUnsent() {
    const { manifest, texts, removed } = this.#unsent;
    this.manifest = manifest ?? this.manifest;
    for (const [name, text] of Object.entries(texts)) [this.texts[name], this.sizes[name]] = [text, text.length];
    for (const name of removed) delete this.texts[name], delete this.sizes[name];
  }

  #forget(name) {
    delete this.#unsent.texts[name];
    delete this.#unsent.uploads[name];
    this.#unsent.removed = this.#unsent.removed.filter((each) => each !== name);
  }

  #changed() {
    this.#keepLocally();
    this.#status(isEmpty(this.#unsent) ? "Saved" : "Saving…");
    this.#saveAfter(DELAY);
  }

  #saveAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save().catch(() => {}), delay);
  }

  #keepLocally() {
    const changes = { ...this.#unsent, uploads: {} }; // they are large, and still on the author's disk
    if (isEmpty(changes)) localStorage.removeItem(this.storageKey);
    else localStorage.setItem(this.storageKey, JSON.stringify({ revision: this.revision, base: this.#base, changes }));
  }

  #status(text, error) {
    this.dispatchEvent(new CustomEvent("status", { detail: { text, error } }));
  }
}
