"""Chance that falls the same way at every check."""

import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def seeded() -> Iterator[None]:
    """Gives the same draws at every check, then puts the notebook's generators back."""
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        random.seed(1971)
        if numpy := sys.modules.get("numpy"):
            undo.callback(numpy.random.set_state, numpy.random.get_state())
            numpy.random.seed(1971)
        yield
