// The table of themes: size, phrases, most cited papers and years of birth.

const keyPapers = (theme, kind) =>
  where('key_papers', { theme, kind }).map((row) => rows('papers')[row.paper]).filter(Boolean);

const shareLine = ({ level, id }) => sparkline(where('shares', { level, id }).map((row) => row.share));

function themeTable(themes, first = 30) {
  const anyCited = themes.some((theme) => keyPapers(theme.id, 'cited').length);
  return table(themes, {
    'Papers#': (theme) => whole(theme.size),
    'Theme and phrases': (theme) => [
      el('strong', laneLink('theme', theme.id)),
      el('span.details', otherPhrases(theme).slice(0, 4).join('; ')),
    ],
    [anyCited ? 'Most cited papers' : 'Most typical papers']: (theme) =>
      el('ul.tight', keyPapers(theme.id, anyCited ? 'cited' : 'typical').slice(0, 3).map((paper) => el('li', paperLink(paper), muted(` ${paper.year}`)))),
    Born: (theme) => el('span.unbroken', birthOf(theme)),
    Course: (theme) => [shareLine(theme), trendBadge(theme.emergence?.trend), isWeak(theme.last.support) && el('span.weak.details', 'weak support')],
  }, first, 'cards');
}

const areaTable = (areas) => table(areas, {
  'Papers#': (area) => whole(area.size),
  Area: (area) => el('strong', laneLink('area', area.id)),
  'Largest themes': (area) => separated(themesOf(area).slice(0, 4).map((theme) => link(theme.route, theme.label)), '; '),
  Born: (area) => el('span.unbroken', birthOf(area)),
  Course: (area) => [shareLine(area), trendBadge(area.emergence?.trend)],
}, 30, 'cards');

const themesOf = (area) => lanes('theme').filter((theme) => theme.at(area.last.snapshot)?.area === area.id);

const THEME_ORDERS = {
  largest: () => 0,
  newest: (a, b) => b.first.snapshot - a.first.snapshot,
  busiest: (a, b) => b.last.new_papers - a.last.new_papers,
};

function themesView([kind = 'themes'], query) {
  if (!lanes('theme').length) return [heading(null, 'Themes'), reasons('themes', 'No themes were found.')];
  const living = (level) => lanes(level).filter((found) => found.last.snapshot === lastYear);
  const groups = { themes: living('theme'), areas: living('area'), ended: lanes('theme').filter((theme) => theme.last.snapshot < lastYear) };
  if (!Object.hasOwn(groups, kind)) return null;
  const order = Object.keys(THEME_ORDERS).find((name) => query.has(name)) ?? 'largest';
  const titles = { themes: `Themes in ${lastYear}`, areas: `Areas in ${lastYear}`, ended: 'Themes that ended' };
  return [
    heading(null, titles[kind], 'A theme was born between the two snapshots given. The small bars are its share of each year’s papers.'),
    el('div.controls',
      choices('Table', Object.keys(groups).filter((name) => groups[name].length).map((name) => [`${capital(name)} (${groups[name].length})`, `themes/${name}?${order}`, name === kind])),
      choices('Order', Object.keys(THEME_ORDERS).map((name) => [capital(name), `themes/${kind}?${name}`, name === order]))),
    (kind === 'areas' ? areaTable : themeTable)(sorted(groups[kind], THEME_ORDERS[order])),
    notes('themes'),
  ];
}
