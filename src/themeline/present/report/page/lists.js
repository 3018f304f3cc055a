// Lists and tables that show their first rows, and more on request.

function unrolled(holder, items, make, first) {
  let shown = 0;
  const more = button('', () => {
    const next = shown;
    add(Math.max(50, shown));
    holder.children[next].querySelector('a')?.focus({ preventScroll: true });
  }, { class: 'more' });
  function add(number) {
    holder.append(...items.slice(shown, shown + number).map(make));
    shown = Math.min(items.length, shown + number);
    more.textContent = `Show more (${whole(items.length - shown)} left)`;
    more.hidden = shown === items.length;
  }
  add(first);
  return more;
}

function list(items, make, first = 20, kind = 'entries') {
  if (!items.length) return null;
  const holder = el(`ul.${kind}`);
  return [holder, unrolled(holder, items, (item) => el('li', make(item)), first)];
}

const paperList = (papers, first) => list(papers, paperEntry, first);
const chips = (items, make, first = 24) => list(items, make, first, 'chips');

/** `heads` maps each column's name to the maker of its cells. A name that ends in # holds numbers. */
function table(items, heads, first = 30, kind = 'plain') {
  if (!items.length) return null;
  const kept = Object.entries(heads).filter(([, make]) => make);
  const cell = (tag, name, ...content) => el(name.endsWith('#') ? `${tag}.number` : tag, content);
  const bare = (name) => name.replace('#', '');
  const body = el('tbody');
  const row = (item) => el('tr', kept.map(([name, make]) => cell('td', name, { 'data-name': bare(name) }, make(item))));
  const more = unrolled(body, items, row, first);
  const head = el('thead', el('tr', kept.map(([name]) => cell('th', name, { scope: 'col' }, bare(name)))));
  return [el('div.scrolls', el(`table.${kind}`, head, body)), more];
}

/** A small bar for each value, to show a course over the years at a glance. */
function sparkline(values) {
  const most = Math.max(...values);
  const bar = (value) => el('i', { style: { height: `${most ? (100 * value) / most : 0}%` } });
  return values.length > 1 && el('span.sparkline', { 'aria-hidden': 'true' }, values.map(bar));
}
