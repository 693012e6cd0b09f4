"""Small screens: fingers instead of a mouse, and what is too small for them."""

from contextlib import contextmanager

TOO_SMALL = """lab => {
    const shown = (all) => [...lab.querySelectorAll(all)].filter((part) => part.checkVisibility());
    const hasText = (part) => part.matches("input, select, .cs-why") ||
        [...part.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    const text = shown("*").filter(hasText)
        .filter((part) => parseFloat(getComputedStyle(part).fontSize) < 13);
    const targets = shown("button, select, [type=text], .noUi-handle, .widget-label-basic")
        .filter((part) => Math.min(part.offsetWidth, part.offsetHeight) < 32);
    const { left, right } = lab.getBoundingClientRect();
    const cut = shown("button, select, input, .cs-paper, .cs-reading, .widget-readout")
        .filter((part) => {
            const box = part.getBoundingClientRect();
            return box.left < left - 1 || box.right > right + 1;
        });
    return [...text, ...targets, ...cut].map((part) => part.outerHTML.slice(0, 200));
}"""


class Fingers:
    """Each point is (x, y) on the screen."""

    def __init__(self, page, devtools):
        self._page, self._devtools = page, devtools

    def _send(self, kind, points):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def tap(self, target):
        """A point, or a locator."""
        if not isinstance(target, tuple):
            target.scroll_into_view_if_needed()
            box = target.bounding_box()
            target = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self._send("touchStart", [target])
        self._send("touchEnd", [])

    def slide(self, *ways, steps=6):
        """One (start, end) for each finger. They land one after the other, as real ones do."""
        for count in range(1, len(ways) + 1):
            self._send("touchStart", [start for start, _ in ways[:count]])
        for step in range(1, steps + 1):
            along = step / steps
            moved = [[a + (b - a) * along for a, b in zip(*way, strict=True)] for way in ways]
            self._send("touchMove", moved)
        self._send("touchEnd", [])


@contextmanager
def touch_screen(session, width, height):
    devtools = session.context.new_cdp_session(session.page)
    session.page.set_viewport_size({"width": width, "height": height})
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
    try:
        yield Fingers(session.page, devtools)
    finally:
        devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
        devtools.detach()
