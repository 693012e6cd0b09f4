"""Gives the tutor its course, and plugs it into whatever runs the cells."""

from . import memory, words
from .coach import Coach
from .course import Course
from .hosts import patches


def start(course: Course) -> None:
    """Does nothing if the words have a judge already: at a second call, or in marking."""
    if not words.judge:
        memory.course, words.judge = course, Coach()
        patches.apply_all()
