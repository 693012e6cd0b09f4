"""Keeps the headline of a tall verdict on the screen."""

# Maj + Entrée selects the next cell, which the browser holds still while the verdict grows above
# it. In any other case, such as a notebook that is reopened, the page must not move.
_SCRIPT = """<script>{
const box = document.currentScript?.parentElement;
requestAnimationFrame(() => setTimeout(() => {
  const page = box?.closest(".jp-WindowedPanel-outer");
  if (!page || !box.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active")) return;
  const hidden = page.getBoundingClientRect().top + 8 - box.getBoundingClientRect().top;
  if (hidden > 0) page.scrollBy(0, -hidden);
}, 100));
}</script>"""


class InView:
    """A block of a `Message`, which shows nothing."""

    def as_html(self) -> str:
        return _SCRIPT

    def as_text(self) -> str:
        return ""
