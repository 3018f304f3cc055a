// Building blocks of the page. Strings only ever become text nodes, so markup in a title stays text.

function el(name, ...content) {
  const [tag, ...classes] = name.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const part of content.flat(Infinity)) {
    if (part instanceof Node || typeof part === 'string') node.append(part);
    else if (part && typeof part === 'object') setAttributes(node, part);
  }
  return node;
}

function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (name === 'style') Object.assign(node.style, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
}

const link = (route, ...content) => el('a', { href: `#/${route}` }, content);
const outside = (href, ...content) => el('a.outside', { href, target: '_blank', rel: 'noopener noreferrer' }, content);
const button = (text, click, attributes) => el('button', { type: 'button', click }, attributes, text);
const muted = (...content) => el('span.muted', content);
const why = (...content) => el('p.why', content);
const columns = (...parts) => el('div.columns', parts);

const isEmpty = (content) => !content.flat(Infinity).some(Boolean);

/** A part of a view, which is left out if it has no content. */
const section = (title, ...content) => (isEmpty(content) ? null : el('section', el('h2', title), content));

const heading = (kicker, title, ...lede) =>
  el('div.heading', kicker && el('p.kicker', kicker), el('h1', title), !isEmpty(lede) && el('p.lede', lede));

/** Links of which one is the present view. Each option is [text, route, whether it is chosen]. */
function choices(name, options) {
  const one = ([text, route, chosen]) => link(route, { 'aria-current': chosen && 'true', 'data-keep': `${name} ${text}` }, text);
  return options.length > 1 && el('div.choices', { role: 'group', 'aria-label': name }, options.map(one));
}

/** Single figures, each as [value, what it is]. */
const facts = (...pairs) =>
  el('dl.facts', pairs.filter(Boolean).map(([value, name]) => el('div', el('dt', name), el('dd', value))));

/** Joins parts as prose does: "a, b and c". */
const joined = (parts) => parts.map((part, i) => [i === 0 ? '' : i < parts.length - 1 ? ', ' : ' and ', part]);

const separated = (parts, gap = ' · ') => parts.filter(Boolean).map((part, i) => [i ? gap : '', part]);

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}
