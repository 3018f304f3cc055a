// Every view has an address after the #, so links and the back button work without a server.

const VIEWS = new Map(Object.entries({
  '': overview,
  river: riverView,
  themes: themesView,
  theme: (parts) => laneView('theme', parts),
  area: (parts) => laneView('area', parts),
  papers: papersView,
  flow: flowView,
  paper: paperView,
  map: mapView,
  concepts: conceptsView,
  concept: conceptView,
  emerging: emergingView,
  trust: trustView,
  search: searchView,
}));
const SECTION_OF = { theme: 'themes', area: 'themes', papers: 'themes', flow: 'river', concept: 'concepts' };
const SECTIONS = report.account.papers == null ? ['', 'concepts', 'trust'] : ['', 'river', 'themes', 'map', 'concepts', 'emerging', 'trust'];

const main = document.querySelector('main');
const nav = document.querySelector('nav');
const searchBox = document.querySelector('header input');

function address() {
  const [path, query] = location.hash.replace(/^#\/?/, '').split('?');
  // URLSearchParams decodes a damaged address without throwing.
  const [name, ...parts] = path.split('/').map((part) => new URLSearchParams(`p=${part}`).get('p'));
  return { name, parts, query: new URLSearchParams(query) };
}

let showing = 0;

async function show() {
  const turn = ++showing;
  const { name, parts, query } = address();
  // A control that leads to another state of its own view keeps the focus and the place on the page.
  const kept = document.activeElement?.dataset?.keep;
  const [top, indexTop] = [history.state?.top ?? (kept ? scrollY : 0), main.querySelector('.index')?.scrollTop];
  const view = VIEWS.get(name)?.(parts, query) ?? [heading(null, 'Not in this report'), why('The address names nothing that this page holds. ', link('', 'Go to the overview.')), omissions()];
  hideTip();
  setAttributes(main, { 'aria-busy': 'true', style: { minHeight: `${top + innerHeight}px` } });
  main.replaceChildren(el('div', view));
  document.title = name ? `${main.querySelector('h1').textContent} · themeline` : report.title;
  nav.replaceChildren(...SECTIONS.map((to) => link(to, { 'aria-current': to === (SECTION_OF[name] ?? name) && 'page' }, capital(to || 'overview'))));
  main.querySelector('.index')?.scrollTo(0, indexTop);
  scrollTo(0, top);
  if (document.activeElement !== searchBox || history.state?.top != null) searchBox.value = name === 'search' ? parts[0] ?? '' : '';
  if (turn > 1 && document.activeElement !== searchBox) {
    ([...main.querySelectorAll('[data-keep]')].find((node) => node.dataset.keep === kept) ?? main).focus({ preventScroll: true });
  }
  await drawAll();
  if (turn === showing) setAttributes(main, { 'aria-busy': 'false', style: { minHeight: '' } });
}

function debounced(act, delay) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, delay);
  };
}

function search() {
  const hash = `#/search/${encodeURIComponent(searchBox.value)}`;
  if (!searchBox.value.trim()) return;
  if (address().name === 'search') location.replace(hash);
  else location.hash = hash;
}

const rememberPlace = () => history.replaceState({ top: scrollY }, '');

history.scrollRestoration = 'manual';
searchBox.addEventListener('input', debounced(search, 200));
searchBox.form.addEventListener('submit', (event) => {
  event.preventDefault();
  search();
});
addEventListener('hashchange', show);
addEventListener('resize', debounced(drawAll, 150));
addEventListener('scroll', hideTip);
addEventListener('scroll', debounced(rememberPlace, 150));
addEventListener('click', rememberPlace, true);
addEventListener('keydown', (event) => {
  if (event.key === 'Escape') hideTip();
  if (event.key !== '/' || event.target.matches('input[type=search]')) return;
  event.preventDefault();
  searchBox.select();
});
document.querySelector('.synthetic').hidden = !report.synthetic;
document.getElementById('version').textContent = report.version;
show();
