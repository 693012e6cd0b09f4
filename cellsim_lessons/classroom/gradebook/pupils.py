"""Whose each copy is: by the teacher's word, else the platform's, else the name typed in it."""

import re
from collections import defaultdict
from typing import NamedTuple

from ...common.french import closest
from . import moodle, names
from .book import Book, Choice, Copy, Listed
from .places import is_group


class Pupil(NamedTuple):
    name: str
    rank: int | None = None  # in the class list
    apart: str = ""  # what tells namesakes, or nameless copies, apart


class Register:
    """The class list, and the other people that the copies name."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._worksheets = [
            listed
            for subject in book.subjects.values()
            if subject.worksheet
            for listed in moodle.participants(subject.worksheet)
        ]
        last = [s.worksheet for s in book.subjects.values() if s.worksheet][-1:]
        self._roster = book.roster or (moodle.participants(last[0]) if last else [])
        self.listed = [Pupil(listed.name, k) for k, listed in enumerate(self._roster)]
        self._others: list[Pupil] = []
        self._accounts: dict[tuple[int, str, str, str], Pupil] = {}
        exports = defaultdict(set)
        for copy in book.copies.values():
            if copy.place.kind == "account":
                exports[copy.batch, copy.place.export].add((copy.place.name, copy.place.number))
        for export, accounts in exports.items():
            self._open(export, sorted(accounts))
        for copy in book.copies.values():
            if copy.place.firm and copy.place.kind != "account" and not self.listed:
                self.people(copy.place.name)

    def attribute(self, copy: Copy) -> tuple[list[Pupil], list[str]]:
        """Returns the copy's authors, first the one who handed it in, and any doubts on them."""
        chosen = self._book.choices.get(copy.key, Choice()).owner
        owners = self.people(chosen) if chosen else self._by_place(copy)
        doubts: list[str] = []
        if not owners:
            owners = self.people(copy.typed or copy.place.name)
        elif copy.typed and not chosen:
            signed = self._split(copy.typed)
            partners = [name for name in signed if not any(self._is(name, p) for p in owners)]
            if len(partners) == len(signed):
                doubts.append(f"la copie est signée « {copy.typed} »")
                partners = []
            for name in partners:
                if len(found := self._candidates(name)) == 1 or not self.listed:
                    owners.append(found[0] if len(found) == 1 else self._other(name))
                else:
                    doubts.append(self.trouble(name))
        if not owners:
            return [Pupil("", None, copy.file)], ["nom inconnu"]
        doubts += [self.trouble(p.name) for p in owners if self.listed and p.rank is None]
        return [*dict.fromkeys(owners)], doubts

    def people(self, text: str) -> list[Pupil]:
        """The pupils that `text` names: « A », « A et B », or « A (2) » for a second namesake."""
        people = []
        for name in self._split(text):
            found = self._candidates(name) if self.listed else []
            people.append(found[0] if len(found) == 1 else self._other(name))
        return people

    def trouble(self, name: str) -> str:
        """Why `name` is not one pupil of the list."""
        found = self._candidates(name)
        if len(found) > 1:
            return f"« {name} » peut être {' ou '.join(map(self._label, found[:5]))}"
        if found:
            return f"plusieurs comptes répondent au nom de {found[0].name}"
        close = closest(name, (pupil.name for pupil in self.listed))
        hint = f" (« {close} » ?)" if close else ""
        return f"« {name} » n'est pas dans la liste{hint}"

    def participant(self, listed: Listed) -> Pupil | None:
        """The pupil whom a row of Moodle's worksheet stands for."""
        for (*_, name, number), pupil in self._accounts.items():
            if number == listed.number and names.agree(name, listed.name):
                return pupil
        twins = {o.email for o in self._worksheets if names.same(o.name, listed.name)}
        found = self._certain(listed) or (self._candidates(listed.name) if len(twins) < 2 else [])
        return found[0] if len(found) == 1 else None

    def _open(self, export: tuple[int, str], accounts: list[tuple[str, str]]) -> None:
        """Gives each account of an export its pupil. Two accounts are always two people."""
        claims = defaultdict(list)
        for name, number in accounts:
            rows = [o for o in self._worksheets if o.number == number and names.agree(o.name, name)]
            certain = self._certain(rows[0]) if rows else []
            if not certain and (
                self._is_team(name) or (name == f"Participant {number}" and self.listed)
            ):
                continue
            if len(found := certain or (self._candidates(name) if self.listed else [])) == 1:
                strength = 2 if certain else names.same(name, found[0].name)
                claims[found[0]].append((strength, name, number))
            twin = sum(names.same(name, other) for other, _ in accounts) > 1
            pupil = Pupil(name, None, number) if twin else self._other(name)
            self._accounts[(*export, name, number)] = pupil
        for pupil, rivals in claims.items():
            strength, name, number = max(rivals)
            if [rival[0] for rival in rivals].count(strength) == 1:
                self._accounts[(*export, name, number)] = pupil

    def _is_team(self, name: str) -> bool:
        return is_group(name) or any(names.same(name, row.group) for row in self._worksheets)

    def _certain(self, listed: Listed) -> list[Pupil]:
        """The pupil with this number or, as numbers change between assignments, this email."""
        return [
            pupil
            for pupil, row in zip(self.listed, self._roster, strict=True)
            if row.number == listed.number or (listed.email and row.email == listed.email)
        ][:1]

    def _by_place(self, copy: Copy) -> list[Pupil]:
        """The pupils that the copy's path names, or none if the name typed in it says more."""
        place = copy.place
        if place.kind == "account":
            return self._by_account(copy)
        if self.listed:
            found = [*map(self._candidates, self._split(place.name))]
            if found and all(len(one) == 1 for one in found):
                return [one[0] for one in found]
            if any(found) and names.agree(place.name, copy.typed):  # the copy may say which
                return []
        elif names.agree(place.name, copy.typed) and place.kind == "file":
            is_fuller = len(names.words(place.name)) > len(names.words(copy.typed))
            return self.people(place.name) if is_fuller and place.firm else []
        return self.people(place.name) if place.firm else []

    def _by_account(self, copy: Copy) -> list[Pupil]:
        """The pupil whose account it came from, or the members of a group's account."""
        place = copy.place
        if pupil := self._accounts.get((copy.batch, place.export, place.name, place.number)):
            return [pupil]
        subject = self._book.subjects.get(copy.subject)
        rows = moodle.participants(subject.worksheet) if subject and subject.worksheet else []
        members = (self.participant(row) for row in rows if names.same(row.group, place.name))
        return [pupil for pupil in members if pupil]

    def _is(self, name: str, pupil: Pupil) -> bool:
        """Whether `pupil` may have signed so. Another's exact name is not a short form."""
        exact = [p for p in self.listed or self._others if names.same(name, p.name)]
        return names.same(name, pupil.name) or (not exact and names.agree(name, pupil.name))

    def _split(self, text: str) -> list[str]:
        known = self.listed or self._others
        if any(names.same(text, pupil.name) for pupil in known):
            return [text]
        parts = [name for part in names.split(text) for name in self._split_freely(part)]
        if len(parts) > 1:
            return parts
        return [text] if text else []

    def _split_freely(self, text: str) -> list[str]:
        """« Roy, Ana » is one pupil, even in a class with another Roy and another Ana."""
        parts = names.split(text, freely=True)
        is_short = "," in text and any(len(names.words(part)) < 2 for part in parts)
        is_one = any(names.shortens(text, pupil.name) for pupil in self.listed or self._others)
        return (
            parts
            if parts and all(map(self._candidates, parts)) and not (is_short or is_one)
            else [text]
        )

    def _candidates(self, name: str) -> list[Pupil]:
        known = self.listed or self._others
        numbered = re.fullmatch(r"(.+?)\s*\((\d)\)", name)
        ranks = names.candidates(numbered[1] if numbered else name, [p.name for p in known])
        return [known[k] for k in (ranks[int(numbered[2]) - 1 :][:1] if numbered else ranks)]

    def _label(self, pupil: Pupil) -> str:
        twins = [other for other in self.listed if names.same(other.name, pupil.name)]
        return pupil.name + (f" ({twins.index(pupil) + 1})" if len(twins) > 1 else "")

    def _other(self, name: str) -> Pupil:
        if not (found := [pupil for pupil in self._others if names.same(name, pupil.name)]):
            self._others += (found := [Pupil(name)])
        return found[0]
