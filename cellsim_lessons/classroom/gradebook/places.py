"""What a file's path says of its owner."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from ...common.french import folded
from . import names

Parts = tuple[str, ...]
# Moodle's default group has no number.
_MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_")
_SUFFIXES = re.compile(r"(?i)(\.(ipynb|json|txt|zip))+$|\.[a-z0-9]{1,4}$")
_NOISE = re.compile(r"(?i)\(\d+\)|-copy\d+|\bcopie\b( de\b)?|-neuve(-\d+)?|\buntitled\d*")
_GENERIC = ("mes-lecons", "eleves", "copies", "notebooks", "rendu", "devoir", "lecon", "notebook")
_GROUP = re.compile(
    r"(classe|group|gr|equipe|team|binome|lycee|seconde|premiere|terminale|l[123]|1e?re|2n?de"
    r"|[12t]g|tle|t\d)e?\d*"
)
_COMMON = re.compile(
    r"(nsi|snt|info(rmatique)?|python|jupyter|cellsim|t[pd]|d[ms]|projets?|exercices?|exos?|cours"
    r"|seances?|semaine|mon|mes|ma|travail|travaux|documents?|fichiers?|dossier|nouveau|images?|img"
    r"|figures?|src|code|v|version|finale?|brouillons?|ancien(ne)?s?|old|sauvegardes?|retards?"
    r"|rapport|readme|lisez|moi|consignes?|sujets?|liste|index|notes?|de|du|la|le|les)?\d*"
)


class Place(NamedTuple):
    name: str = ""
    kind: str = "file"  # what bears the name: a "file", a "folder", or a platform's "account"
    firm: bool = False  # it outranks the name typed in the copy
    number: str = ""  # the account's, which holds for one Moodle assignment only
    export: str = ""  # the folder that holds that assignment's accounts


def is_group(name: str) -> bool:
    return any(map(_GROUP.fullmatch, names.words(name)[:1]))


def is_common(name: str) -> bool:
    return all(map(_COMMON.fullmatch, names.words(name)))


def names_an_owner(part: str, listed: Sequence[str]) -> bool:
    name = re.sub(r"(?i)\.zip$", "", part)
    return bool(_MOODLE.match(part)) or any(names.same(name, pupil) for pupil in listed)


def places(
    paths: Sequence[Parts],
    typed: Mapping[Parts, str],
    titles: Iterable[str],
    listed: Sequence[str] = (),
) -> list[Place]:
    """The place of each of `paths`. `typed` holds the name that was typed in each copy."""
    tree = _Tree(paths, typed, titles, listed)
    found = [_account(parts) or tree.place(parts) for parts in paths]
    # A name typed in two copies belongs to the one whose path bears it.
    taken = {p.name for k, p in enumerate(found) if names.agree(p.name, typed.get(paths[k], ""))}
    for k, (parts, place) in enumerate(zip(paths, found, strict=True)):
        written = typed.get(parts, "")
        borrowed = written and any(names.same(written, name) for name in taken)
        if borrowed and _is_name(place.name) and not names.agree(place.name, written):
            found[k] = place._replace(firm=True)
    return found


def _account(parts: Parts) -> Place | None:
    for depth, part in enumerate(parts):
        if found := _MOODLE.match(part):
            name, number = names.tidy(found[1]), found[2] or ""
            if name == "Participant":
                name += f" {number}"
            return Place(name, "account", True, number, "/".join(parts[:depth]))
    return None


def _is_name(text: str, least: int = 1) -> bool:
    """Whether `text` looks like a person's name: `least` capitalised words, and not a class's."""
    capitals = [word for word in text.split() if word[0].isupper() and not is_common(word)]
    return len(capitals) >= least and not is_group(text)


class _Tree:
    def __init__(
        self,
        paths: Sequence[Parts],
        typed: Mapping[Parts, str],
        titles: Iterable[str],
        listed: Sequence[str],
    ) -> None:
        words = sorted({*titles, *_GENERIC}, key=len, reverse=True)
        patterns = (r"[\W_]+".join(re.findall(r"[^\W_]+", folded(word))) for word in words)
        self._titles = re.compile(rf"(?<![^\W_])({'|'.join(filter(None, patterns))})(?![^\W_])")
        self._typed, self._listed = typed, listed
        self._people = {*typed.values(), *listed} - {""}
        levels = zip(*(parts[:-1] for parts in paths), strict=False)
        self._shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
        inside = defaultdict(set)
        for parts in typed:
            for depth, name in enumerate(self._names(parts)):
                if depth and name:
                    inside[parts[:depth]].add((name, depth < len(parts) - 1))
        self._classes = {folder for folder in inside if self._is_class(folder, inside[folder])}

    def place(self, parts: Parts) -> Place:
        found = []
        for depth, name in enumerate(self._names(parts)):
            is_folder = depth < len(parts) - 1
            if not name or parts[: depth + 1] in self._classes:
                continue
            if depth < self._shared:  # the folder of the whole class, unless only one pupil is here
                is_listed = any(names.same(name, pupil) for pupil in self._listed)
                if is_listed or all(names.agree(name, t) for t in self._typed.values()):
                    found.append((0, Place(name, "folder")))
                elif len(self._typed) == 1:
                    found.append((3 if _is_name(name) else 5, Place(name, "folder")))
                continue
            # Capytale and the ENTs write « NOM Prénom ».
            firm = _is_name(name, 2) and (is_folder or name.split()[0].isupper())
            if firm or self._is_known(name):
                rank = 1
            elif is_common(name) or is_group(name):
                rank = 4
            else:
                rank = 2 if is_folder or _is_name(name) else 4
            found.append((rank, Place(name, "folder" if is_folder else "file", firm)))
        return min(found, key=lambda pair: pair[0], default=(0, Place()))[1]

    def _is_class(self, folder: Parts, inside: set[tuple[str, bool]]) -> bool:
        """Whether several pupils share `folder`. `inside` says which of its names are folders."""
        own = self._telling(folder[-1])
        if self._is_known(own):
            return False
        several = {name for name, _ in inside if not is_common(name)}
        people = {
            name
            for name, is_folder in inside
            if self._is_known(name) or _is_name(name, 1 if is_folder else 2)
        }
        files = {name for name, is_folder in inside if not is_folder} & several
        crowded = len(several) > 1 if is_group(own) else len(files) > 2 and not _is_name(own, 2)
        return crowded or len(people) > 1

    def _is_known(self, name: str) -> bool:
        return any(names.same(name, person) for person in self._people)

    def _names(self, parts: Parts) -> list[str]:
        return [*map(self._telling, [*parts[:-1], _SUFFIXES.sub("", parts[-1])])]

    def _telling(self, part: str) -> str:
        """What is left of a file's name without the lesson's title and what systems add."""
        text = _NOISE.sub(" ", re.sub(r"(?i)\.zip$", "", part))
        same_length = "".join(folded(letter)[:1] or letter for letter in text)
        for found in reversed(list(self._titles.finditer(same_length))):
            text = text[: found.start()] + text[found.end() :]
        return names.tidy(text.replace("_", " ")).strip(" -.")
