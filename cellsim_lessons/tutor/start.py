"""Gives the tutor its course, and plugs it into whatever runs the cells."""

from ..common.notebook import IN_BROWSER, basthon_console, shell
from . import memory, words
from .coach import Coach
from .course import Course
from .hosts import basthon, ipython, watch


def start(course: Course) -> None:
    """Nothing happens where the words have a judge already, as they do in marking."""
    if words.judge:
        return
    memory.course, words.judge = course, Coach()
    ipython.load_ipython_extension(shell())
    if basthon_console():
        basthon.equip(basthon_console())
    if IN_BROWSER:
        watch.install()
