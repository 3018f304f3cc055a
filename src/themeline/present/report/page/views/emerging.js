// What is rising and what is declining, and how well that was foreseen.

import { report, rows, where } from 'page/data.js';
import { figure } from 'page/drawing.js';
import { columns, el, heading, section, why } from 'page/elements.js';
import { sparkline, table } from 'page/lists.js';
import { concept, descending, lanes, sorted } from 'page/study.js';
import { capital, conceptLink, count, decimal, laneLink, notes, percent, reasons, themesEnd, weakNote, whole, windowsOf } from 'page/words.js';
import { yearlyMentions } from 'page/views/concept.js';
import { earlyWarning, rerunNote } from 'page/views/history.js';
import { shareLine } from 'page/views/themes.js';
/** @import { Level } from 'page/data.js' */
/** @import { Part } from 'page/elements.js' */

/** Rising on the left and declining on the right, each as a figure above the full list. @param {string} noun @param {(direction: string) => Part} listOf */
function bothDirections(noun, listOf) {
  return columns(Object.keys(report.directions).map((direction) => el('div', report.figures[`${noun}s-${direction}`]
    ? [figure(`${noun}s-${direction}`), el('details', el('summary', 'As a table'), listOf(direction))]
    : [el('h3', `${capital(direction)} ${noun}s`), why(`No ${noun} is clearly ${direction}.`)])));
}

/** The themes or areas that have a trend, each with its row of `emergence`. @param {Level} level */
const withTrends = (level) => lanes(level).flatMap(({ emergence, ...found }) => (emergence ? [{ ...found, emergence }] : []));

/** @param {Level} level */
function laneTrends(level) {
  const [earlier, recent] = windowsOf(withTrends(level)[0].emergence);
  /** @type {Record<string, (found: ReturnType<typeof withTrends>[0]) => Part>} */
  const heads = {
    [capital(level)]: (found) => [laneLink(level, found.id), weakNote(found)],
    'By year': shareLine,
    [`${earlier}#`]: (found) => percent(found.emergence.share_before),
    [`${recent}#`]: (found) => percent(found.emergence.share),
  };
  const doubted = withTrends(level).filter(({ emergence }) => emergence.caveat != null && emergence.trend === 'steady');
  return [
    bothDirections(level, (direction) => table(withTrends(level).filter((found) => report.directions[direction].includes(found.emergence.trend)), heads)),
    doubted.length > 0 && el('details', el('summary', `${count(doubted.length, level)} whose change is not claimed, and why`),
      table(doubted, { ...heads, Because: (found) => found.emergence.caveat }, 15, 'wide')),
  ];
}

const conceptTrends = () => bothDirections('concept', (trend) =>
  table(where('concept_trends', { trend }), {
    Concept: (row) => conceptLink(row.concept),
    'By year': (row) => sparkline(yearlyMentions(row.concept).slice(-25).map((year) => year.papers)),
    'Change in share#': (row) => `×${decimal(row.ratio)}`,
    'Recent papers#': (row) => whole(row.recent),
  }, 15));

function conceptForecast() {
  const [checks, all] = [[figure('concepts-young-backtest'), figure('concepts-backtest'), figure('concepts-calibration')], sorted(rows('concept_forecast'), descending('probability'))];
  if (!all.length) return [reasons('forecast', 'There is too little history for a forecast.'), columns(checks)];
  /** @param {string} title @param {typeof all} likeliest */
  const reasoned = (title, likeliest) => likeliest.length > 0 && el('details', el('summary', title), table(likeliest.slice(0, 50), {
    Concept: (row) => conceptLink(row.concept),
    'Since#': (row) => String(concept(row.concept).first_year),
    'Chance#': (row) => percent(row.probability),
    Why: (row) => row.reasons,
  }, 15));
  const lists = [reasoned('The young concepts, with the reasons', all.filter((row) => row.young)), reasoned('Concepts of any age, with the reasons', all)];
  return [notes('forecast'), columns(el('div', figure('concepts-forecast'), lists), checks)];
}

export function emergingView() {
  return [
    heading(null, 'What is emerging', 'Trends are shares of the papers, so the growth of the whole collection does not count as a rise.', report.rerun == null && ' An emerging theme took off recently and is still rising.'),
    themesEnd(),
    section('Themes', withTrends('theme').length > 0
      ? [rerunNote(), laneTrends('theme'), notes('emergence')]
      : reasons('emergence', 'Trends need themes, and papers of several years.')),
    section('How earlier warnings fared', withTrends('theme').length > 0 && earlyWarning()),
    section('Year by year', figure('themes-shares')),
    section('Areas', withTrends('area').length > 0 && [laneTrends('area'), figure('areas-shares')]),
    section('Concepts', rows('concepts').length ? [conceptTrends(), figure('concepts-bursts')] : reasons('concepts', 'No concepts were found.')),
    section('Which concepts will be extended next', rows('concepts').length > 0 && conceptForecast()),
  ];
}
