// Maps that zoom and pan, and the map of themes with its slider for the year.

function highlightTies(route, { holder }) {
  const id = Number(route?.split('/')[1]);
  for (const line of holder.querySelectorAll('.tie line')) line.classList.toggle('lit', itemOf(line).datum.joins.includes(id));
}

const ARROWS = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] };

/** Shows one map after another from the same point of view. Zooming in shows more names. */
class MapStage {
  camera = { zoom: 1, centre: [0, 0] };

  buttons = el('div.choices',
    button('−', () => this.look(1 / 1.6), { 'aria-label': 'Zoom out' }),
    button('+', () => this.look(1.6), { 'aria-label': 'Zoom in' }));

  holder = el('div.map', {
    tabindex: 0,
    role: 'group',
    'aria-label': 'Map. When zoomed in, the arrow keys move it.',
    pointerdown: (event) => Object.assign(this, { grip: event, dragged: false }),
    pointermove: (event) => this.drag(event),
    keydown: (event) => {
      this.dragged = false;
      if (!ARROWS[event.key] || this.camera.zoom === 1) return;
      event.preventDefault();
      this.look(1, ...ARROWS[event.key]);
    },
    wheel: (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.look(event.deltaY < 0 ? 1.1 : 1 / 1.1);
    },
  });

  show(name, year) {
    const found = report.figures[name];
    const options = { year, signals: this.camera, follow: () => this.dragged, pointed: highlightTies };
    this.drawing = new Drawing(report.specs[found.spec], found.tables, options);
    this.holder.style.minHeight = `${this.holder.offsetHeight}px`;
    this.holder.replaceChildren(framed(name, found.title, found.caption, this.drawing));
    return this.holder;
  }

  look(factor, dx = 0, dy = 0) {
    const { camera, drawing } = this;
    if (!drawing.view) return;
    const moved = (value, by) => Math.max(-0.5, Math.min(0.5, value - by / drawing.view.signal('unit')));
    camera.zoom = Math.max(1, Math.min(32, camera.zoom * factor));
    camera.centre = camera.zoom === 1 ? [0, 0] : [moved(camera.centre[0], dx), moved(camera.centre[1], dy)];
    this.holder.classList.toggle('zoomed', camera.zoom > 1);
    drawing.update(camera);
  }

  drag(event) {
    if (!this.grip || !event.buttons || this.camera.zoom === 1) return;
    const [dx, dy] = [event.clientX - this.grip.clientX, event.clientY - this.grip.clientY];
    if (!this.dragged && Math.hypot(dx, dy) < 5) return;
    Object.assign(this, { grip: event, dragged: true });
    this.look(1, dx, dy);
  }
}

function mapView([level = 'themes', chosen]) {
  if (!figuresOf('map').length) return [heading(null, 'The map of themes'), reasons('themes', 'A map needs at least two themes.')];
  const mapped = (kind) => years.filter((year) => report.figures[`map-${kind}-${year}`]);
  const stops = mapped(level);
  const first = Number(chosen ?? stops.at(-1));
  if (!stops.includes(first)) return null;
  const [stage, shown] = [new MapStage(), el('output')];
  const slider = el('input', {
    type: 'range', min: 0, max: stops.length - 1, value: stops.indexOf(first), 'aria-label': 'Year',
    input() {
      history.replaceState(history.state, '', `#/map/${level}/${stops[slider.value]}`);
      turnTo(stops[slider.value]);
      drawAll();
    },
  });
  function turnTo(year) {
    shown.textContent = year;
    slider.setAttribute('aria-valuetext', year);
    return stage.show(`map-${level}-${year}`, year);
  }
  return [
    heading(null, 'The map of themes', 'Related themes lie close together, and each keeps its place through the years. Zoom in for more names.'),
    el('div.controls',
      choices('Level', ['themes', 'areas'].filter((kind) => mapped(kind).length).map((kind) => [capital(kind), `map/${kind}`, kind === level])),
      stops.length > 1 && el('label.slider', 'Year', slider, shown),
      stage.buttons),
    turnTo(first),
  ];
}
