// Draws a figure's definition with Vega, and makes its marks work as links for mouse and keyboard.

// With `ast`, Vega interprets its expressions, so the page can forbid all evaluation of text as code.
const EMBEDDING = { renderer: 'svg', ast: true, actions: false, defaultStyle: false, hover: false, tooltip() {}, config: report.style };
const COMPACT_BELOW = 500;
const drawings = new Set();
const tip = document.getElementById('tip');

function showTip(lines, x, y) {
  tip.replaceChildren(...lines.filter(Boolean).map((line) => el('div', line)));
  tip.hidden = false;
  const { offsetWidth: width, offsetHeight: height } = tip;
  tip.style.left = `${Math.max(4, Math.min(x + 14, innerWidth - width - 20))}px`;
  tip.style.top = `${y + height + 24 > innerHeight ? y - height - 10 : y + 16}px`;
}

const hideTip = () => { tip.hidden = true; };
const itemOf = (node) => node.closest?.('text, path, line')?.__data__;

function valueLines(datum) {
  const format = (name, value) =>
    typeof value !== 'number' || /year|snapshot|start|end|cutoff|^x$/.test(name) ? value : value.toLocaleString('en', { maximumFractionDigits: 3 });
  return Object.entries(datum)
    .filter(([name, value]) => value != null && !/^(_|link$|number$|id$|concept$|level$)/.test(name))
    .map(([name, value]) => (/^(series|label|name|method)$/.test(name) ? [0, value] : [1, `${name.replaceAll('_', ' ')}: ${format(name, value)}`]))
    .sort((a, b) => a[0] - b[0])
    .map(([, line]) => line);
}

/** A Vega or Vega-Lite definition with its data, its width and the values of its signals. */
function filled(spec, data, width, signals) {
  const set = (signal) => (signal.name in signals ? { ...signal, value: signals[signal.name] } : signal);
  if (spec.marks) {
    const fill = (table) => (table.name in data ? { ...table, values: data[table.name] } : table);
    return { ...spec, width, signals: spec.signals.map(set), data: spec.data.map(fill) };
  }
  const named = spec.params && { params: spec.params.map(set), height: spec.height * (signals.compact ? 1.7 : 1) };
  return { ...spec, width, datasets: data, ...named };
}

/** One drawing in the page. `options.follow(item)` may take over a click, and returns true if it did. */
class Drawing {
  constructor(spec, data, options = {}) {
    Object.assign(this, { spec, data, options });
    this.holder = el('div.drawing', {
      click: (event) => this.follow(event),
      keydown: (event) => event.key === 'Enter' && this.follow(event),
      pointermove: (event) => event.pointerType === 'mouse' && this.point(event.target, event.clientX, event.clientY),
      pointerleave: () => this.point(this.holder),
      focusin: ({ target }) => this.point(target, target.getBoundingClientRect().left, target.getBoundingClientRect().bottom),
      focusout: () => this.point(this.holder),
    });
    drawings.add(this);
  }

  async draw() {
    const { spec, holder, options } = this;
    this.width = holder.clientWidth;
    const width = Math.max(this.width, options.least ?? 260);
    const full = filled(spec, structuredClone(this.data), width, { compact: width < COMPACT_BELOW, ...options.signals });
    this.view?.finalize();
    const scrolled = holder.scrollLeft;
    holder.style.minHeight = `${holder.offsetHeight}px`;
    this.view = (await vegaEmbed(holder, full, EMBEDDING)).view;
    this.makeLinks();
    holder.classList.toggle('wider', width > this.width);
    holder.style.minHeight = '';
    holder.scrollLeft = scrolled;
  }

  async update(signals) {
    for (const [name, value] of Object.entries(signals)) this.view.signal(name, value);
    await this.view.runAsync();
    this.makeLinks();
  }

  makeLinks() {
    this.holder.setAttribute('role', 'group');
    this.marks = [...this.holder.querySelectorAll('text, path, line')].filter((node) => this.routeOf(node));
    for (const node of this.marks) {
      node.classList.add('linked');
      if (node.tagName !== 'text') continue;
      setAttributes(node, { tabindex: 0, role: 'link', 'aria-label': describe(this.routeOf(node)).filter(Boolean).join('. ') });
      node.closest('[aria-hidden]')?.removeAttribute('aria-hidden');
    }
    this.options.drawn?.(this);
  }

  /** Where a mark leads. A name on an axis leads where its row does. */
  routeOf(node) {
    const item = itemOf(node);
    if (!item?.datum) return null;
    if (item.mark.role === 'axis-label') return this.data.rows?.find((row) => (row.label ?? row.name) === item.datum.value)?.link;
    return item.mark.interactive ? item.datum.link : null;
  }

  follow({ target }) {
    const route = this.routeOf(target);
    if (!this.options.follow?.(itemOf(target), route) && route) location.hash = `#/${route}`;
  }

  point(node, x, y) {
    const [item, route] = [itemOf(node), this.routeOf(node)];
    if (item?.tooltip && item.mark.marktype !== 'line' && item.mark.marktype !== 'area') showTip(valueLines(item.datum), x, y);
    else if (route) showTip(describe(this.options.year ? `${route}?${this.options.year}` : route), x, y);
    else hideTip();
    this.options.pointed?.(route, this);
  }

  async download(name, format) {
    const svg = new Blob([await this.view.toSVG()], { type: 'image/svg+xml' });
    if (format === 'svg') return save(`${name}.svg`, svg);
    return (await this.view.toCanvas(300 / 72)).toBlob((png) => save(`${name}.png`, png));
  }
}

function framed(name, title, caption, drawing, controls) {
  const download = (format) => button(format.toUpperCase(), () => drawing.download(name, format), { 'aria-label': `Save as ${format.toUpperCase()}` });
  return el('figure', { 'data-figure': name },
    el('div.title', el('h3', title), el('span.downloads', download('svg'), download('png'))),
    controls, drawing.holder, el('figcaption', caption));
}

/** One of the study's figures, or nothing if the study has too little data for it. */
function figure(name, options = {}) {
  const found = report.figures[name];
  if (!found) return null;
  return framed(name, found.title, found.caption, new Drawing(report.specs[found.spec], found.tables, options));
}

/** Draws what is new or has changed width, and lets go of what has left the page. */
async function drawAll() {
  for (const drawing of [...drawings]) {
    if (!drawing.holder.isConnected) {
      drawing.view?.finalize();
      drawings.delete(drawing);
    } else if (drawing.width !== drawing.holder.clientWidth) {
      await drawing.draw();
      await new Promise((resume) => setTimeout(resume));
    }
  }
}
