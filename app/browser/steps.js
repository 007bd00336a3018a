// A list that is put in order by buttons, by arrow keys on them, or by dragging.

/** Gives `read` and `write` for the order as letters. Each move sends an "input" event. */
export function connectSteps(list, status) {
  const steps = () => [...list.children];

  function markEnds() {
    for (const step of steps()) {
      step.querySelector("[data-move=up]").ariaDisabled = !step.previousElementSibling;
      step.querySelector("[data-move=down]").ariaDisabled = !step.nextElementSibling;
    }
  }

  // The neighbour is what moves, so that the step keeps its focus and its pointer.
  function move(step, way) {
    const neighbour = way === "up" ? step.previousElementSibling : step.nextElementSibling;
    if (!neighbour || list.closest(":disabled")) return;
    step[way === "up" ? "after" : "before"](neighbour);
    markEnds();
    const text = step.querySelector(".option-text").textContent;
    status.textContent = `Step ${steps().indexOf(step) + 1} of ${steps().length}: ${text}`;
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function drag(step, { clientY }) {
    const middle = (other) => other.getBoundingClientRect().top + other.offsetHeight / 2;
    const passed = steps().filter((other) => other !== step && middle(other) < clientY).length;
    const places = passed - steps().indexOf(step);
    for (let left = Math.abs(places); left > 0; left--) move(step, places < 0 ? "up" : "down");
  }

  for (const step of steps()) {
    for (const button of step.querySelectorAll("[data-move]")) {
      button.addEventListener("click", () => move(step, button.dataset.move));
    }
    step.addEventListener("keydown", (event) => {
      const way = { ArrowUp: "up", ArrowDown: "down" }[event.key];
      if (!way) return;
      event.preventDefault();
      move(step, way);
    });
    const grip = step.querySelector(".grip");
    grip.addEventListener("pointerdown", (event) => grip.setPointerCapture(event.pointerId));
    grip.addEventListener("pointermove", (event) => grip.hasPointerCapture(event.pointerId) && drag(step, event));
  }

  return {
    read: () => steps().map((step) => step.dataset.letter).join(" "),
    write(text) {
      const place = (step) => text.indexOf(step.dataset.letter);
      list.append(...steps().sort((a, b) => place(a) - place(b)));
      markEnds();
    },
  };
}
