"""A pupil's notebook, without a kernel."""

import itertools
import linecache
import textwrap

_numbers = itertools.count()


def run(source, names=None, keep_source=True):
    """Run `source` as a cell, and return the notebook's names."""
    names = {"__name__": "__main__"} if names is None else names
    source, filename = textwrap.dedent(source).strip() + "\n", f"<cellule {next(_numbers)}>"
    if keep_source:
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec"), names)
    return names
