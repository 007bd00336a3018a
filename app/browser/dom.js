// Small pieces of page behaviour that several pages share.

export const byId = (id) => document.getElementById(id);

/** Makes an element. Strings among the children stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function localiseTimes(root) {
  for (const time of root.querySelectorAll("time[data-local]")) {
    time.title = time.textContent;
    time.textContent = format.format(new Date(time.dateTime));
  }
}

/** Shows HTML that our own templates rendered. */
export function show(target, html) {
  target.innerHTML = html;
  localiseTimes(target);
}

/** Makes a role=tablist work by pointer and arrow keys. A panel gets a "shown" event. */
export function connectTabs(list) {
  const tabs = [...list.querySelectorAll("[role=tab]")];
  const select = (chosen) => {
    for (const tab of tabs) {
      const panel = document.getElementById(tab.getAttribute("aria-controls"));
      tab.ariaSelected = tab === chosen;
      tab.tabIndex = tab === chosen ? 0 : -1;
      panel.hidden = tab !== chosen;
      if (tab === chosen) panel.dispatchEvent(new Event("shown"));
    }
  };
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      const next = tabs.at((index + step) % tabs.length);
      next.focus();
      select(next);
    });
  });
  select(tabs.find((tab) => tab.ariaSelected === "true") ?? tabs[0]);
}
