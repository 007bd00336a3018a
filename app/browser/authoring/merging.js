// Putting one editor's changes to a manifest over another's.

const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const inOrder = (_, value) => (isTable(value) ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)) : value);
const textOf = (value) => JSON.stringify(value, inOrder);

/** `theirs`, with whatever differs between `base` and `mine`. `undefined` is an absent key. */
export function merged(base, mine, theirs) {
  if (textOf(mine) === textOf(base)) return theirs;
  if (textOf(theirs) === textOf(base)) return mine;
  if ([base ?? {}, mine, theirs].every(isTable)) return mergedTables(base ?? {}, mine, theirs);
  if ([base ?? [], mine, theirs].every(Array.isArray)) return mergedLists(base ?? [], mine, theirs);
  return mine;
}

function mergedTables(base, mine, theirs, order = { ...theirs, ...mine }) {
  const entries = Object.keys(order).map((key) => [key, merged(base[key], mine[key], theirs[key])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function mergedLists(base, mine, theirs) {
  const [was, own, other] = [base, mine, theirs].map((list) => keyed(list, base));
  const shared = (a, b) => Object.keys(a).filter((key) => key in b).join();
  const iMovedOne = shared(own, was) !== shared(was, own);
  return Object.values(mergedTables(was, own, other, iMovedOne ? { ...own, ...other } : undefined));
}

/** The list as a table, in which an entry that is an edit of one in `base` has that one's key. */
function keyed(list, base) {
  const likeness = (entry, old) => (textOf(entry) === textOf(old) ? Infinity
    : Object.keys(isTable(entry) ? entry : {}).filter((key) => textOf(entry[key]) === textOf(old[key])).length);
  const pairs = list.flatMap((entry, place) => base.map((old, from) => ({ place, from, likeness: likeness(entry, old) })))
    .filter(({ place, from, likeness }) => likeness || place === from)
    .sort((a, b) => b.likeness - a.likeness || Math.abs(a.place - a.from) - Math.abs(b.place - b.from));
  const keys = [];
  for (const { place, from } of pairs) if (!keys.includes(`old ${from}`)) keys[place] ??= `old ${from}`;
  const table = {};
  list.forEach((entry, place) => {
    let key = keys[place] ?? `new ${textOf(entry)}`;
    while (key in table) key += " again";
    table[key] = entry;
  });
  return table;
}
