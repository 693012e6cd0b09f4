"""What a name needs, read from source. `guard/walk.py` does the same for live functions."""

import ast
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence, Set
from typing import Protocol, TypeVar

from .statements import Statement


class Binder(Protocol):
    """A piece of code: a statement, or a whole cell."""

    @property
    def binds(self) -> Set[str]: ...

    @property
    def reads(self) -> Set[str]: ...


B = TypeVar("B", bound=Binder)
H = TypeVar("H", bound=Hashable)


def closure(start: Iterable[H], needs: Callable[[H], Iterable[H]]) -> list[H]:
    """`start` and all that it leads to, each after what it needs. A cycle does no harm."""
    done: list[H] = []
    seen: set[H] = set()
    pending = [(item, False) for item in reversed([*start])]
    while pending:
        item, is_served = pending.pop()
        if is_served:
            done.append(item)
        elif item not in seen:
            seen.add(item)
            pending.append((item, True))
            pending += [(need, False) for need in reversed([*needs(item)])]
    return done


def names_needed(
    pieces: Iterable[Binder], names: Iterable[str], given: Container[str] = ()
) -> set[str]:
    """`names`, and all that is read to make them. A name in `given` comes ready made."""
    reads = defaultdict[str, set[str]](set)
    for piece in pieces:
        for name in piece.binds:
            if name not in given:
                reads[name] |= piece.reads
    return set(closure(names, reads.__getitem__))


def needed(pieces: Sequence[B], names: Iterable[str], given: Container[str] = ()) -> list[B]:
    """The pieces that it takes to make `names`, in their own order."""
    wanted = {name for name in names_needed(pieces, names, given) if name not in given}
    return [piece for piece in pieces if piece.binds & wanted]


def with_fillers(statements: Sequence[Statement]) -> tuple[Statement, ...]:
    """A loop or a call that reads a variable may fill it, and so counts as binding it."""
    data = {name for one in statements if isinstance(one.node, ast.Assign) for name in one.binds}
    return tuple(
        one._replace(binds=one.binds | one.reads & data)
        if isinstance(one.node, ast.For) or not one.binds
        else one
        for one in statements
    )
