"""Makes HTML from the files in `templates/`, which escape every value that is not `Markup`."""

from collections import Counter
from statistics import mean, median

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..common.french import NBSP, number, percent, plural
from ..common.message import RIGHT, WRONG, prose
from .markdown import markdown

_SIGNATURE = '<meta name="generator" content="cellsim-lessons">'

TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(NBSP=NBSP, RIGHT=RIGHT, WRONG=WRONG, SIGNATURE=Markup(_SIGNATURE))
TEMPLATES.globals.update(Counter=Counter, mean=mean, median=median)
TEMPLATES.filters.update(
    number=number, percent=percent, plural=plural, prose=lambda text: Markup(prose(text))
)
TEMPLATES.filters.update(markdown=markdown)


def render(template: str, **values: object) -> str:
    """Half of a character, which a pupil's text may hold, becomes « ? » so that it can be saved."""
    return TEMPLATES.get_template(template).render(values).encode(errors="replace").decode()


def is_signed(content: bytes) -> bool:
    """Whether this page was written by the kit, in any release."""
    return _SIGNATURE.encode() in content[:200]
