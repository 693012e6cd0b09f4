"""A finished animation: one APNG in an <img>, which plays anywhere, and a player over it."""

import io
import os
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from ...common.errors import PupilError, plain_errors
from ...common.files import save_new
from ...common.french import brief, plural
from ...common.message import WRONG, Message, error_blocks, prose
from ...common.notebook import Shown
from ..palette import WHITE, Swatch

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

_GLYPHS = {"": "■", "disc": "●", "square": "■", "diamond": "◆"}


def frames(apng: bytes) -> Iterator["Pixels"]:
    """Decodes each frame in turn: Pillow 10 blends one rightly only if the last was converted."""
    from PIL import Image, ImageSequence

    with Image.open(io.BytesIO(apng)) as source:
        for frame in ImageSequence.Iterator(source):
            yield frame.convert("RGBA")


@dataclass(repr=False, eq=False)
class Film(Shown):
    """Une animation. `erreur` dit ce qui l'a arrêtée avant la fin, ou vaut None."""

    apng: bytes
    images: int
    unit: str  # the word before the player's counter, such as "pas"
    stride: int = 1
    legend: Sequence[tuple[str, Swatch]] = ()
    caption: str = ""
    note: str = ""
    printed: str = ""
    erreur: PupilError | None = None

    def __repr__(self) -> str:
        stopped = f", arrêtée : {self.erreur}" if self.erreur else ""
        return f"<Animation de {plural(self.images, 'image')}{stopped}>"

    @plain_errors
    def enregistrer(self, fichier: str | os.PathLike[str]) -> None:
        """Enregistre l'animation dans un nouveau fichier .gif, ou .png (animé lui aussi)."""
        suffix = Path(fichier).suffix.lower() if isinstance(fichier, str | os.PathLike) else ""
        if suffix not in (".gif", ".png"):
            raise ValueError(
                'Le nom du fichier doit finir par .gif ou .png, comme "ville.gif", '
                f"pas {brief(fichier)}."
            )
        if not self.images:
            raise ValueError("Cette animation n'a aucune image à enregistrer.")
        path = save_new(fichier, self._gif() if suffix == ".gif" else self.apng)
        print(f"Animation enregistrée dans « {path} ».")

    def _gif(self) -> bytes:
        def flattened(frame: "Pixels") -> "Pixels":
            flat = frame.convert("RGB").quantize()
            flat.info = {"duration": frame.info["duration"]}
            return flat

        gif, rest = io.BytesIO(), map(flattened, frames(self.apng))
        next(rest).save(gif, "GIF", save_all=True, append_images=rest, loop=0, optimize=False)
        return gif.getvalue()

    def _repr_html_(self) -> str:
        parts = [self._image(), self._key()] if self.images else []
        if self.note:
            parts.append(f"<div>{prose(self.note)}</div>")
        if self.erreur:
            stopped = Message(WRONG, "L'animation s'est arrêtée.", [*error_blocks(self.erreur)])
            parts.append(stopped._repr_html_())
        if self.printed:
            parts.append(
                f"<details><summary>{prose('Ce que la fonction a écrit avec `print`')}</summary>"
                f"<pre>{escape(self.printed)}</pre></details>"
            )
        if self.images > 1:
            script = files(__package__).joinpath("player.js").read_text(encoding="utf-8")
            lines = (line.strip() for line in script.splitlines())
            script = "\n".join(line for line in lines if line and not line.startswith("//"))
            parts.append(f"<script>{script}</script>")
        # Without these classes, a pupil's "$" would be typeset as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'

    def _image(self) -> str:
        return (
            f'<div class="{"cellsim-film" if self.images > 1 else ""}" '
            f'data-unit="{self.unit}" data-stride="{self.stride}">'
            f'<img alt="Animation de {plural(self.images, "image")}" '
            'style="max-width:100%;margin:0;border:1px solid #aab0b8" '
            f'src="data:image/png;base64,{b64encode(self.apng).decode()}"></div>'
        )

    def _key(self) -> str:
        items = [f"{_sample(swatch)}&nbsp;{prose(label)}" for label, swatch in self.legend]
        if self.caption:
            items.append(prose(self.caption))
        return f'<div style="font-size:90%;margin:4px 0">{" &ensp; ".join(items)}</div>'


def _sample(swatch: Swatch) -> str:
    colour, glyph = swatch.colour, _GLYPHS[swatch.shape]
    if colour == WHITE:  # it would not show on the white background
        colour, glyph = "#8a9099", "□"
    return f'<span style="background-color:{WHITE};padding:0 2px;color:{colour}">{glyph}</span>'
