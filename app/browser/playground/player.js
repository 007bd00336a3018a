// The buttons and slider that move through a run.

const GLIDE = 620;
const HOLD = 1.35;

export class Player {
  index = 0;
  #last = 0;
  #timer = null;

  /** `onMove(index, duration)` shows a step, taking so many milliseconds to get there. */
  constructor(root, onMove) {
    Object.assign(this, { root, onMove, slider: root.querySelector("[type=range]"), speed: root.querySelector("select") });
    this.actions = {
      restart: () => this.go(0),
      back: () => this.go(this.index - 1),
      play: () => (this.playing ? this.pause() : this.play()),
      step: () => this.go(this.index + 1),
      end: () => this.go(this.#last),
    };
    this.buttons = Object.fromEntries([...root.querySelectorAll("button")].map((button) => [button.name, button]));
    for (const [name, button] of Object.entries(this.buttons)) button.addEventListener("click", this.actions[name]);
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber, 120));
    addEventListener("keydown", (event) => this.#shortcut(event));
    this.#refresh();
  }

  get playing() {
    return this.#timer !== null;
  }

  get atEnd() {
    return this.#last > 0 && this.index === this.#last;
  }

  /** Takes on a run of so many steps, without showing any. */
  load(length, index) {
    this.#last = Math.max(0, length - 1);
    this.index = Math.min(index, this.#last);
    this.#refresh();
  }

  go(index, duration = GLIDE / this.speed.value) {
    this.pause();
    this.#move(index, duration);
  }

  play() {
    this.pause();
    const advance = (index) => {
      // Late rounds change little, so they go by faster.
      const duration = (GLIDE / this.speed.value) * Math.max(0.25, Math.min(1, 9 / index));
      this.#timer = index < this.#last ? setTimeout(() => advance(this.index + 1), duration * HOLD) : null;
      this.#move(index, duration);
    };
    advance(this.atEnd ? 0 : this.index + 1);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#refresh();
  }

  #move(wanted, duration) {
    const index = Math.min(Math.max(wanted, 0), this.#last);
    const moved = index !== this.index;
    this.index = index;
    this.#refresh();
    if (moved) this.onMove(index, duration);
  }

  #refresh() {
    const { restart, back, play, step, end } = this.buttons;
    // A button that is truly disabled would drop the keyboard's focus.
    restart.ariaDisabled = back.ariaDisabled = this.index === 0;
    step.ariaDisabled = end.ariaDisabled = this.index === this.#last;
    play.ariaDisabled = this.#last === 0;
    play.lastElementChild.textContent = this.playing ? "Pause" : this.atEnd ? "Replay" : "Play";
    play.classList.toggle("playing", this.playing);
    Object.assign(this.slider, { max: this.#last, value: this.index });
  }

  /** These keys work when no control has the focus, or one of the player's buttons has. */
  #shortcut(event) {
    const idle = event.target.matches("body, main");
    const onButton = Object.values(this.buttons).includes(event.target);
    const name = { ArrowLeft: "back", ArrowRight: "step", " ": idle && "play" }[event.key];
    if (!name || !(idle || onButton) || !this.root.offsetParent || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.actions[name]();
  }
}
