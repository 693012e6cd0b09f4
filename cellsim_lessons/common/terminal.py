"""Output to a pipe or a file, which Windows encodes in a code page that lacks the kit's signs."""

import codecs
import io
import sys

_HANDLER = "cellsim-stand-ins"
_STAND_INS = {"✓": "OK", "✗": "X", "○": "o", "♣": "*", "■": "#", "□": ".", "‸": "^", "−": "-"}


def write_utf8() -> None:
    """For a command of ours, which owns its streams."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def stand_in_for_signs() -> None:
    """For a pupil's script, which keeps its encoding: a sign that it lacks gets a plain one."""
    stream = sys.stdout
    if isinstance(stream, io.TextIOWrapper) and not stream.encoding.lower().startswith("utf"):
        codecs.register_error(_HANDLER, _stand_ins)
        stream.reconfigure(errors=_HANDLER)


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(sign, "?") for sign in signs), error.end
