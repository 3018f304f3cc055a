// The river, in which an area opens into its themes.

import { report } from 'page/data.js';
import { figure } from 'page/drawing.js';
import { choices, el, heading, link, section, why } from 'page/elements.js';
import { chips } from 'page/lists.js';
import { figuresOf, lane, lanes, years } from 'page/study.js';
import { capital, reasons, swatch } from 'page/words.js';

/** The ids of the lanes that a mark belongs to. @returns {string[]} */
const lanesIn = (route = '') => (route.startsWith('flow/') ? route.split('/').slice(3) : route.match(/\d+/) ?? []);

/** @param {string} name */
export function riverFigure(name) {
  const measure = name.endsWith('-new') ? '?new' : '';
  /** @param {string} [route] */
  const opened = (route) => route?.startsWith('area/') && report.figures[`river-${route.replace('/', '-')}`] && route.replace('/', '-');
  return figure(name, {
    follow(_, route) {
      if (opened(route)) location.hash = `#/river/${opened(route)}${measure}`;
      return opened(route);
    },
    pointed(route, drawing) {
      for (const node of drawing.marks) {
        node.classList.toggle('faded', Boolean(route) && !lanesIn(drawing.routeOf(node)).some((id) => lanesIn(route).includes(id)));
      }
    },
  });
}

/** @param {string} route @param {URLSearchParams} query */
export const widthChoices = (route, query) =>
  choices('Width', [['All papers', route, !query.has('new')], ['Each period’s new papers', `${route}?new`, query.has('new')]]);

/** The route of the river that draws a theme or an area. @param {string} route */
export function riverOf(route) {
  const named = figuresOf('river').filter((name) => report.figures[name].tables.nodes.some((node) => node.link.startsWith(`papers/${route}/`)));
  return (named.find((name) => name.startsWith('river-area-')) ?? named[0])?.replace('-', '/') ?? 'river';
}

/** @param {string[]} parts @param {URLSearchParams} query */
export function riverView([chosen], query) {
  const names = figuresOf('river').filter((name) => !name.endsWith('-new')).map((name) => name.slice('river-'.length));
  if (!names.length) return [heading(null, 'The river of themes'), reasons('themes', 'No themes were found, so there is no river to draw.')];
  const name = chosen ?? names[0];
  if (!names.includes(name)) return null;
  const measure = query.has('new') ? '?new' : '';
  const stem = name.replace(/-part-\d+$/, '');
  const area = stem.startsWith('area-') && lane('area', stem.slice('area-'.length));
  /** @type {(text: string, other: string, isChosen?: boolean) => [string, string, boolean]} */
  const to = (text, other, isChosen = other === name) => [text, `river/${other}${measure}`, isChosen];
  const parts = names.filter((other) => other === stem || other.startsWith(`${stem}-part-`));
  return [
    area
      ? heading([link(`river${measure}`, 'All areas'), ' › area'], area.label, 'Choose a theme, a flow between two themes, or a year’s bar for its papers. ', link(area.route, 'About this area'))
      : heading(null, 'The river of themes', name === 'areas' ? 'Choose an area to open it into its themes, or a year’s bar for its papers.' : 'Choose a theme, a flow between two themes, or a year’s bar for its papers.'),
    el('div.controls',
      !area && choices('Level', ['areas', 'themes'].filter((level) => names.includes(level)).map((level) => to(capital(level), level, level === stem))),
      widthChoices(`river/${name}`, query),
      choices('Part', parts.map((part, i) => to(i ? String(i + 1) : 'Largest', part)))),
    years.length === 1 && why('The study has a single snapshot, so this shows sizes only. Papers of more years would show births and absorptions.'),
    riverFigure(`river-${name}${measure && '-new'}`),
    area && section('Other areas', chips(lanes('area').filter((other) => other !== area && names.includes(`area-${other.id}`)),
      (other) => link(`river/area-${other.id}${measure}`, swatch(other.colour), other.label), 40)),
  ];
}
