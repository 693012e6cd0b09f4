"""An animated PNG, written frame by frame.

Pillow's writer holds every frame in memory, and merges equal ones, which a player that counts
frames cannot have. Here a frame is stored whole, or as the pixels that changed, laid over the
previous one; whole frames come often enough for the player to seek quickly.
"""

import struct
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

_WHOLE_EVERY = 50
_LAST_FRAME_MS = 1200


class Apng:
    """Gathers frames. A pixel is an index into `colours` plus 1, or else an RGBA word.

    In both cases 0 is transparent, which is how a frame leaves a pixel of the last one unchanged.
    """

    def __init__(self, colours: NDArray[np.uint8] | None = None) -> None:
        self.size = 0
        self.shape = (0, 0)
        self._colours = colours
        self._bits = 8
        if colours is not None:
            self._bits = next(bits for bits in (2, 4, 8) if len(colours) < 2**bits)
        self._frames: list[tuple[tuple[int, int, int, int], bool, bytes]] = []
        self._previous: NDArray[Any] = np.empty(0)

    def __len__(self) -> int:
        return len(self._frames)

    def add(self, pixels: NDArray[Any]) -> None:
        part, left, top, over = pixels, 0, 0, False
        if len(self) % _WHOLE_EVERY:
            changed = pixels != self._previous
            if np.count_nonzero(changed) < changed.size / 16:
                (top, bottom), (left, right) = (
                    _span(changed.any(axis=1)),
                    _span(changed.any(axis=0)),
                )
                part, over = (pixels * changed)[top:bottom, left:right], True
        data = zlib.compress(_scanlines(np.ascontiguousarray(part).view(np.uint8), self._bits))
        self._frames.append(((part.shape[1], part.shape[0], left, top), over, data))
        self._previous, self.shape = pixels, (pixels.shape[0], pixels.shape[1])
        self.size += len(data)

    def encoded(self, milliseconds: int) -> bytes:
        height, width = self.shape
        kind = 6 if self._colours is None else 3
        chunks = [
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, self._bits, kind, 0, 0, 0))
        ]
        if self._colours is not None:
            chunks += [_chunk(b"PLTE", bytes(3) + self._colours.tobytes()), _chunk(b"tRNS", b"\0")]
        chunks.append(_chunk(b"acTL", struct.pack(">II", len(self), 0)))
        for k, (box, over, data) in enumerate(self._frames):
            delay = milliseconds if k < len(self) - 1 else max(milliseconds, _LAST_FRAME_MS)
            control = struct.pack(">5I2H2B", max(2 * k - 1, 0), *box, delay, 1000, 0, over)
            chunks.append(_chunk(b"fcTL", control))
            chunks.append(
                _chunk(b"fdAT", struct.pack(">I", 2 * k) + data) if k else _chunk(b"IDAT", data)
            )
        return b"\x89PNG\r\n\x1a\n" + b"".join(chunks) + _chunk(b"IEND", b"")


def words(pixels: NDArray[np.uint8]) -> NDArray[np.uint32]:
    """RGB or RGBA pixels as opaque RGBA words."""
    opaque = np.full((*pixels.shape[:-1], 4), 255, dtype=np.uint8)
    opaque[..., :3] = pixels[..., :3]
    return opaque.view(np.uint32)[..., 0]


def indexed(pixels: NDArray[np.uint8]) -> tuple[NDArray[Any], NDArray[np.uint8] | None]:
    """RGB pixels as `Apng` takes them, and their colours if they are few enough for a table."""
    colours, indices = np.unique(words(pixels).ravel(), return_inverse=True)
    if len(colours) > 255:
        return words(pixels), None
    table = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    return (indices + 1).astype(np.uint8).reshape(pixels.shape[:-1]), table


def _span(flags: Any) -> tuple[int, int]:
    """The start and stop of the set flags. It is never empty, as a PNG frame needs a pixel."""
    found = np.flatnonzero(flags)
    return (int(found[0]), int(found[-1]) + 1) if len(found) else (0, 1)


def _scanlines(rows: NDArray[np.uint8], bits: int) -> bytes:
    """Each row as a filter byte of 0, then its values, packed from the high bits down."""
    per_byte = 8 // bits
    lines = np.zeros((len(rows), 1 + -(-rows.shape[1] // per_byte)), dtype=np.uint8)
    for k in range(per_byte):
        values = rows[:, k::per_byte]
        lines[:, 1 : 1 + values.shape[1]] |= values * np.uint8(1 << 8 - bits * (k + 1))
    return lines.tobytes()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
