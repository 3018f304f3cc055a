// The page of one theme or area.

import { report, where } from 'page/data.js';
import { Drawing, framed } from 'page/drawing.js';
import { columns, el, facts, heading, link, section, separated, why } from 'page/elements.js';
import { chips, list, paperList, table } from 'page/lists.js';
import { descending, isCurrent, lane, lastYear, years } from 'page/study.js';
import { capital, conceptChip, count, decimal, doiLink, isWeak, laneLink, otherPhrases, percent, periodOf, supportValue, trendBadge, whole } from 'page/words.js';
import { classificationView } from 'page/views/classification.js';
import { riverFigure, riverOf } from 'page/views/river.js';
import { keyPapers, themesOf, themeTable } from 'page/views/themes.js';
/** @import { Level, Row } from 'page/data.js' */
/** @import { Lane, State } from 'page/study.js' */

/** @param {Lane} lane */
function shareFigure({ level, id, label, emergence }) {
  const shares = where('shares', { level, id });
  if (shares.length < 2) return null;
  const change = emergence?.ratio != null && emergence.share_before != null
    && ` Its share went from ${percent(emergence.share_before)} to ${percent(emergence.share)} in the latest period: ${decimal(emergence.ratio)} times (${percent(report.confidence)} interval ${decimal(emergence.low)} to ${decimal(emergence.high)}).`;
  return framed(`share-${level}-${id}`, 'Share over time', [`The papers that are in “${label}” in ${lastYear}, by year, where a year has enough papers to tell.`, change],
    new Drawing(report.templates.share, { rows: shares }));
}

/** @param {Lane} lane */
function neighbours({ level, id }) {
  const links = [...where('theme_links', { level, source: id }), ...where('theme_links', { level, target: id })];
  const others = new Set(links.sort(descending('similarity')).map((row) => (row.source === id ? row.target : row.source)));
  /** @param {number} source @param {number} target */
  const citations = (source, target) => where('theme_links', { level, source, target })[0]?.citations?.toLocaleString('en') ?? '–';
  const cited = links.some((row) => row.citations > 0);
  return table([...others].slice(0, 6), {
    [capital(level)]: (other) => laneLink(level, other),
    'Cited from here#': cited && ((other) => citations(id, other)),
    'Citing here#': cited && ((other) => citations(other, id)),
  });
}

/** @param {Lane} lane */
function themeSources({ id }) {
  /** @param {Row<'foundations'>} work */
  const foundation = (work) => [work.label ?? work.doi ?? 'A work known by its id only', el('span.details', separated([`cited by ${count(work.papers, 'paper')} of the theme`, work.doi && doiLink(work.doi)]))];
  const [older, born] = [false, true].map((isNew) => chips(where('theme_concepts', { theme: id, is_new: isNew }), conceptChip));
  return [
    section('Most cited papers', paperList(keyPapers(id, 'cited'))),
    section('Most typical papers', paperList(keyPapers(id, 'typical'))),
    section('Foundations outside the collection', list(where('foundations', { theme: id }), foundation)),
    section('Concepts', older, born && [el('h3', 'Born in this theme'), born]),
  ];
}

/** @param {Level} level @param {string[]} parts */
export function laneView(level, [id]) {
  const found = lane(level, id);
  if (!found) return null;
  if (!isCurrent(found)) return classificationView([level, id]);
  const { last, emergence } = found;
  /** @param {State} state @param {string} text */
  const papers = (state, text, query = '') => link(`papers/${found.route}/${state.snapshot}${query}`, text);
  return [
    heading([capital(level), ` ${found.id}`, level === 'theme' && last.area != null && [' · in the area ', laneLink('area', last.area)], ' · ', link(riverOf(found.route), 'see it in the river')],
      found.label, otherPhrases(found).join(' · ')),
    facts(
      [papers(last, whole(last.size)), `papers by ${last.snapshot}`],
      [papers(last, whole(last.new_papers), '?new'), `of them of ${periodOf(last.snapshot)}`],
      emergence && [trendBadge(emergence.trend), 'trend'],
      last.support != null && [el(isWeak(last.support) ? 'span.weak' : 'span', supportValue(last.support)), isWeak(last.support) ? 'support: weak' : 'support'],
    ),
    isWeak(last.support) && why(`This ${level} often splits or merges when the clustering is repeated with some links left out. Do not rest a claim on it alone.`),
    columns(shareFigure(found)),
    level === 'area' && el('section', riverFigure(`area-${found.id}`), themeTable(themesOf(found), 10)),
    columns(
      level === 'theme' && themeSources(found),
      section(`Closest ${level}s`, neighbours(found)),
    ),
    years.length > 1 && el('p.details', link(`classification/${found.route}`, 'How earlier snapshots classified its papers')),
  ];
}
