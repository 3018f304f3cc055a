// The concept trees, and the page of one concept.

import { groups, listedFor, report, rows, where } from 'page/data.js';
import { Drawing, framed } from 'page/drawing.js';
import { columns, el, facts, heading, joined, link, muted, section, why } from 'page/elements.js';
import { chips, list, paperList, table } from 'page/lists.js';
import { byMentions, childrenOf, concept, descending, lanes, parentsOf, reach, sorted } from 'page/study.js';
import { lineageFigure, treeFigure } from 'page/tree.js';
import { conceptChip, conceptEntry, conceptLink, count, laneLink, notes, paperEntry, percent, reasons, span, trendBadge, whole } from 'page/words.js';
import { MapStage } from 'page/zoom.js';
import { findConcepts } from 'page/views/search.js';
/** @import { Row } from 'page/data.js' */

export function hierarchyFacts() {
  const [summary] = rows('hierarchy_summary');
  return summary?.concepts > 0 && facts(
    [whole(summary.concepts), 'concepts'],
    [whole(summary.links), 'links'],
    summary.links > 0 && [whole(summary.hierarchies), 'hierarchies'],
    summary.links > 0 && [whole(summary.largest), `in the largest, from ${count(summary.largest_roots, 'root')}`],
    summary.links > 0 && [whole(summary.several_parents), 'with several parents'],
  );
}


/** @param {number} chosen */
function treeIndex(chosen) {
  const results = el('div.index');
  /** @param {Row<'trees'>} tree */
  const tree = ({ root, size }) => link(`concepts/${root}`, { 'aria-current': root === chosen && 'true', 'data-keep': `tree ${root}` }, concept(root).name, muted(whole(size)));
  /** @param {string} text */
  function fill(text) {
    const found = text.trim() ? list(findConcepts(text), conceptEntry, 30) : list(rows('trees'), tree, Math.max(40, where('trees', { root: chosen })[0].number + 1), 'trees');
    results.replaceChildren(el('div', found ?? why('No concept has these words.')));
  }
  fill('');
  return el('aside', el('input', { type: 'search', placeholder: 'Find a concept', 'aria-label': 'Find a concept', input: ({ target }) => fill(/** @type {HTMLInputElement} */ (target).value) }), results);
}

function bridgeTable() {
  const bridges = groups('bridges', 'concept').sort((a, b) => byMentions(a[0].concept, b[0].concept));
  return table(bridges, {
    Concept: ([row]) => el('strong', conceptLink(row.concept)),
    'Born#': ([row]) => String(concept(row.concept).first_year),
    'Parents, and where they live': (parents) => parents.map((row) => el('div', conceptLink(row.parent), muted(' in '), row.area == null ? laneLink('theme', row.theme) : laneLink('area', row.area))),
  }, 8);
}

function largestHierarchy() {
  const stage = new MapStage();
  return report.figures['largest-hierarchy'] && [el('div.controls', stage.buttons, muted('Zoom in for more names.')), stage.show('largest-hierarchy')];
}

/** @param {string[]} parts */
export function conceptsView([root]) {
  if (!rows('concepts').length) return [heading(null, 'Concepts'), reasons('concepts', 'No concepts were found: the papers have too little text.')];
  const [tree] = root ? where('trees', { root }) : rows('trees');
  if (root && !tree) return null;
  return [
    heading(null, 'Concepts', 'A concept extends another when its name contains the other’s. Each tree holds all that descends from one root.'),
    hierarchyFacts(),
    tree
      ? el('div.beside', treeIndex(tree.root), treeFigure(tree.title, tree.order, tree.shown))
      : why('No concept’s name contains another’s, so there is no hierarchy to draw.'),
    section('How trees join', largestHierarchy()),
    section(`Bridges between ${lanes('area').length ? 'areas' : 'themes'}`, bridgeTable()),
    section('Most mentioned', rows('concepts')[0].papers != null && chips(sorted(rows('concepts'), descending('papers')), conceptChip, 40)),
    notes('concepts'),
  ];
}

/** @param {string} quote @param {string[]} variants */
function quotation(quote, variants) {
  const lower = quote.toLowerCase();
  const phrase = sorted(variants, (a, b) => b.length - a.length).find((variant) => lower.includes(variant.toLowerCase()));
  if (!phrase) return el('blockquote', quote);
  const at = lower.indexOf(phrase.toLowerCase());
  return el('blockquote', quote.slice(0, at), el('mark', quote.slice(at, at + phrase.length)), quote.slice(at + phrase.length));
}

/** A row for every year in which any concept was born or this one mentioned. @param {number} id */
export function yearlyMentions(id) {
  const papers = new Map(rows('concept_years').map((row) => [row.year, 0]));
  for (const row of listedFor('concept_mentions', id)) papers.set(row.year, row.papers);
  return sorted(papers, (a, b) => a[0] - b[0]).map(([year, number]) => ({ year, papers: number }));
}

/** @param {number} id */
function mentionsFigure(id) {
  const mentions = yearlyMentions(id);
  if (mentions.length < 2 || !mentions.some((row) => row.papers)) return null;
  const bursts = where('bursts', { concept: id }).map((burst) => span(burst.start, burst.end));
  const caption = ['Papers that mention it, by year.', bursts.length > 0 && [' It was in a burst in ', joined(bursts), '.']];
  return framed(`mentions-of-${id}`, 'Mentions over time', caption, new Drawing(report.templates.mentions, { rows: mentions }));
}

/** @param {string[]} parts */
export function conceptView([number]) {
  const found = concept(number);
  if (!found) return null;
  const id = found.concept;
  const [[trend], [forecast], [mentions]] = [where('concept_trends', { concept: id }), where('concept_forecast', { concept: id }), where('mentions', { concept: id })];
  const first = found.paper != null && rows('papers')[found.paper];
  const others = [...(found.short_forms ?? []), ...(found.variants ?? [])].filter((name) => name !== found.name);
  const [ancestors, descendants] = [parentsOf, childrenOf].map((step) => chips(sorted(reach(id, step), byMentions).map(concept), conceptChip));
  return [
    heading([link('concepts', 'Concept'), found.sources && [' found as ', joined(found.sources)]], found.name, others.length > 0 && `Also written ${others.join(', ')}`),
    facts(
      [String(found.first_year), found.already_there ? 'already there by then' : 'first mentioned'],
      found.papers != null && [whole(found.papers), 'papers'],
      [whole(childrenOf(id).length), childrenOf(id).length === 1 ? 'child' : 'children'],
      trend && [trendBadge(trend.trend), 'trend'],
      forecast && [percent(forecast.probability), `chance of a new child in ${count(report.forecastYears, 'year')}`],
    ),
    forecast?.reasons && el('p.muted', `Behind that forecast: ${forecast.reasons}`),
    columns(
      section('First mention', found.quote && quotation(found.quote, found.variants ?? []), first && el('p.entry', paperEntry(first)),
        found.already_there && why('This falls where the collection, or its abstracts, begin. The concept is probably older.')),
      mentionsFigure(id),
    ),
    lineageFigure(id) ?? why('It extends no other concept, and none extends it.'),
    columns(
      section('Ancestors', ancestors),
      section('Descendants', descendants),
    ),
    columns(
      section('Themes', table(listedFor('concept_themes', id).sort(descending('papers')), {
        Theme: (row) => [laneLink('theme', row.theme), row.born_here && el('span.trend.emerging', ' born here')],
        'Since#': (row) => String(row.first_year),
        'Papers#': (row) => whole(row.papers),
      })),
      section('Papers that mention it', mentions && [
        found.papers != null && mentions.papers.length < found.papers && why(`These are the most cited ${whole(mentions.papers.length)} of ${whole(found.papers)} that this page holds.`),
        paperList(mentions.papers.map((paper) => rows('papers')[paper]), 6),
      ]),
    ),
  ];
}
