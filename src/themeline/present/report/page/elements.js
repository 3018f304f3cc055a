// Building blocks of the page. Strings only ever become text nodes, so markup in a title stays text.

/**
 * @typedef {{ [Name in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Name]) => unknown } & Record<string, unknown>} Attributes
 * @typedef {Node | string | Attributes | false | 0 | null | undefined | Part[]} Part What is false or missing is left out.
 */

/** @type {(content: Part[]) => Exclude<Part, Part[]>[]} */
const flattened = (content) => content.flatMap((part) => (Array.isArray(part) ? flattened(part) : [part]));

/** An element, named as in 'p.why'. @param {string} name @param {...Part} content */
export function el(name, ...content) {
  const [tag, ...classes] = name.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const part of flattened(content)) {
    if (part instanceof Node || typeof part === 'string') node.append(part);
    else if (part && typeof part === 'object') setAttributes(node, part);
  }
  return node;
}

/** @param {Element} node @param {Attributes} attributes */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, /** @type {EventListener} */ (value));
    else if (name === 'style') Object.assign(/** @type {HTMLElement} */ (node).style, value);
    else if (value !== false && value != null) node.setAttribute(name, String(value));
  }
}

/** @param {string} route @param {...Part} content */
export const link = (route, ...content) => el('a', { href: `#/${route}` }, content);
/** @param {string} href @param {...Part} content */
export const outside = (href, ...content) => el('a.outside', { href, target: '_blank', rel: 'noopener noreferrer' }, content);
/** @param {string} text @param {() => unknown} click @param {Attributes} [attributes] */
export const button = (text, click, attributes) => el('button', { type: 'button', click }, attributes, text);
/** @param {...Part} content */
export const muted = (...content) => el('span.muted', content);
/** @param {...Part} content */
export const why = (...content) => el('p.why', content);
/** @param {...Part} parts */
export const columns = (...parts) => el('div.columns', parts);

/** @param {Part[]} content */
export const isEmpty = (content) => !flattened(content).some(Boolean);

/** A part of a view, which is left out if it has no content. @param {Part} title @param {...Part} content */
export const section = (title, ...content) => (isEmpty(content) ? null : el('section', el('h2', title), content));

/** @param {Part} kicker @param {Part} title @param {...Part} lede */
export const heading = (kicker, title, ...lede) =>
  el('div.heading', kicker && el('p.kicker', kicker), el('h1', title), !isEmpty(lede) && el('p.lede', lede));

/** Links of which one is the present view. Each option is [text, route, whether it is chosen]. @param {string} name @param {[string, string, boolean][]} options */
export function choices(name, options) {
  const links = options.map(([text, route, chosen]) => link(route, { 'aria-current': chosen && 'true', 'data-keep': `${name} ${text}` }, text));
  return options.length > 1 && el('div.choices', { role: 'group', 'aria-label': name }, links);
}

/** Single figures, each as [value, what it is]. @param {...([Part, string] | false | undefined)} pairs */
export const facts = (...pairs) =>
  el('dl.facts', pairs.map((pair) => pair && el('div', el('dt', pair[1]), el('dd', pair[0]))));

/** Joins parts as prose does: "a, b and c". @param {Part[]} parts */
export const joined = (parts) => parts.map((part, i) => [i === 0 ? '' : i < parts.length - 1 ? ', ' : ' and ', part]);

/** @param {Part[]} parts */
export const separated = (parts, gap = ' · ') => parts.filter(Boolean).map((part, i) => [i ? gap : '', part]);

/** An element of shell.html. @param {string} selector */
export const fixed = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} name @param {Blob} blob */
export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

/** The same, with each `name` or command set as code. @param {Part} part @returns {Part} */
export function coded(part) {
  if (Array.isArray(part)) return part.map(coded);
  return typeof part === 'string' ? part.split(/`(\w[\w .-]*)`/).map((piece, i) => (i % 2 ? el('code', piece) : piece)) : part;
}
