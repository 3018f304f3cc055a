// The main path of the field, and of a theme.

import { report, rows, where } from 'page/data.js';
import { Drawing, figure, framed } from 'page/drawing.js';
import { el, joined, link, section, why } from 'page/elements.js';
import { chips } from 'page/lists.js';
import { current } from 'page/study.js';
import { count, swatch, whole } from 'page/words.js';
import { papersBehind } from 'page/views/papers.js';

/** What a path was sought in, and all its papers if not all are drawn. @param {number | null} theme */
function pathNotes(theme) {
  const [papers, [{ citations, to_later: later, to_same_year: same }]] = [where('main_path_papers', { theme }), where('main_path_counts', { theme })];
  const left = [same > 0 && `${whole(same)} to the same year`, later > 0 && `${whole(later)} to a later year`].filter(Boolean);
  return [
    why(`It rests on the ${count(citations, 'citation')} among the ${theme == null ? 'collection' : 'theme'}’s dated papers`,
      left.length > 0 && [', less ', joined(left)], '. Each step leads to a later year. ',
      'The method favours long chains and papers that cite many others, so a much cited paper may be missing, and the last papers are merely the latest to join the chain.'),
    papers.some((paper) => !paper.drawn) && el('details', el('summary', `All ${count(papers.length, 'paper')} of the routes, in order`),
      papersBehind(papers.flatMap(({ paper }) => (paper == null ? [] : rows('papers')[paper])), papers.length)),
  ];
}

/** @param {number} theme */
function themePath(theme) {
  const steps = where('main_path_papers', { theme });
  if (!steps.length) return null;
  const papers = steps.filter((step) => step.drawn).map((step) => {
    const paper = rows('papers')[step.paper ?? -1];
    return { ...step, title: paper?.title, link: paper && `paper/${encodeURIComponent(paper.id)}` };
  });
  const { path, pathCaption, pathShortened } = report.templates;
  const drawing = new Drawing(path, { papers, links: where('main_path', { theme }) });
  return [framed(`main-path-${theme}`, 'Through the citations among its papers', [pathCaption, papers.length < steps.length && ` ${pathShortened}`], drawing), pathNotes(theme)];
}

/** @param {number} theme */
export const pathSection = (theme) => section('Its main path', themePath(theme));

export function fieldPath() {
  const drawn = figure('main-path');
  if (!drawn) return why('A main path needs papers of the collection that cite each other in a chain over three years or more, and there are none. A wider search, or one over more years, would have some.');
  const themes = current('theme').filter(({ id }) => where('main_path_papers', { theme: id }).length);
  return [drawn, pathNotes(null), section('Each theme’s own path is on its page', chips(themes, ({ route, colour, label }) => link(route, swatch(colour), label), 12))];
}
