// One search for themes, concepts and papers. A hit has every word, in any order, accents and case aside.

import { nameOf } from 'page/actors.js';
import { remembered, rows } from 'page/data.js';
import { columns, el, heading, isEmpty, muted, section, why } from 'page/elements.js';
import { list } from 'page/lists.js';
import { current, descending, sorted } from 'page/study.js';
import { conceptEntry, count, laneLink, omissions, paperEntry, whole } from 'page/words.js';
import { actorEntry } from 'page/views/actor.js';
/** @import { Part } from 'page/elements.js' */
/** @import { Lane } from 'page/study.js' */

/** @param {string} text */
const folded = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ').trim();

/**
 * `fields` gives an item's name and then its other text. Whole names come first, then hits within the name.
 * @template Item
 * @param {() => readonly Item[]} items @param {(item: Item) => [string, ...unknown[]]} fields
 * @returns {(text: string) => Item[]}
 */
function searcher(items, fields) {
  const index = remembered(() => items().map((item) => {
    const [name, ...rest] = fields(item);
    return { item, name: ` ${folded(name)} `, all: ` ${folded([name, ...rest].flat().join(' '))} ` };
  }));
  return (text) => {
    const phrase = folded(text);
    const words = phrase.split(' ').map((word) => ` ${word}`);
    /** @param {{ name: string }} hit */
    const rank = ({ name }) => (name === ` ${phrase} ` ? 0 : name.includes(` ${phrase}`) ? 1 : 2);
    const hits = phrase ? index().filter(({ all }) => words.every((word) => all.includes(word))) : [];
    return hits.sort((a, b) => rank(a) - rank(b)).map(({ item }) => item);
  };
}

const findLanes = searcher(() => [...current('area'), ...current('theme')], (found) => [found.label, found.last.phrases]);
export const findConcepts = searcher(() => sorted(rows('concepts'), descending('papers')), (row) => [row.name, row.variants, row.short_forms]);
const findActors = searcher(() => sorted(rows('actors'), descending('papers')), (found) => [nameOf(found), found.spellings, found.ids]);
const findPapers = searcher(() => rows('papers'), (paper) => [paper.title ?? '', paper.author, paper.year, paper.id, paper.doi]);

/** @param {string[]} parts */
export function searchView([text = '']) {
  /** @type {<Item>(title: string, hits: Item[], make: (item: Item) => Part, first: number) => Part} */
  const part = (title, hits, make, first) => section([title, muted(` ${whole(hits.length)}`)], list(hits, make, first));
  /** @param {Lane} found */
  const laneEntry = (found) => [laneLink(found.level, found.id), el('span.details', `${found.level} · ${count(found.size, 'paper')}`, found.emergence?.took_off && ` · took off in ${found.emergence.took_off}`)];
  const parts = [part('Themes', findLanes(text), laneEntry, 6), part('Concepts', findConcepts(text), conceptEntry, 6), part('Who and where', findActors(text), actorEntry, 6), part('Papers', findPapers(text), paperEntry, 20)];
  return [
    heading('Search', `“${text}”`),
    isEmpty(parts) && why('No theme, concept, name or title has all these words.'),
    columns(parts.slice(0, 3)),
    parts[3],
    omissions(),
  ];
}
