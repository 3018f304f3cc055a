// The study's tables, which come as columns and are turned into rows when first asked for.

const { report, tables } = JSON.parse(document.getElementById('content').textContent);

function remembered(make) {
  const known = new Map();
  return (...keys) => {
    const key = keys.join();
    if (!known.has(key)) known.set(key, make(...keys));
    return known.get(key);
  };
}

function toRows(table) {
  const names = Object.keys(table).filter((name) => Array.isArray(table[name]));
  return (table[names[0]] ?? []).map((_, number) => {
    const row = { number };
    for (const name of names) row[name] = table[name][number];
    return row;
  });
}

const rows = remembered((name) => toRows(tables[name] ?? {}));

const grouped = remembered((name, ...names) => {
  const groups = new Map();
  for (const row of rows(name)) {
    const key = names.map((column) => row[column]).join();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(row);
  }
  return groups;
});

/** The rows of a table that have the given values, as in where('shares', { level, id }). */
const where = (name, values) => grouped(name, ...Object.keys(values)).get(Object.values(values).join()) ?? [];

/** A concept's rows in a table that holds them as one row of lists. */
const listedFor = (name, concept) => toRows(where(name, { concept })[0] ?? {});

const descending = (column) => (a, b) => b[column] - a[column];
const sorted = (items, order) => [...items].sort(order);

const years = rows('snapshots').map((row) => row.snapshot);
const lastYear = years.at(-1);
const yearAfter = (year) => years[years.indexOf(year) + 1];
const yearBefore = (year) => years[years.indexOf(year) - 1];

/** A theme or an area through all its snapshots, or nothing if the page does not hold it. */
const lane = remembered((level, id) => {
  const states = ['theme', 'area'].includes(level) ? where(`${level}s`, { [level]: id }) : [];
  if (!states.length) return null;
  const [first, last, route] = [states[0], states.at(-1), `${level}/${id}`];
  const at = (year) => states.find((state) => state.snapshot === year);
  const { colour } = where('colours', { link: route })[0];
  const [emergence] = where('emergence', { level, id });
  return { level, id: Number(id), route, states, first, last, at, colour, emergence, label: last.label, size: last.size };
});

const lanes = remembered((level) =>
  [...grouped(`${level}s`, level).keys()].map((id) => lane(level, id)).sort(descending('size')));

const concept = (id) => where('concepts', { concept: id })[0];
const parentsOf = (id) => where('concept_links', { child: id }).map((row) => row.parent);
const childrenOf = (id) => where('concept_links', { parent: id }).map((row) => row.child);

/** All that can be reached from a concept by `step`, itself aside. */
function reach(id, step) {
  const found = new Set(step(id));
  for (const member of found) step(member).forEach((next) => found.add(next));
  return found;
}

const figuresOf = (name) => Object.keys(report.figures).filter((figure) => report.figures[figure].section === name);
