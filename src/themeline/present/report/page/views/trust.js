// The methods, and the figures by which the results can be judged.

import { groups, report, rows, where } from 'page/data.js';
import { figure } from 'page/drawing.js';
import { button, columns, el, heading, isEmpty, link, muted, section, why } from 'page/elements.js';
import { table } from 'page/lists.js';
import { figuresOf, lanes, years } from 'page/study.js';
import { capital, decimal, notes, reasons, span } from 'page/words.js';
import { classificationTable, NOT_HISTORY } from 'page/views/classification.js';
import { hierarchyFacts } from 'page/views/concepts.js';
import { shuffleCheck } from 'page/views/history.js';
/** @import { Row, Tables } from 'page/data.js' */
/** @import { Part } from 'page/elements.js' */

/** @param {string} name */
const spaced = (name) => capital(name.replaceAll('_', ' '));
/** @param {number | null} value */
const significant = (value) => (value == null ? '–' : Number.isInteger(value) ? String(value) : decimal(value, 3));

function methodsText() {
  const { text, references } = report.methods;
  const body = el('div.methods', text.map((paragraph) => el('p', paragraph)), el('ul', references.map((reference) => el('li', reference))));
  const copy = button('Copy', async () => {
    getSelection()?.selectAllChildren(body);
    copy.textContent = await navigator.clipboard?.writeText([...text, references.join('\n')].join('\n\n')).then(() => 'Copied', () => null) ?? 'Selected';
  });
  return [body, copy];
}

/**
 * A table with a row for each value of `key`, and a column for each model.
 * @template {'model_scores' | 'model_parameters'} Name
 * @param {Name} name @param {keyof Tables[Name] & string} key @param {(row: Row<Name>) => Part} cell
 */
function byModel(name, key, cell) {
  /** @type {Record<string, (group: Row<Name>[]) => Part>} */
  const heads = { [capital(key)]: ([row]) => spaced(String(row[key])) };
  for (const { model } of rows(name)) heads[`${model}#`] = (group) => group.filter((row) => row.model === model).map(cell);
  return table(groups(name, key), heads);
}

/** @param {string} name */
const gallery = (name) => figuresOf(name).length > 0 && el('div.gallery', figuresOf(name).map((one) => figure(one)));
/** @param {string} title @param {...Part} content */
const part = (title, ...content) => !isEmpty(content) && el('div', el('h3', title), content);

export function trustView() {
  const imposed = report.method === 'tracked' && years.length > 1
    && why('An earlier paper changes theme only for a clear gain, so part of this steadiness is imposed. Read it with the modularity, which would fall if the themes were merely frozen, and with each theme’s support.');
  return [
    heading(null, 'How far to trust it', 'The methods, ready to paste, and the checks that were made on this collection.'),
    section('Methods', methodsText()),
    section('Would chance give the same history?', shuffleCheck()),
    years.length > 0 && section('Do the themes hold?',
      years.length === 1 && why('The study has a single snapshot, so stability and mixing cannot be measured.'),
      !report.account?.citations && why('Modularity and TMC(cut) need citations within the collection, and there are none.'),
      !report.figures.convergence && lanes('theme').length > 0 && why('No paper had to move after its first placement, so there is no convergence to draw.'),
      imposed, notes('themes'), gallery('stability'),
      part('The figures for each step', table(rows('stability'), {
        Step: (row) => el('span.unbroken', span(row.snapshot, row.next_snapshot)),
        'Growth %#': (row) => decimal(row.growth, 0),
        'CSC1#': (row) => decimal(row.csc1, 1),
        'CSC2#': (row) => decimal(row.csc2, 1),
        'TMC#': (row) => decimal(row.tmc, 1),
        'Modularity after#': (row) => decimal(where('snapshots', { snapshot: row.next_snapshot })[0].modularity),
      }))),
    years.length > 1 && lanes('theme').length > 0 && section('How the classification changed',
      why(NOT_HISTORY, ' ', link('river?snapshots', 'See it as a river.')), classificationTable()),
    section('The shape of the concept hierarchies', hierarchyFacts(),
      gallery('shape') || reasons('concepts', 'There are too few concepts to describe their hierarchies.'),
      part('Power-law exponents', table(rows('exponents'), {
        Of: (row) => spaced(row.property),
        'Exponent#': (row) => (row.exponent == null ? 'too few points' : decimal(row.exponent)),
        'From#': (row) => significant(row.cutoff),
        'Sample#': (row) => significant(row.sample),
      }))),
    section('Do the growth models fit?',
      figuresOf('model').length ? notes('model') : reasons('model', 'There are too few links between concepts to fit a model.'),
      gallery('model'),
      columns(
        part('Scores', byModel('model_scores', 'measure', (row) => significant(row.value))),
        part('Parameters', byModel('model_parameters', 'parameter', (row) => [significant(row.value), row.error != null && muted(` ± ${decimal(row.error, 3)}`)])),
      )),
  ];
}
