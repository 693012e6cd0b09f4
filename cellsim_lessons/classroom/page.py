"""The frame of every HTML page: one file, which loads nothing and runs nothing."""

from html import escape
from importlib.resources import files

_SIGNATURE = '<meta name="generator" content="cellsim-lessons">'
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def page(title: str, body: str, style: str = "") -> str:
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8") + style
    return (
        f'<!DOCTYPE html>\n<html lang="fr"><head><meta charset="utf-8">{_SIGNATURE}\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}</style></head>\n"
        f"<body>\n{body}\n</body></html>\n"
    )


def encoded(html: str) -> bytes:
    return html.encode(errors="replace")  # a pupil's text may hold half of a character


def is_signed(content: bytes) -> bool:
    """Whether it is one of our pages."""
    return _SIGNATURE.encode() in content[:200]
