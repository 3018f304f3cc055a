// All that the page knows of a study. The rest of the page reads it through this module alone.

/**
 * One row of each table, as far as the page reads it. Python's `content.py` makes the tables, and
 * docs/reference/tables.md gives the columns' meanings. A `paper` is the `number` of a row of `papers`.
 * @typedef {{
 *   notes: { section: string, text: string },
 *   findings: { rank: number, kind: string, text: string, level: string | null, id: number | null, year: number | null, tells: boolean },
 *   finding_counts: { rank: number, start: number, stop: number, level: string, id: number, first_year: number | null, last_year: number | null, papers: number },
 *   papers: { id: string, year: number | null, cited: number, times_cited?: number | null, title: string | null, author: string | null, doi: string | null, excluded: string | null, screened_by: string | null, support: number | null, evidence: string | null },
 *   prisma: { box: string, step: string | null, reason: string | null, records: number, step_name: string | null, name: string | null },
 *   paper_sets: { set: string, papers: number, steps: number[] },
 *   totals: { name: string, held: number, total: number },
 *   duplicated: { paper: number | null, copies: number },
 *   bylines: { authors: number[] | null, venue: string | null, volume: string | null, issue: string | null, pages: string | null, types: string | null },
 *   names: { name: string | null, person: number | null },
 *   people: { author: number, name: string, papers: number },
 *   records: { paper: number, institutions: string | null, countries: string | null, language: string | null, keywords: string | null, index_terms: string | null },
 *   works: { id: string, label: string | null, doi: string | null },
 *   snapshots: { snapshot: number, since: number, papers: number, new_papers: number, placed: number, themes: number, modularity: number | null },
 *   themes: { theme: number, area: number | null, birth_support: number | null, absorption_support: number | null } & Group,
 *   areas: { area: number, off_topic: boolean | null } & Group,
 *   colours: { link: string, colour: string },
 *   flows: { level: Level, snapshot: number, source: number, target: number, papers: number },
 *   theme_links: { level: Level, source: number, target: number, citations: number, similarity: number },
 *   dots: { x: number | null, y: number | null },
 *   dot_names: { level: Level, id: number, label: string, x: number, y: number, font: number, text: string[], reach: number, shown: number[], name: number[], numeral: number[] },
 *   dot_keys: { by: string, id: number, label: string, colour: string },
 *   dot_summary: { dots: number, grid: number, level: Level, caption: string },
 *   key_papers: { theme: number, kind: string, paper: number },
 *   foundations: { theme: number, rank: number, work: string, label: string | null, doi: string | null, papers: number },
 *   shares: { level: Level, id: number, year: number, papers: number, share: number | null },
 *   emergence: { level: Level, id: number, trend: string, earlier_from: number | null, earlier_to: number | null, recent_from: number | null, recent_to: number | null, papers_before: number, papers: number, share_before: number, share: number, ratio: number, low: number, high: number, firmness: number | null, caveat: string | null, took_off: number | null, took_off_low: number | null, took_off_high: number | null, take_off_firmness: number | null, take_off_caveat: string | null, peak: number | null },
 *   origins: { theme: number, origin: number, share: number, evidence: string, papers: number, early_papers: number },
 *   founding_works: { theme: number, kind: string, rank: number, work: string, label: string | null, papers: number | null },
 *   changes: { kind: string, theme: number | null, earlier_label: string | null, papers: number | null, year: number | null, before: string | null, after: string | null, paper: number | null },
 *   added_papers: { paper: number },
 *   early_warning: { year: number, emerging: number, kept_growing: number, others: number, others_grew: number },
 *   stability: { snapshot: number, next_snapshot: number, growth: number, csc1: number, csc2: number, tmc: number | null },
 *   concepts: { concept: number, name: string, first_year: number, papers: number | null, paper: number | null, already_there: boolean | null, sources: string[] | null, variants: string[] | null, short_forms: string[] | null, first_mention: number | null, introduced_by: string | null, introduced_label: string | null, introduced_share: number | null, quote: string | null, indent: number, more_names: boolean | null, themes: number, children: number, extensions: number },
 *   concept_links: { child: number, parent: number, relation: string | null, evidence: string | null, support: number | null, work: string | null, quote: string | null },
 *   trees: { root: number, title: string, size: number, order: number[], shown: number[] },
 *   mentions: { concept: number, steps: number[] },
 *   concept_mentions: { concept: number, year: number, papers: number },
 *   concept_themes: { concept: number, theme: number, first_year: number, papers: number, born_here: boolean },
 *   theme_concepts: { theme: number, concept: number, papers: number, is_new: boolean },
 *   theme_births: { theme: number, concepts: number },
 *   bridges: { concept: number, parent: number, area: number | null, theme: number },
 *   concept_trends: { concept: number, trend: string, earlier: number, recent: number, earlier_from: number | null, earlier_to: number | null, recent_from: number | null, recent_to: number | null },
 *   concept_forecast: { concept: number, probability: number, reasons: string | null, young: boolean | null },
 *   bursts: { concept: number, start: number, end: number },
 *   cited_works: { work: string, name: string, label: string, year: number | null, doi: string | null, inside: boolean, papers: number },
 *   citers: { work: string, steps: number[] },
 *   citation_bursts: { work: string, start: number, end: number, strength: number, papers: number, share: number, share_otherwise: number },
 *   reference_years: { year: number, references: number, deviation: number },
 *   peak_works: { year: number, work: string, share: number },
 *   cocitation_themes: { cluster: number, theme: number, share: number },
 *   main_path: { theme: number | null, citing: number, cited: number, main: boolean, weight: number },
 *   main_path_papers: { theme: number | null, paper: number | null, name: string, year: number, step: number, lane: number, cited: number, drawn: boolean, skipped: number | null },
 *   main_path_counts: { theme: number | null, citations: number, to_later: number, to_same_year: number },
 *   foundation_totals: { made: boolean, works: number, bursts: number, until: number | null },
 *   group_summary: { by: string, groups: number, papers: number, grouped: number, in_several: number },
 *   groups: { group: number, name: string, papers: number, placed: number, first_year: number, last_year: number },
 *   group_papers: { group: number, numbers: number[] },
 *   group_strengths: { level: Level, id: number, group: number, papers: number, labs: number, expected: number, ratio: number | null, low: number | null, high: number | null, verdict: string | null },
 *   group_arrivals: { level: Level, id: number, group: number, until: number, opening: number, expected_opening: number, later: number, expected_later: number, ratio: number, low: number, high: number, verdict: string | null },
 *   concept_years: { year: number },
 *   hierarchy_summary: { concepts: number, links: number, hierarchies: number, largest: number, largest_roots: number, several_parents: number },
 *   exponents: { name: string, meaning: string, exponent: number | null, cutoff: number | null, sample: number | null },
 *   model_scores: { model: string, name: string, meaning: string, value: number | null },
 *   model_parameters: { model: string, name: string, meaning: string, value: number | null, error: number | null },
 *   main_figures: { papers: number, first_year: number | null, last_year: number | null, mean_year: number | null, growth_until: number | null, annual_growth: number | null, fitted_growth: number | null, authors: number, institutions: number, countries: number, venues: number, keywords: number, index_terms: number, references: number, cited_works: number, authorships: number, authors_per_paper: number | null, single_authored: number, sole_authors: number, large_teams: number, international: number, citations: number | null, mean_citations: number | null, median_citations: number | null, h_index: number | null, local_citations: number, with_year: number, with_times_cited: number, with_author: number, with_institution: number, with_country: number, with_venue: number, with_corresponding_author: number, with_corresponding_institution: number, with_corresponding_country: number },
 *   bradford_zones: { zone: number, venues: number, papers: number, multiplier: number | null },
 *   productivity: { kind: Kind, papers: number, observed: number, fitted: number | null, classic: number },
 *   paper_types: { type: string, papers: number },
 *   yearly_output: { year: number, papers: number, citations: number | null, mean_citations: number | null, local_citations: number, with_country: number, international: number },
 *   most_cited_papers: { paper: number, venue: string | null, times_cited: number | null, normalised_citations: number | null },
 *   actors: { kind: Kind, actor: string, name: string | null, papers: number, fractional: number | null, corresponding: number | null, single_country: number | null, multi_country: number | null, international: number | null, zone: number | null, citations: number | null, normalised_citations: number | null, h_index: number | null, g_index: number | null, local_citations: number, first_year: number | null, last_year: number | null, institution: string | null, country: string | null, ids: string[] | null, spellings: string[] | null, more_spellings: boolean | null, steps: number[] | null, marked: number[] | null },
 *   theme_leaders: { theme: number, role: string, kind: Kind, actor: string, first_year: number | null, last_year: number | null, papers: number, out_of: number },
 *   arrivals: { theme: number, kind: Kind, actor: string, arrival: string | null, p: number, until: number, opening: number, expected_opening: number, later: number, expected_later: number },
 *   arrival_tests: { theme: number, tests: number },
 * }} Tables
 * @typedef {{ snapshot: number, label: string, phrases: string[] | null, size: number, new_papers: number, status: string, parent: number | null, born: number, born_after: number, absorbed_by: number | null, support: number | null, automatic_label: string, coverage: number | null }} Group
 * @typedef {'theme' | 'area'} Level
 * @typedef {'author' | 'institution' | 'country' | 'venue'} Kind
 */

/**
 * @template {keyof Tables} Name
 * @typedef {Tables[Name] & { number: number }} Row
 */

/**
 * What is not a table. `account` is null for a study of a concept hierarchy alone.
 * @typedef {{
 *   title: string, subtitle: string, version: string, method: string, synthetic: string | null, rerun: string | null, themesEnd: string | null, remarks: string[], screening: string[], changes: string[], leftOut: string[],
 *   account: Account | null, methods: { text: string[], references: string[] },
 *   checks: { topic: string, question: string, answer: string }[],
 *   lineageLinks: number, mostActors: Record<Kind, number>, weakSupport: number, forecastYears: number, confidence: number, directions: Record<string, string[]>,
 *   printing: { columns: Record<string, number>, narrowest: number, widest: number, tallest: number, dotsAnInch: number, pixelsAMillimetre: number, compactBelow: number },
 *   style: { font: string }, specs: Spec[], templates: { share: Spec, mentions: Spec, output: Spec, tree: Spec, treeCaption: string, paperMap: Spec, path: Spec, pathCaption: string, pathShortened: string },
 *   figures: Record<string, { section: string, title: string, caption: string, hint: string, greyCaption: string | null, spec: number, tables: Shapes }>,
 * }} Report
 * @typedef {{
 *   papers: number, analysed: number, duplicates: number, with_year: number, with_abstract: number, with_references: number,
 *   references: number, references_matched: number, citations: number,
 *   files: FileRead[], fileCount: number, skipped: { file: string, reason: string }[], skippedCount: number, routine?: string[],
 * }} Account
 * @typedef {{ file: string, format: string, records: number, duplicates: number, completions?: number, stray_completions?: number, edges: number, notes: string[], refused: { line: number | null, reason: string }[], refused_count: number }} FileRead
 * @typedef {Record<string, any>} Spec A Vega or Vega-Lite definition.
 * @typedef {Record<string, readonly Record<string, any>[]>} Shapes The rows that a definition draws, by their names in it.
 */

/** @type {{ report: Report, tables: Record<string, string> }} */
const content = JSON.parse(document.getElementById('content')?.textContent ?? '');

export const { report } = content;

// The shapes of two figures are held once.
for (const figure of Object.values(report.figures)) if (typeof figure.tables === 'string') figure.tables = report.figures[figure.tables].tables;

/** Undoes Python's `packing.py`. With no Blob or Response, it never waits for another process. @param {string} packed */
async function inflated(packed) {
  const [binary, pieces, { readable, writable }] = [atob(packed), /** @type {string[]} */ ([]), new DecompressionStream('deflate')];
  const [bytes, decoder, writer, reader] = [new Uint8Array(binary.length), new TextDecoder(), writable.getWriter(), readable.getReader()];
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  writer.write(bytes);
  writer.close();
  // oxlint-disable-next-line no-await-in-loop
  for (let piece; !(piece = await reader.read()).done;) pieces.push(decoder.decode(piece.value, { stream: true }));
  return pieces;
}

// Inflating cannot be done on demand, as it is asynchronous. Parsing can, and takes longer.
const unparsed = new Map(await Promise.all(Object.entries(content.tables).map(async ([name, packed]) => /** @type {const} */ ([name, await inflated(packed)]))));
content.tables = {};

/**
 * `make`, called only once for the same arguments.
 * @template {unknown[]} Keys, Value
 * @param {(...keys: Keys) => Value} make
 * @returns {(...keys: Keys) => Value}
 */
export function remembered(make) {
  const known = new Map();
  return (...keys) => {
    const key = keys.join();
    if (!known.has(key)) known.set(key, make(...keys));
    return known.get(key);
  };
}

const parsed = remembered((/** @type {string} */ name) => {
  const pieces = unparsed.get(name);
  if (!pieces) throw new Error(`The page has no table "${name}".`);
  unparsed.delete(name);
  return /** @type {Record<string, any[]>} */ (JSON.parse(pieces.join('')));
});

/** A table's columns, which must include the `needed` ones. @param {string} name @param {string[]} needed */
function columnsOf(name, needed = []) {
  const table = parsed(name);
  for (const column of needed) if (!(column in table)) throw new Error(`The table "${name}" has no column "${column}".`);
  return table;
}

/** @param {Record<string, any[]>} table @returns {any[]} */
function toRows(table) {
  // A paper's places are read by `placeOf`, and would double the size of its row.
  const names = Object.keys(table).filter((name) => Array.isArray(table[name]) && !/^(theme|area)\d+$/.test(name));
  const blank = Object.fromEntries(['number', ...names].map((name) => [name, /** @type {unknown} */ (null)]));
  return (table[names[0]] ?? []).map((_, number) => {
    const row = { ...blank };
    row.number = number;
    for (const name of names) row[name] = table[name][number];
    return row;
  });
}

/** A column, which for a long table is far quicker to have than its rows. @type {<Name extends keyof Tables, Column extends keyof Tables[Name] & string>(name: Name, column: Column) => readonly Tables[Name][Column][]} */
export const columnOf = (name, column) => columnsOf(name, [column])[column];

/** A table's rows. They are shared, so sort a copy. @type {<Name extends keyof Tables>(name: Name) => readonly Row<Name>[]} */
export const rows = remembered((name) => toRows(columnsOf(name)));

const indexed = remembered((/** @type {keyof Tables} */ name, /** @type {string[]} */ columns) => {
  const [table, found] = [columnsOf(name, columns), new Map()];
  for (const row of rows(name)) {
    const key = columns.length === 1 ? String(table[columns[0]][row.number] ?? '') : columns.map((column) => table[column][row.number]).join();
    if (!found.get(key)?.push(row)) found.set(key, [row]);
  }
  return found;
});

/**
 * The rows that have the given values, as in where('shares', { level, id }). A number may be given as text.
 * @type {<Name extends keyof Tables>(name: Name, values: { [Column in keyof Tables[Name]]?: unknown }) => readonly Row<Name>[]}
 */
export const where = (name, values) => indexed(name, Object.keys(values)).get(Object.values(values).join()) ?? [];

/** The rows for each value of a column. @type {<Name extends keyof Tables>(name: Name, column: keyof Tables[Name] & string) => Row<Name>[][]} */
export const groups = (name, column) => [...indexed(name, [column]).values()];

/** A concept's rows in a table that holds them as one row of lists. @type {<Name extends 'concept_mentions' | 'concept_themes'>(name: Name, concept: number) => Row<Name>[]} */
export const listedFor = (name, concept) => toRows(indexed(name, ['concept']).get(String(concept))?.[0] ?? {});

/** The papers that mention a concept, most cited first. @param {number | string} concept */
export function papersMentioning(concept) {
  let number = 0;
  return (where('mentions', { concept })[0]?.steps ?? []).map((step) => rows('papers')[number += step]);
}

/** The papers of a theme or an area in a snapshot, most cited first. @type {(level: Level, id: number, year: number) => readonly Row<'papers'>[]} */
export const papersIn = (level, id, year) => indexed('papers', [level + year]).get(String(id)) ?? [];

/** Each paper's theme or area in a snapshot, or 0. @type {(level: Level, year: number) => readonly number[]} */
export const placesIn = (level, year) => columnsOf('papers', [level + year])[level + year];

/** A paper's theme or area in a snapshot, or 0. @type {(paper: Row<'papers'>, level: Level, year: number) => number} */
export const placeOf = (paper, level, year) => placesIn(level, year)[paper.number];
