// Authors, institutions, countries and venues: their rows, their papers, and links to both.

import { placeOf, remembered, report, rows, where } from 'page/data.js';
import { link, muted, why } from 'page/elements.js';
import { lastYear } from 'page/study.js';
import { count, decimal, whole } from 'page/words.js';
/** @import { Kind, Row } from 'page/data.js' */

/**
 * @typedef {Row<'actors'>} Actor
 * @typedef {{ theme?: number, from?: number | null, to?: number | null, with?: string, only?: string }} Choice Some of an actor's papers. `with` is another actor, as kind/actor.
 */

/** @type {Record<Kind, string>} */
export const PLURALS = { author: 'authors', institution: 'institutions', country: 'countries', venue: 'venues' };
export const KINDS = /** @type {Kind[]} */ (Object.keys(PLURALS));

/** An actor, if the page holds it. @param {string} kind @param {unknown} key @returns {Actor | undefined} */
export const actor = (kind, key) => where('actors', { kind, actor: key })[0];
/** @param {Actor} found */
export const nameOf = (found) => found.name ?? found.actor;
/** @param {{ kind: string, actor: string }} found */
export const routeOf = (found) => `${found.kind}/${encodeURIComponent(found.actor)}`;

/** @param {string} kind @param {string | null} key */
export function actorLink(kind, key) {
  const found = actor(kind, key);
  return found ? link(routeOf(found), nameOf(found)) : key;
}

/** Its papers that the page holds, in the page's order. @param {Actor} found */
export function papersBy({ steps }) {
  let number = 0;
  return (steps ?? []).map((step) => rows('papers')[number += step]);
}

const byPaper = remembered(() => {
  const found = rows('papers').map(() => /** @type {Actor[]} */ ([]));
  for (const one of rows('actors')) for (const paper of papersBy(one)) found[paper.number].push(one);
  return found;
});

/** A paper's actors of a kind that the page holds. @param {Row<'papers'>} paper @param {string} kind */
export const actorsOf = (paper, kind) => byPaper()[paper.number].filter((one) => one.kind === kind);

/** @type {Record<string, { words: string, test: (marked: boolean, countries: number) => boolean }>} */
export const SUBSETS = {
  corresponding: { words: 'with it for correspondence', test: (marked) => marked },
  single_country: { words: 'with it for correspondence, and no other country', test: (marked, countries) => marked && countries === 1 },
  multi_country: { words: 'with it for correspondence, and another country', test: (marked, countries) => marked && countries > 1 },
  international: { words: 'with another country', test: (_, countries) => countries > 1 },
};

/** The other actor of a choice. @param {Choice} choice */
export const partnerOf = ({ with: key = '' }) => actor(key.split('/')[0], key.slice(key.indexOf('/') + 1));

/** @param {Actor} found @param {Choice} choice */
export function chosenPapers(found, choice) {
  const [{ theme, from, to, only }, partner] = [choice, partnerOf(choice)];
  return papersBy(found).filter((paper, i) => (!theme || placeOf(paper, 'theme', lastYear) === theme)
    && (!from || Number(paper.year) >= from) && (!to || (paper.year != null && paper.year <= to))
    && (!partner || actorsOf(paper, partner.kind).includes(partner))
    && (!only || SUBSETS[only].test(Boolean(found.marked?.[i]), actorsOf(paper, 'country').length)));
}

/** @param {{ kind: string, actor: string }} found @param {Choice} choice */
export function papersRoute(found, choice = {}) {
  const query = new URLSearchParams(Object.entries(choice).filter(([, value]) => value).map(([name, value]) => [name, String(value)]));
  return `credited/${routeOf(found)}?${query}`;
}

/** A count, as a link to those of an actor's papers. @param {number | null} papers @param {{ kind: string, actor: string }} found @param {Choice} [choice] */
export const countLink = (papers, found, choice, text = whole(papers ?? 0)) => (papers ? link(papersRoute(found, choice), text) : muted(text));

/** A fractional count, with its thousands marked like those of a whole one. @param {number | null} value */
export const fractional = (value) => decimal(value).replace(/\B(?=(\d{3})+\.)/g, ',');

/** A number that a model gives, where a count is observed. @param {number} value */
export const expected = (value) => (value < 0.05 ? 'under 0.1' : value < 10 ? decimal(value, 1) : whole(Math.round(value)));

/** How to get whole records, by how a format's name starts. */
const EXPORTS = {
  'Web of Science': 'In Web of Science, export a “Plain text file” with the record content “Full Record and Cited References”.',
  Scopus: 'In Scopus, export as CSV with all of “Citation information”, and under “Bibliographical information” tick “Affiliations” and “Correspondence address”.',
  OpenAlex: 'For OpenAlex, “themeline fetch openalex” downloads whole records.',
};

/** Says that no record has a field, and how to get it. @param {string} field */
export function exportAdvice(field) {
  const known = Object.entries(EXPORTS).filter(([name]) => report.account?.files.some(({ format, records }) => records > 0 && format.startsWith(name)));
  const advice = known.map(([, how]) => how).join(' ');
  return why(`The records have no ${field}. `, advice || 'Add an export of the same papers from Web of Science (“Full Record”), Scopus (with “Bibliographical information”) or OpenAlex: the records are merged.');
}

/** How many papers lack a field, as a sentence. @param {number} having @param {string} field */
export function lacking(having, field) {
  const { papers } = rows('main_figures')[0];
  return having < papers ? ` ${whole(papers - having)} of the ${count(papers, 'paper')} ${papers - having === 1 ? 'has' : 'have'} no ${field}.` : '';
}
