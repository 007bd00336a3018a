// Editing an exercise's files: one by name, or all of them in a list.
import { markdown } from "@codemirror/lang-markdown";
import { element, show } from "../dom.js";
import { createEditor } from "../editor.js";
import { request } from "../server.js";
import { extras } from "./kinds.js";
import { MANIFEST } from "./manuscript.js";

const PREVIEW_DELAY = 150;

/** Stands in for what `draw` gives, since editing that now would undo the unsaved changes. */
export function untilSaved(manuscript, draw) {
  const notice = element("p", { className: "notice warn" }, "These settings can be edited here once your changes are saved.");
  manuscript.addEventListener("saved", () => notice.isConnected && notice.replaceWith(draw()), { once: true });
  return notice;
}

/** An editor, with a live preview if the file is Markdown. An optional file goes when emptied. */
export function fileEditor(manuscript, { file, label, optional }) {
  if (file === MANIFEST && manuscript.textIsBehind) return untilSaved(manuscript, () => fileEditor(manuscript, { file, label }));
  const box = element("div", { className: "editor" });
  const preview = element("div", { className: "prose preview", role: "region", ariaLabel: `Preview: ${label}`, tabIndex: 0 });
  const isMarkdown = file.endsWith(".md");
  let timer;
  const editor = createEditor(box, {
    label,
    text: manuscript.texts[file] ?? "",
    language: isMarkdown ? markdown() : file.endsWith(".py") ? undefined : [],
    onChange() {
      if (optional && !editor.read().trim()) manuscript.remove(file);
      else manuscript.setText(file, editor.read());
      clearTimeout(timer);
      if (isMarkdown) timer = setTimeout(refresh, PREVIEW_DELAY);
    },
  });
  async function refresh() {
    const text = editor.read();
    const reply = await request("POST", manuscript.previewUrl, { text }).catch(() => null);
    if (reply && text === editor.read()) show(preview, reply.html);
  }
  if (!isMarkdown) return box;
  refresh();
  return element("div", { className: "beside" }, box, preview);
}

const asBase64 = (file) => new Promise((resolve) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
  reader.readAsDataURL(file);
});

export function fileList(manuscript, complain) {
  const made = element("div", { className: "card files" });
  const button = (label, onclick, className = "button small") => element("button", { type: "button", className, onclick }, label);

  function add(suggested, start) {
    const name = suggested.includes("name.") ? prompt("Name of the file", suggested)?.trim() : suggested;
    if (!name) return;
    if (!/^(\w[\w -]*\/)?\w[\w -]*\.(py|md|txt)$/.test(name)) return complain(new Error(`Use a name such as ${suggested}.`));
    if (!(name in manuscript.sizes)) manuscript.setText(name, start(manuscript.texts["solution.py"] ?? ""));
    draw(name);
  }

  const picker = element("input", { type: "file", hidden: true, async onchange() {
    const [file] = picker.files;
    picker.value = "";
    await manuscript.upload(file.name, await asBase64(file)).then(() => draw(file.name), complain);
  } });

  function draw(chosen) {
    const names = Object.keys(manuscript.sizes).sort((a, b) => a.includes("/") - b.includes("/") || a.localeCompare(b));
    const links = names.map((name) => Object.assign(button(name, async () => {
      await manuscript.save().catch(() => {}); // the manifest's text follows the forms
      draw(name);
      made.querySelector("[aria-current=true]").focus();
    }, "file"), { ariaCurrent: name === chosen }));
    const adders = Object.entries(extras[manuscript.kind] ?? {}).map(([label, extra]) => button(`+ ${label}`, () => add(...extra)));
    const remove = button("Remove", () => confirm(`Remove ${chosen}?`) && (manuscript.remove(chosen), draw(MANIFEST)), "button small danger");
    remove.hidden = chosen === MANIFEST;
    made.replaceChildren(
      element("div", { className: "file-names" }, ...links, ...adders, button("+ Upload data (CSV, .npy)", () => picker.click()), picker),
      element("div", { className: "stack" },
        element("div", { className: "row spread" }, element("h2", {}, chosen), remove),
        chosen in manuscript.texts ? fileEditor(manuscript, { file: chosen, label: chosen })
          : element("p", { className: "muted" }, `${manuscript.sizes[chosen].toLocaleString()} bytes of data. A case reads it with data("${chosen}").`)));
  }

  draw(MANIFEST);
  return made;
}
