// Form controls that edit a table of the manifest in place. An empty control removes its key.
import { element } from "../dom.js";

let lastId = 0;

const textControl = (tag, properties = {}) => (spec, value, set) => {
  const control = element(tag, { ...properties, value: value ?? "", placeholder: spec.placeholder ?? "" });
  control.oninput = () => set(control.value || undefined);
  return control;
};

/** A number, or where the format allows it, the name of a computed value. 1,234 is ambiguous, so it stays text. */
function asNumber(text) {
  const number = Number(text.trim().replace("−", "-").replace(/^(?!-?[1-9]\d{0,2},\d{3}$)(.*),/, "$1."));
  return text.trim() === "" ? undefined : Number.isFinite(number) ? number : text.trim();
}

const controls = {
  text: textControl("input"),
  long: textControl("textarea", { rows: 2 }),
  code: textControl("textarea", { rows: 1, className: "mono", spellcheck: false, autocapitalize: "none" }),
  number: (spec, value, set) => textControl("input")(spec, value, (text) => set(asNumber(text ?? ""))),
  lines: (spec, value, set) => textControl("textarea", { rows: 2 })(spec, value?.join?.("\n"), (text) => {
    const lines = (text ?? "").split("\n").filter((line) => line.trim());
    set(lines.length ? lines : undefined);
  }),
  /** A table of numbers, typed as "name = 2, other = 1". */
  counts: (spec, value, set) => {
    const text = Object.entries(value ?? {}).map((pair) => pair.join(" = ")).join(", ");
    return textControl("input")(spec, text, (typed) => set(typed && Object.fromEntries(
      typed.split(",").filter((pair) => pair.trim()).map((pair) => pair.split("="))
        .map(([name, count = "1"]) => [name.trim(), asNumber(count) ?? 1]))));
  },
  choice(spec, value = spec.options[0][0], set) {
    const known = spec.options.some(([key]) => key === value) ? spec.options : [...spec.options, [value, value]];
    const control = element("select", {}, ...known.map(([key, label]) => new Option(label, key, false, key === value)));
    control.onchange = () => set(control.value || undefined);
    return control;
  },
};

/** A paragraph of advice, in which backticks mark code. */
export const help = (text) => element("p", { className: "muted" },
  ...text.split("`").map((piece, index) => (index % 2 ? element("code", {}, piece) : piece)));

function checkbox(label, checked, set) {
  const box = element("input", { type: "checkbox", checked, onchange: () => set(box.checked) });
  return element("label", { className: "choice" }, box, label);
}

function field(spec, table, changed) {
  const value = table[spec.key];
  const set = (given) => {
    if (given === undefined) delete table[spec.key];
    else table[spec.key] = given;
    changed();
  };
  if (spec.type === "list") return list(spec, table, changed);
  const made = element("div", { className: `field ${spec.size ?? ""}` });
  if (spec.type === "flag" && typeof value !== "string") {
    const usual = spec.usual ?? false;
    made.append(checkbox(spec.label, value ?? usual, (on) => set(on === usual ? undefined : on)));
  } else if (spec.type === "flags") {
    const ticked = () => [table[spec.key] ?? []].flat(); // the file may have a lone value
    const toggle = (key) => (on) => set([...ticked().filter((each) => each !== key), ...(on ? [key] : [])]);
    made.append(element("fieldset", { className: "row" }, element("legend", {}, spec.label),
      ...spec.options.map(([key, label]) => checkbox(label, ticked().includes(key), toggle(key)))));
  } else {
    const control = (controls[spec.type] ?? controls.text)(spec, value, set);
    control.id = `field-${++lastId}`;
    made.append(element("label", { htmlFor: control.id }, spec.label), control);
  }
  if (spec.help) made.append(element("small", { className: "muted" }, spec.help));
  return made;
}

/** A list of tables, each with `spec.fields`, or of texts if it has none. */
function list(spec, table, changed) {
  const made = element("div", { className: "stack whole" });
  const items = Array.isArray(table[spec.key]) ? table[spec.key] : structuredClone(spec.usual ?? []);
  const store = () => {
    if (items.length) table[spec.key] = items;
    else delete table[spec.key];
    changed();
  };
  const button = (text, properties, action, focus = ".add") => element("button", {
    type: "button",
    className: "button quiet small",
    ...properties,
    onclick() {
      action();
      store();
      draw();
      made.querySelector(focus).focus();
    },
  }, text);

  function row(item, index) {
    const name = `${spec.noun} ${index + 1}`;
    const move = (arrow, way, to) => button(arrow, { ariaLabel: `Move ${name} ${way}`, disabled: !(to in items) },
      () => items.splice(to, 0, ...items.splice(index, 1)), `.listed:nth-of-type(${to + 1}) button:enabled`);
    const body = spec.fields ? form(spec.fields, item, store) : controls.long({}, item, (text = "") => {
      items[index] = text;
      store();
    });
    if (!spec.fields) body.ariaLabel = name;
    return element("fieldset", { className: "listed" }, element("legend", {}, name), body,
      element("div", { className: "listed-tools" }, move("↑", "up", index - 1), move("↓", "down", index + 1),
        button("Remove", { ariaLabel: `Remove ${name}` }, () => items.splice(index, 1))));
  }

  function draw() {
    const add = button(`Add ${spec.noun.toLowerCase()}`, { className: "button add" },
      () => items.push(spec.fields ? spec.blank?.(items) ?? {} : ""),
      ".listed:last-of-type :is(input, textarea)");
    made.replaceChildren(
      element("h2", {}, spec.label),
      ...(spec.help ? [help(spec.help)] : []),
      ...items.map(row), element("div", {}, add));
  }

  draw();
  return made;
}

/** Controls for `specs`. A spec's `when(table)` says whether it applies. */
export function form(specs, table, changed) {
  const made = element("div", { className: "fields" });
  const drawn = new Map(specs.map((spec) => [spec, field(spec, table, update)]));
  const applies = (spec) => spec.when?.(table) ?? true;
  // What no longer applies leaves the manifest, and comes back if it applies again.
  const setAside = {};
  function update() {
    for (const [spec, control] of drawn) {
      const [from, to] = applies(spec) ? [setAside, table] : [table, setAside];
      if (spec.key in from) to[spec.key] = from[spec.key];
      delete from[spec.key];
      control.hidden = !applies(spec);
    }
    changed();
  }
  for (const [spec, control] of drawn) control.hidden = !applies(spec);
  made.append(...drawn.values());
  return made;
}
