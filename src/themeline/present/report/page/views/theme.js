// The page of one theme or area.

import { report, where } from 'page/data.js';
import { Drawing, framed } from 'page/drawing.js';
import { columns, el, facts, heading, link, muted, section, separated, why } from 'page/elements.js';
import { chips, list, paperList, table } from 'page/lists.js';
import { descending, lane, lanes, lastYear, yearAfter } from 'page/study.js';
import { birthOf, capital, conceptChip, count, decimal, doiLink, flowKind, isWeak, laneLink, otherPhrases, percent, periodOf, span, supportNote, supportValue, trendBadge, whole } from 'page/words.js';
import { riverFigure, riverOf } from 'page/views/river.js';
import { keyPapers, themesOf, themeTable } from 'page/views/themes.js';
/** @import { Level, Row } from 'page/data.js' */
/** @import { Part } from 'page/elements.js' */
/** @import { Lane, State } from 'page/study.js' */

/** @param {Level} level @param {number} year @param {number} source @param {number} target */
function flowLink(level, year, source, target) {
  const papers = where('flows', { level, snapshot: year, source, target })[0]?.papers;
  return papers && link(`flow/${level}/${year}/${source}/${target}`, count(papers, 'paper'));
}

/** @param {Part} flow */
const taking = (flow) => flow && [', with ', flow];
/** @param {State} born @returns {[number, string]} */
const birth = (born) => [born.snapshot, span(born.born_after, born.snapshot)];
/** @param {State} ended @returns {[number, string]} */
const end = (ended) => [yearAfter(ended.snapshot), span(ended.snapshot, yearAfter(ended.snapshot))];

/** What happened to it, in order, each event as [year, when, what]. @param {Lane} lane */
function story({ level, id, first, last }) {
  const own = link(`papers/${level}/${id}/${first.snapshot}`, count(first.size, 'paper'));
  /** @type {[number, string, Part][]} */
  const events = [];
  if (first.status === 'first') events.push([0, `by ${first.snapshot}`, ['Already there in the first snapshot, with ', own, '.']]);
  else if (first.parent == null) events.push([...birth(first), ['Born of new papers alone: ', own, supportNote(first.birth_support), '.']]);
  else {
    const flow = flowLink(level, first.born_after, first.parent, id);
    events.push([...birth(first), ['Broke away from ', laneLink(level, first.parent), taking(flow), supportNote(first.birth_support), `. By ${first.snapshot} it had `, own, '.']]);
  }
  for (const other of lanes(level)) {
    if (other.first.parent === id) {
      const flow = flowLink(level, other.first.born_after, id, other.id);
      events.push([...birth(other.first), [laneLink(level, other.id), ' broke away from it', taking(flow), supportNote(other.first.birth_support), '.']]);
    }
    if (other.last.absorbed_by === id) {
      const flow = flowLink(level, other.last.snapshot, other.id, id);
      events.push([...end(other.last), ['Absorbed ', laneLink(level, other.id), taking(flow), supportNote(other.last.absorption_support), '.']]);
    }
  }
  events.sort((a, b) => a[0] - b[0]);
  if (last.absorbed_by != null) {
    const flow = flowLink(level, last.snapshot, id, last.absorbed_by);
    events.push([...end(last), ['Was absorbed by ', laneLink(level, last.absorbed_by), taking(flow), supportNote(last.absorption_support), '.']]);
  } else if (last.snapshot < lastYear) events.push([...end(last), 'Dissolved.']);
  return list(events, ([, when, what]) => [el('span.when', when), el('span', what)], 8, 'story');
}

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
function exchanges({ level, id }) {
  const flows = [...where('flows', { level, source: id }), ...where('flows', { level, target: id })]
    .filter((flow) => flow.source !== flow.target).sort(descending('papers'));
  return table(flows, {
    Between: (flow) => el('span.unbroken', span(flow.snapshot, yearAfter(flow.snapshot))),
    With: (flow) => (flow.source === id ? [muted('to '), laneLink(level, flow.target)] : [muted('from '), laneLink(level, flow.source)]),
    How: (flow) => el('span.unbroken', flowKind(level, flow.snapshot, flow.source, flow.target)),
    'Papers#': (flow) => flowLink(level, flow.snapshot, flow.source, flow.target),
  }, 6);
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
  const { last, states, emergence } = found;
  /** @param {State} state @param {string} text */
  const papers = (state, text, query = '') => link(`papers/${found.route}/${state.snapshot}${query}`, text);
  /** @param {keyof State} column */
  const varies = (column) => states.some((state) => state[column] !== last[column]);
  return [
    heading([capital(level), ` ${found.id}`, level === 'theme' && last.area != null && [' · in the area ', laneLink('area', last.area)], ' · ', link(riverOf(found.route), 'see it in the river')],
      found.label, otherPhrases(found).join(' · ')),
    facts(
      [papers(last, whole(last.size)), `papers by ${last.snapshot}`],
      [papers(last, whole(last.new_papers), '?new'), `of them of ${periodOf(last.snapshot)}`],
      [birthOf(found), 'born'],
      emergence && [trendBadge(emergence.trend), 'trend'],
      last.support != null && [el(isWeak(last.support) ? 'span.weak' : 'span', supportValue(last.support)), isWeak(last.support) ? 'support: weak' : 'support'],
    ),
    isWeak(last.support) && why(`This ${level} often splits or merges when the clustering is repeated with some links left out. Do not rest a claim on it alone.`),
    columns(section('Story', story(found)), shareFigure(found)),
    level === 'area' && el('section', riverFigure(`river-area-${found.id}`), themeTable(themesOf(found), 10)),
    columns(
      level === 'theme' && themeSources(found),
      section('Snapshot by snapshot', table(states, {
        Snapshot: (state) => String(state.snapshot),
        'Named then': varies('label') && ((state) => state.label),
        Area: level === 'theme' && varies('area') && ((state) => laneLink('area', state.area)),
        'Papers#': (state) => papers(state, whole(state.size)),
        'New#': (state) => papers(state, whole(state.new_papers), '?new'),
        'Support#': last.support != null && ((state) => el(isWeak(state.support) ? 'span.weak' : 'span', supportValue(state.support))),
      })),
      section('Papers that came and went', exchanges(found)),
      section(`Closest ${level}s`, neighbours(found)),
    ),
  ];
}
