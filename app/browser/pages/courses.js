// Conveniences on a course's pages. Every form works without them.
import { element } from "../dom.js";

for (const all of document.querySelectorAll("[data-ticks]")) {
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll(`[name="${all.dataset.ticks}"]`)) box.checked = all.checked;
  });
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = "Copied";
  });
}

for (const search of document.querySelectorAll("[data-filters]")) {
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  search.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const row of document.querySelectorAll(search.dataset.filters)) {
      row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
    }
  });
}

// The page does not follow a download, so it would go on offering what has been done.
for (const button of document.querySelectorAll("[data-downloads]")) {
  button.addEventListener("click", async (event) => {
    event.preventDefault();
    const reply = await fetch(button.form.action, { method: "POST", body: new FormData(button.form) }).catch(() => null);
    if (!reply?.ok || reply.redirected) return button.form.submit(); // which shows what is wrong
    element("a", { href: URL.createObjectURL(await reply.blob()), download: button.dataset.downloads }).click();
    setTimeout(() => location.reload(), 500);
  });
}

// Other buttons on the page, such as Publish, would drop this form's edits without a word.
for (const form of document.querySelectorAll("[data-guarded]")) {
  let edited = false;
  form.addEventListener("input", () => (edited = true));
  form.addEventListener("submit", () => (edited = false));
  addEventListener("beforeunload", (event) => edited && event.preventDefault());
}

const zones = document.querySelector("[data-guess-zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;
