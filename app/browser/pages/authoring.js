// The instructor's editor.
import { form, help } from "../authoring/fields.js";
import { fileEditor, fileList, untilSaved } from "../authoring/files.js";
import { about, tabs } from "../authoring/kinds.js";
import { Manuscript } from "../authoring/manuscript.js";
import { byId, connectTabs, element, show } from "../dom.js";
import { describeWait, follow, request } from "../server.js";

const manuscript = new Manuscript(JSON.parse(byId("authoring").dataset.state));
const builders = [...document.querySelectorAll("[data-build]")];

function complain(error) {
  const notice = element("p", { className: "notice bad row" }, error.message);
  if (error.status === 409) {
    const choice = (label, keepMine) => element("button", {
      type: "button", className: "button small", onclick: () => manuscript.catchUp({ keepMine }).catch(complain),
    }, label);
    notice.append(" Where you both changed one field or file, only one can stay.",
      element("span", { className: "row" }, choice("Load their version", false), choice("Put my changes over theirs", true)));
  }
  // Pressing a choice leaves a field, which tries to save. The button must outlast that refusal.
  if (notice.textContent === byId("trouble").textContent) return;
  byId("trouble").replaceChildren(notice);
}

function drawPart(part) {
  const card = element("section", { className: "card stack" });
  if (part.label) card.append(element("h2", {}, part.label));
  if (part.help) card.append(help(part.help));
  const { manifest, kind } = manuscript;
  if (part.file) {
    card.append(fileEditor(manuscript, part));
  } else if (manuscript.formsAreBehind) {
    return untilSaved(manuscript, () => drawPart(part));
  } else if (!manifest) {
    card.append(element("p", { className: "notice warn" }, `${manuscript.problem} Mend it under Files.`));
  } else {
    const [specs, table] = part.about ? [about(manuscript.topics), manifest] : [part.fields, (manifest[kind] ??= {})];
    card.append(form(specs, table, () => manuscript.manifestChanged()));
  }
  return card;
}

function drawTabs() {
  const drawers = Object.entries(tabs[manuscript.kind]).map(([name, parts]) => [name, () => parts.map(drawPart)]);
  drawers.push(["Files", () => [fileList(manuscript, complain)]]);
  const list = element("div", { className: "tabs", role: "tablist" });
  const panels = drawers.map(([name, draw], index) => {
    const tab = element("button", { type: "button", role: "tab", id: `tab-${index}` }, name);
    const panel = element("div", { className: "stack", role: "tabpanel", id: `panel-${index}`, ariaLabel: name });
    tab.setAttribute("aria-controls", panel.id);
    list.append(tab);
    // Drawn afresh each time, since a file can be edited under more than one tab.
    panel.addEventListener("shown", async () => {
      for (const each of panels) each.replaceChildren();
      await manuscript.save().catch(() => {});
      if (!panel.hidden) panel.replaceChildren(...draw());
    });
    return panel;
  });
  byId("sections").replaceChildren(list, ...panels);
  connectTabs(list);
}

async function build(start) {
  const waiting = element("p", { className: "notice accent" }, "Working…");
  byId("report").replaceChildren(waiting);
  builders.forEach((button) => (button.disabled = true));
  try {
    const reply = await follow(await start(), (job) => (waiting.textContent = describeWait(job)));
    if (reply.location) location.assign(reply.location);
    show(byId("report"), reply.html ?? "");
  } catch (error) {
    waiting.remove();
    complain(error);
  } finally {
    builders.forEach((button) => (button.disabled = false));
  }
}

manuscript.addEventListener("replaced", drawTabs);
manuscript.addEventListener("status", ({ detail: { text, error } }) => {
  byId("draft-status").textContent = text;
  if (manuscript.manifest) byId("heading").textContent = manuscript.manifest.title ?? "Untitled";
  if (error) complain(error);
  if (text === "Saved") byId("trouble").replaceChildren();
});
for (const button of builders) {
  button.addEventListener("click", () => build(async () => {
    await manuscript.save();
    return request("POST", button.dataset.build, { revision: manuscript.revision });
  }));
}
drawTabs();
if (manuscript.jobUrl) build(() => request("GET", manuscript.jobUrl));
