// Loading points from a table that the user pastes or uploads.
import { ask } from "./asking.js";
import { number } from "./geometry.js";
import { moveOn } from "./link.js";
import { config, state } from "./state.js";

export function connectTable(dialog, opener, report) {
  const form = dialog.querySelector("form");
  const { text, file, x, y, truth, choices, use, cancel } = form.elements;
  const status = dialog.querySelector("[role=status]");
  let table = null;
  let turn = 0;
  let timer;

  const say = (words, tone) => Object.assign(status, { textContent: words, className: `small ${tone}` });
  const offer = (read) => {
    table = read;
    choices.hidden = use.disabled = !table;
  };

  async function read(blob) {
    const mine = ++turn;
    offer(null);
    if (!blob.size) return say("", "muted");
    if (blob.size > config.maxTableBytes) return say(`A table can be at most ${config.maxTableBytes / 2 ** 20} MB.`, "bad");
    say("Reading…", "muted");
    const body = new FormData();
    body.set("table", blob, "table");
    const reply = await ask("table", body).catch((error) => error);
    if (mine !== turn) return;
    if (reply instanceof Error) return say(reply.message, "bad");
    const options = () => reply.names.map((name, column) => new Option(name, column));
    x.replaceChildren(...options());
    y.replaceChildren(...options());
    truth.replaceChildren(new Option("None", ""), ...options());
    y.selectedIndex = 1;
    say(`${number(reply.rows.length)} rows, with ${reply.names.length} columns of numbers.`, "good");
    offer(reply);
  }

  opener.addEventListener("click", () => dialog.showModal());
  cancel.addEventListener("click", () => dialog.close());
  file.addEventListener("change", () => {
    text.value = "";
    read(file.files[0] ?? new Blob());
  });
  text.addEventListener("input", () => {
    file.value = "";
    offer(null);
    clearTimeout(timer);
    timer = setTimeout(() => read(new Blob([text.value])), 200);
  });
  form.addEventListener("submit", () => {
    const points = table.rows.map((row) => [row[x.value], row[y.value], row[truth.value] ?? null]);
    const groups = truth.value === "" ? state.k : new Set(points.map((point) => point[2])).size;
    const places = new Set(points.map((point) => String(point.slice(0, 2))));
    const k = Math.min(groups, config.maxK, places.size);
    moveOn("own", { k, tab: state.tab, x: table.names[x.value], y: table.names[y.value] }, points.entries()).catch(report);
    dialog.close();
  });
}
