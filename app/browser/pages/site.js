// Behaviour that every page has.
import { connectTabs, localiseTimes } from "../dom.js";

const remember = (name, value) => (document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`);

remember("zone", Intl.DateTimeFormat().resolvedOptions().timeZone); // "today" is the learner's own
localiseTimes(document);
document.querySelectorAll("[role=tablist]").forEach(connectTabs);

document.querySelector("[aria-invalid=true]")?.focus();

document.getElementById("theme")?.addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const now = dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  dataset.theme = now === "dark" ? "light" : "dark";
  // A cookie, so that the server sends the next page in the right colours from the start.
  remember("theme", dataset.theme);
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

for (const menu of document.querySelectorAll("details.menu")) {
  document.addEventListener("click", (event) => (menu.open &&= menu.contains(event.target)));
  menu.addEventListener("keydown", (event) => (menu.open &&= event.key !== "Escape"));
}

// The server says how long is left, so a wrong clock on this device changes nothing.
for (const clock of document.querySelectorAll("[data-countdown]")) {
  const end = Date.now() + 1000 * clock.dataset.countdown;
  const two = (number) => String(number).padStart(2, "0");
  const tick = () => {
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    const hours = left >= 3600 ? `${Math.floor(left / 3600)}:` : "";
    clock.lastElementChild.textContent = `${hours}${two(Math.floor(left / 60) % 60)}:${two(left % 60)}`;
    clock.classList.toggle("urgent", left <= 60);
    if (left <= 3) document.dispatchEvent(new Event("timenearlyup"));
    if (left > 0) setTimeout(tick, 250);
    else if (clock.dataset.countdown > 0) setTimeout(() => location.reload(), 500);
  };
  tick();
}

// Marks a page that shows work in progress. A file that has been chosen would be lost.
if (document.querySelector("[data-reload]")) {
  setInterval(() => document.querySelector("[type=file]:valid") || location.reload(), 3000);
}
