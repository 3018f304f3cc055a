// What is rising and what is declining, each beside its back-test.

function trendTable(trend) {
  const all = rows('concept_years').map((row) => row.year);
  const course = (id) => {
    const papers = new Map(listedFor('concept_mentions', id).map((row) => [row.year, row.papers]));
    return sparkline(all.slice(-25).map((year) => papers.get(year) ?? 0));
  };
  return table(where('leading_trends', { trend }), {
    Concept: (row) => conceptLink(row.concept),
    'By year': (row) => course(row.concept),
    'Earlier#': (row) => whole(row.earlier),
    'Recent#': (row) => whole(row.recent),
    'Share#': (row) => row.ratio != null && `×${decimal(row.ratio, row.ratio < 1 ? 2 : 1)}`,
  }, 12);
}

function emergingLanes(level) {
  const classed = lanes(level).filter((found) => found.emergence);
  if (!classed.length) return null;
  const having = (...trends) => classed.filter((found) => trends.includes(found.emergence.trend));
  const side = (direction, members) => el('div',
    figure(`${level}s-${direction}`) ?? [el('h3', `${capital(direction)} ${level}s`), why(`No ${level} is clearly ${direction}.`)],
    members.length > (report.figures[`${level}s-${direction}`]?.tables.rows.length ?? 0)
      && el('details', el('summary', `All ${members.length}`), chips(members, (found) => laneLink(level, found.id), 100)));
  return columns(side('rising', having('emerging', 'growing')), side('declining', having('declining')));
}

function expectedGrowth() {
  const rising = lanes('theme').filter((theme) => theme.emergence?.forecast > 1 && theme.emergence.papers >= 10);
  return rising.length ? el('div', el('h3', 'Expected to gain in the next period'), table(rising.sort((a, b) => b.emergence.forecast - a.emergence.forecast), {
    Theme: (theme) => laneLink('theme', theme.id),
    'Share now#': (theme) => percent(theme.emergence.share),
    'Forecast#': (theme) => `×${decimal(theme.emergence.forecast)}`,
  }, 6), el('p.details', 'Much of a period’s change is chance and is undone in the next, so a theme that just fell may be expected to recover. Themes with under ten recent papers are left out.')) : null;
}

function emergingView() {
  const forecast = sorted(rows('concept_forecast'), descending('probability')).slice(0, 50);
  const themes = emergingLanes('theme');
  const trends = ['rising', 'declining'].map((trend) => el('div', el('h3', `${capital(trend)} concepts`), trendTable(trend) ?? why(`No concept is clearly ${trend}.`)));
  return [
    heading(null, 'What is emerging', 'Trends are shares of the new papers, so the growth of the whole collection does not count as a rise.'),
    section('Themes', themes ? [themes, columns(expectedGrowth() ?? el('div', notes('emergence')), figure('emergence-backtest')), expectedGrowth() && notes('emergence')] : reasons('emergence', 'Trends need themes in at least two periods.')),
    section('Areas', emergingLanes('area')),
    el('section', figure('shares', { least: 720 })),
    section('Concepts', rows('leading_trends').length ? columns(trends) : why('No concept is mentioned often enough, over enough years, to show a trend.'), figure('bursts')),
    section('Which concepts will be extended next',
      forecast.length ? notes('forecast') : reasons('forecast', 'There is too little history for a forecast.'),
      columns(
        forecast.length > 0 && el('div', figure('forecast'), el('details', el('summary', 'The reasons'), table(forecast, {
          Concept: (row) => conceptLink(row.concept),
          'Chance#': (row) => percent(row.probability),
          Why: (row) => row.reasons,
        }, 15))),
        el('div', figure('forecast-backtest'), figure('forecast-calibration')),
      )),
  ];
}
