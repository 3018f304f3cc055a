// The study's snapshots, themes, areas and concepts, put together from their rows.

import { groups, report, rows, where } from 'page/data.js';
/** @import { Group, Level, Row, Tables } from 'page/data.js' */

/**
 * @typedef {Group & Partial<Tables['themes']>} State A theme or an area in one snapshot.
 * @typedef {{
 *   level: Level, id: number, route: string, label: string, size: number, colour: string, emergence?: Row<'emergence'>,
 *   states: readonly State[], first: State, last: State, at: (year?: number) => State | undefined,
 * }} Lane A theme or an area through all its snapshots.
 */

/** @type {<Column extends string>(column: Column) => (a: Record<Column, number | null>, b: Record<Column, number | null>) => number} */
export const descending = (column) => (a, b) => (b[column] ?? 0) - (a[column] ?? 0);
/** @type {<Item>(items: Iterable<Item>, order: (a: NoInfer<Item>, b: NoInfer<Item>) => number) => Item[]} */
export const sorted = (items, order) => [...items].sort(order);

export const years = rows('snapshots').map((row) => row.snapshot);
export const lastYear = years[years.length - 1];
/** @param {number} year */
export const yearAfter = (year) => years[years.indexOf(year) + 1];
/** @param {number} year */
export const yearBefore = (year) => years[years.indexOf(year) - 1];

/** @param {Level} level @param {number} id @param {readonly State[]} states @returns {Lane} */
function toLane(level, id, states) {
  const [first, last, route] = [states[0], states[states.length - 1], `${level}/${id}`];
  const { colour } = where('colours', { link: route })[0];
  const [emergence] = where('emergence', { level, id });
  return { level, id, route, states, first, last, colour, emergence, label: last.label, size: last.size, at: (year) => states.find((state) => state.snapshot === year) };
}

const LANES = {
  theme: groups('themes', 'theme').map((states) => toLane('theme', states[0].theme, states)).sort(descending('size')),
  area: groups('areas', 'area').map((states) => toLane('area', states[0].area, states)).sort(descending('size')),
};
const BY_ROUTE = new Map([...LANES.theme, ...LANES.area].map((found) => [found.route, found]));

/** The themes or the areas, largest first. @param {Level} level @returns {readonly Lane[]} */
export const lanes = (level) => LANES[level];
/** A theme or an area, if the page holds it. @param {string} level @param {unknown} id */
export const lane = (level, id) => BY_ROUTE.get(`${level}/${id}`);

/** Whether the last snapshot has it. @param {Lane} found */
export const isCurrent = (found) => found.last.snapshot === lastYear;
/** The themes or the areas of the last snapshot, largest first. @param {Level} level */
export const current = (level) => lanes(level).filter(isCurrent);

/** Its share in every year from the first that has one to the last. A year with few or no papers has none. @param {{ level: Level, id: number }} found */
export function yearlyShares({ level, id }) {
  const told = new Map(where('shares', { level, id }).filter((row) => row.share != null).map((row) => [row.year, row]));
  const [first, last] = [Math.min(...told.keys()), Math.max(...told.keys())];
  return Array.from({ length: last - first + 1 }, (_, i) => ({ year: first + i, papers: 0, share: null, ...told.get(first + i) }));
}

/** @param {number | string} id */
export const concept = (id) => where('concepts', { concept: id })[0];
/** @param {number} id */
export const parentsOf = (id) => where('concept_links', { child: id }).map((row) => row.parent);
/** @param {number} id */
export const childrenOf = (id) => where('concept_links', { parent: id }).map((row) => row.child);
/** @param {number} a @param {number} b */
export const byMentions = (a, b) => descending('papers')(concept(a), concept(b)) || childrenOf(b).length - childrenOf(a).length;

/** All that can be reached from a concept by `step`, itself aside. @param {number} id @param {(id: number) => number[]} step */
export function reach(id, step) {
  const found = new Set(step(id));
  for (const member of found) step(member).forEach((next) => found.add(next));
  return found;
}

/** The names of the figures of one part of the page. @param {string} part */
export const figuresOf = (part) => Object.keys(report.figures).filter((name) => report.figures[name].section === part);
