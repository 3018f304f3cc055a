// What is rising and what is declining, each beside its back-test.

import { report, rows, where } from 'page/data.js';
import { figure } from 'page/drawing.js';
import { columns, el, heading, section, why } from 'page/elements.js';
import { sparkline, table } from 'page/lists.js';
import { concept, descending, lanes, lastYear, sorted, yearBefore } from 'page/study.js';
import { capital, conceptLink, decimal, laneLink, notes, percent, periodOf, reasons, whole } from 'page/words.js';
import { yearlyMentions } from 'page/views/concept.js';
import { shareLine } from 'page/views/themes.js';
/** @import { Level } from 'page/data.js' */
/** @import { Part } from 'page/elements.js' */

// A forecast from fewer recent papers than this is not listed.
const LEAST_FORECAST = 10;

/** Rising on the left and declining on the right, each as a figure above the full list. @param {string} noun @param {(direction: string) => Part} listOf */
function bothDirections(noun, listOf) {
  return columns(Object.keys(report.directions).map((direction) => el('div', report.figures[`${noun}s-${direction}`]
    ? [figure(`${noun}s-${direction}`), el('details', el('summary', 'As a table'), listOf(direction))]
    : [el('h3', `${capital(direction)} ${noun}s`), why(`No ${noun} is clearly ${direction}.`)])));
}

/** The themes or areas that have a trend, each with its row of `emergence`. @param {Level} level */
const withTrends = (level) => lanes(level).flatMap(({ emergence, ...found }) => (emergence ? [{ ...found, emergence }] : []));

/** @param {Level} level */
const laneTrends = (level) => bothDirections(level, (direction) =>
  table(withTrends(level).filter((found) => report.directions[direction].includes(found.emergence.trend)), {
    [capital(level)]: (found) => laneLink(level, found.id),
    'By year': shareLine,
    [`${periodOf(yearBefore(lastYear))}#`]: (found) => percent(found.emergence.share_before),
    [`${periodOf(lastYear)}#`]: (found) => percent(found.emergence.share),
  }));

const conceptTrends = () => bothDirections('concept', (trend) =>
  table(where('concept_trends', { trend }), {
    Concept: (row) => conceptLink(row.concept),
    'By year': (row) => sparkline(yearlyMentions(row.concept).slice(-25).map((year) => year.papers)),
    'Papers before#': (row) => whole(row.earlier),
    'Recent#': (row) => whole(row.recent),
  }, 15));

function expectedGrowth() {
  const rising = withTrends('theme').filter(({ emergence }) => emergence.forecast > 1 && emergence.papers >= LEAST_FORECAST && emergence.trend !== 'declining');
  if (!rising.length) return null;
  return [
    el('h3', 'Expected to gain in the next period'),
    table(rising.sort((a, b) => b.emergence.forecast - a.emergence.forecast), {
      Theme: (theme) => laneLink('theme', theme.id),
      'Share now#': (theme) => percent(theme.emergence.share),
      'Forecast#': (theme) => `×${decimal(theme.emergence.forecast)}`,
    }, 6),
    el('p.details', `The forecast is the expected change in share. It mostly foresees recoveries from a chance dip, not breakthroughs. Declining themes, and those with under ${LEAST_FORECAST} recent papers, are not listed.`),
  ];
}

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
    heading(null, 'What is emerging', 'Trends are shares of the new papers, so the growth of the whole collection does not count as a rise.'),
    section('Themes', withTrends('theme').length > 0
      ? [laneTrends('theme'), columns(el('div', expectedGrowth(), notes('emergence')), figure('themes-backtest')), figure('themes-shares')]
      : reasons('emergence', 'Trends need themes in at least two periods.')),
    section('Areas', withTrends('area').length > 0 && [laneTrends('area'), figure('areas-shares')]),
    section('Concepts', rows('concepts').length ? [conceptTrends(), figure('concepts-bursts')] : reasons('concepts', 'No concepts were found.')),
    section('Which concepts will be extended next', rows('concepts').length > 0 && conceptForecast()),
  ];
}
