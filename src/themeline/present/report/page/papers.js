// The papers behind a theme or a flow, and the page of one paper.

function papersBehind(papers, total) {
  return [
    papers.length < total && why(`This page holds ${whole(papers.length)} of these ${whole(total)} papers. The study’s tables hold them all.`),
    paperList(papers, 50),
  ];
}

function papersView([level, id, snapshot], query) {
  const state = lane(level, id)?.at(Number(snapshot));
  if (!state) return null;
  const [isNew, year] = [query.has('new'), state.snapshot];
  const since = isNew ? yearBefore(year) ?? -Infinity : -Infinity;
  const total = isNew ? state.new_papers : state.size;
  const route = `papers/${level}/${id}/${year}`;
  return [
    heading([`Papers of the ${level} `, laneLink(level, id, year)], `${count(total, 'paper')} ${isNew ? `of ${periodOf(year)}` : `by ${year}`}`, 'The most cited come first.'),
    el('div.controls', choices('Papers', [[`All up to ${year}`, route, !isNew], [`Only ${periodOf(year)}`, `${route}?new`, isNew]])),
    papersBehind(where('papers', { [level + year]: id }).filter((paper) => paper.year > since), total),
  ];
}

function flowView([level, ...numbers]) {
  const [snapshot, source, target] = numbers.map(Number);
  const [flow] = where('flows', { level, snapshot, source, target });
  if (!flow) return null;
  const next = yearAfter(snapshot);
  const verb = flowKind(level, snapshot, source, target).replace('absorbed', flow.papers === 1 ? 'was absorbed' : 'were absorbed');
  return [
    heading(`Flow, ${span(snapshot, next)}`, `${count(flow.papers, 'paper')} that ${verb}`,
      'In ', laneLink(level, source, snapshot), ` in ${snapshot}, and in `, laneLink(level, target, next), ` in ${next}.`),
    papersBehind(where('papers', { [level + snapshot]: source }).filter((paper) => paper[level + next] === target), flow.papers),
  ];
}

function paperView([id]) {
  const [paper] = where('papers', { id });
  if (!paper) return null;
  const place = (level) => (year) => (paper[level + year] ? laneLink(level, paper[level + year], year) : muted('none'));
  const mentioned = rows('mentions').filter((row) => row.papers.includes(paper.number));
  const born = where('concepts', { paper: paper.number });
  return [
    heading(['Paper ', paper.id], paper.title ?? paper.id, paperDetails(paper)),
    columns(
      section('Its theme in each snapshot',
        table(years.filter((year) => paper.year != null && year >= paper.year), { Snapshot: String, Theme: place('theme'), Area: lanes('area').length > 0 && place('area') }),
        paper.support != null && el('p.muted', `Its place in ${lastYear}`, supportNote(paper.support), paper.evidence && ` rests mainly on ${paper.evidence}`, '.')),
      section('Concepts', chips(mentioned, (row) => conceptLink(row.concept)),
        born.length > 0 && [el('h3', 'First mentioned here'), chips(born, (row) => conceptLink(row.concept))]),
    ),
  ];
}
