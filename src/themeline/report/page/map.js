// The map, with a slider for the year. Zooming in shows more names.

function highlightTies(route, { holder }) {
  const id = Number(route?.split('/')[1]);
  for (const line of holder.querySelectorAll('.tie line')) line.classList.toggle('lit', itemOf(line).datum.joins.includes(id));
}

function mapView([level = 'themes', chosen]) {
  const name = (kind, year) => `map-${kind}-${year}`;
  const mapped = (kind) => years.filter((year) => report.figures[name(kind, year)]);
  if (!figuresOf('map').length) return [heading(null, 'The map of themes'), reasons('themes', 'A map needs at least two themes.')];
  const stops = mapped(level);
  let year = Number(chosen ?? stops.at(-1));
  if (!stops.includes(year)) return null;
  const camera = { zoom: 1, centre: [0, 0] };
  const [stage, shown] = [el('div.map'), el('output')];
  let drawing;

  function show() {
    const found = report.figures[name(level, year)];
    drawing = new Drawing(report.specs[found.spec], found.tables, { year, signals: camera, follow: () => dragged, pointed: highlightTies });
    stage.style.minHeight = `${stage.offsetHeight}px`;
    stage.replaceChildren(framed(name(level, year), found.title, found.caption, drawing));
    shown.textContent = year;
    slider.setAttribute('aria-valuetext', year);
  }

  function look(factor, dx = 0, dy = 0) {
    const unit = drawing.view.signal('unit');
    camera.zoom = Math.max(1, Math.min(32, camera.zoom * factor));
    const within = (value) => Math.max(-0.5, Math.min(0.5, value));
    camera.centre = camera.zoom === 1 ? [0, 0] : [within(camera.centre[0] - dx / unit), within(camera.centre[1] - dy / unit)];
    stage.classList.toggle('zoomed', camera.zoom > 1);
    drawing.update(camera);
  }

  let [grip, dragged] = [null, false];
  setAttributes(stage, {
    tabindex: 0,
    role: 'group',
    'aria-label': 'Map. When zoomed in, the arrow keys move it.',
    pointerdown(event) { [grip, dragged] = [event, false]; },
    pointermove(event) {
      if (!grip || !event.buttons || camera.zoom === 1) return;
      const [dx, dy] = [event.clientX - grip.clientX, event.clientY - grip.clientY];
      if (!dragged && Math.hypot(dx, dy) < 5) return;
      [grip, dragged] = [event, true];
      look(1, dx, dy);
    },
    keydown(event) {
      dragged = false;
      const step = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] }[event.key];
      if (!step || camera.zoom === 1) return;
      event.preventDefault();
      look(1, ...step);
    },
  });
  stage.addEventListener('wheel', (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    look(event.deltaY < 0 ? 1.1 : 1 / 1.1);
  }, { passive: false });

  const slider = el('input', {
    type: 'range', min: 0, max: stops.length - 1, value: stops.indexOf(year), 'aria-label': 'Year',
    input() {
      year = stops[slider.value];
      history.replaceState(history.state, '', `#/map/${level}/${year}`);
      show();
      drawAll();
    },
  });
  show();
  return [
    heading(null, 'The map of themes', 'Related themes lie close together, and each keeps its place through the years. Zoom in for more names.'),
    el('div.controls',
      choices('Level', ['themes', 'areas'].filter((kind) => mapped(kind).length).map((kind) => [capital(kind), `map/${kind}`, kind === level])),
      stops.length > 1 && el('label.slider', 'Year', slider, shown),
      el('div.choices', button('−', () => look(1 / 1.6), { 'aria-label': 'Zoom out' }), button('+', () => look(1.6), { 'aria-label': 'Zoom in' }))),
    stage,
  ];
}
