// The methods, and the figures by which the results can be judged.

const MODEL_NAMES = { price: 'Extended Price', ageing: 'Ageing' };
const spaced = (name) => capital(name.replaceAll('_', ' '));
const significant = (value) => (value == null ? '–' : Number.isInteger(value) ? String(value) : decimal(value, 3));

function methodsText() {
  const { text, references } = report.methods;
  const body = el('div.methods', text.map((paragraph) => el('p', paragraph)), el('ul', references.map((reference) => el('li', reference))));
  const copy = button('Copy', async () => {
    getSelection().selectAllChildren(body);
    copy.textContent = await navigator.clipboard?.writeText([...text, references.join('\n')].join('\n\n')).then(() => 'Copied', () => null) ?? 'Selected';
  });
  return [body, copy];
}

/** A table with a column for each model. */
function byModel(name, key, cell) {
  const models = [...grouped(name, 'model').keys()];
  const column = (model) => [`${MODEL_NAMES[model]}#`, (group) => group.filter((row) => row.model === model).map(cell)];
  return table([...grouped(name, key).values()], { [capital(key)]: ([row]) => spaced(row[key]), ...Object.fromEntries(models.map(column)) });
}

function trustView() {
  const gallery = (name) => figuresOf(name).length > 0 && el('div.gallery', figuresOf(name).map((one) => figure(one)));
  const part = (title, ...content) => !isEmpty(content) && el('div', el('h3', title), content);
  const imposed = report.method === 'tracked' && years.length > 1
    && why('An earlier paper changes theme only for a clear gain, so part of this steadiness is imposed. Read it with the modularity, which would fall if the themes were merely frozen, and with each theme’s support.');
  return [
    heading(null, 'How far to trust it', 'The methods, ready to paste, and the checks of the two papers behind them, made on this collection.'),
    section('Methods', methodsText()),
    years.length > 0 && section('Do the themes hold?',
      years.length === 1 && why('The study has a single snapshot, so stability and mixing cannot be measured.'),
      !report.account.citations && why('Modularity and TMC(cut) need citations within the collection, and there are none.'),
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
