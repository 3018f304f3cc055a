"""Drives a report in Chromium, and finds what a reader would call a fault in its layout."""

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LAPTOP, PHONE = 1280, 390

_FAULTS = """() => {
  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push('the page scrolls sideways');
  const word = document.querySelector('main').innerText.match(/\\bundefined\\b|\\bNaN\\b|\\[object|\\bInfinity%/);
  if (word) faults.push(`the page says ${word}`);
  for (const figure of document.querySelectorAll('figure')) {
    const [name, svg] = [figure.dataset.figure, figure.querySelector('svg')];
    if (!svg?.querySelector('.role-mark > *')) {
      faults.push(`${name} is empty`);
      continue;
    }
    const frame = svg.getBoundingClientRect();
    const room = figure.querySelector('.drawing:not(.wider)')?.getBoundingClientRect() ?? frame;
    const labels = [...svg.querySelectorAll('text')]
      .filter((text) => text.textContent.trim() && text.getAttribute('opacity') !== '0' && !text.closest('.halo'))
      .map((text) => ({ text: text.textContent, box: text.getBoundingClientRect() }));
    labels.forEach(({ text, box }, i) => {
      const beyond = Math.max(frame.left - box.left, box.right - Math.min(frame.right, room.right), frame.top - box.top, box.bottom - frame.bottom);
      if (beyond > 2 || text.endsWith('…')) faults.push(`${name}: ${text} is cut off`);
      for (const other of labels.slice(0, i)) {
        const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
        const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
        if (across > 1 && down > 2) faults.push(`${name}: ${text} overlaps ${other.text}`);
      }
    });
  }
  return faults;
}"""


class Reader:
    """An open report. `complaints` gathers console messages, errors and requests for anything but the file."""

    def __init__(self, browser, path, width=LAPTOP):
        self.page, self.complaints = browser.new_page(viewport={"width": width, "height": 800}), []
        self.page.set_default_timeout(12_000)
        self.page.on("console", lambda message: self.complaints.append(message.text))
        self.page.on("pageerror", lambda error: self.complaints.append(error.stack))
        self.page.on("request", lambda sent: sent.url == path.as_uri() or self.complaints.append(sent.url))
        self.page.goto(path.as_uri())
        self.page.wait_for_selector("main[aria-busy=false]")

    def after(self, action):
        """Does something that leads to another view, and returns that view's heading once it is drawn."""
        self.page.evaluate("document.querySelector('main').removeAttribute('aria-busy')")
        action()
        self.page.wait_for_selector("main[aria-busy=false]")
        return self.page.inner_text("h1")

    def go(self, route):
        return self.after(lambda: self.page.evaluate("route => { location.hash = `#/${route}` }", route))

    def click(self, selector):
        return self.after(self.page.locator(selector).first.click)

    @property
    def text(self):
        return self.page.inner_text("main")

    def layout_faults(self):
        return self.page.evaluate(_FAULTS)
