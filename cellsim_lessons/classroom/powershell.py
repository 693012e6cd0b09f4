r"""Mends the arguments that Windows cuts wrongly after a folder such as '.\copies 1G3\'.

The Tab key writes a folder so, and PowerShell 5 passes it on as ".\copies 1G3\". Windows reads the
last two signs as a quote that is part of the name. From there to the next such folder, what was
between quotes is cut at its spaces, and the spaces between arguments are not.
"""

import os
from collections.abc import Sequence

_CUT = "\0"  # no argument can hold it
_SWAPPED = str.maketrans({" ": _CUT, _CUT: " "})


def as_typed(argv: Sequence[str]) -> list[str]:
    for k, argument in enumerate(argv):
        if _is_a_broken_folder(argument):
            stretches = _CUT.join(argv[k:]).split('"')
            stretches[1::2] = [stretch.translate(_SWAPPED) for stretch in stretches[1::2]]
            return [*argv[:k], *filter(None, "\\".join(stretches).split(_CUT))]
    return list(argv)


def _is_a_broken_folder(argument: str) -> bool:
    """No path on Windows holds a quote, but a title may."""
    start, quote, rest = argument.partition('"')
    ends_a_word = bool(quote) and not start.endswith(" ") and rest[:1] in ("", " ")
    return ends_a_word and ("\\" in start or os.path.isdir(start))
