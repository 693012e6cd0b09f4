"""Whose each copy is: by the platform's word, else by the name typed in it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...common.french import closest
from . import moodle, names
from .book import Book, Copy, Listed, Pupil
from .places import is_group


class Attribution(NamedTuple):
    owners: list[str]  # first the one who handed it in
    concerns: list[str]


class Register:
    """The class list, and the other people that the copies name. A pupil is a key."""

    def __init__(self, book: Book, participants: Sequence[Listed] = ()) -> None:
        """`participants` are those of the worksheets that come with the copies to attribute."""
        self._book, self.participants = book, participants

    def name(self, pupil: str) -> str:
        return self._book.pupils[pupil].name

    def label(self, pupil: str) -> str:
        """The name, with its rank if the list has namesakes."""
        twins = [one for one in self._book.roster if names.same(self.name(one), self.name(pupil))]
        rank = f" ({twins.index(pupil) + 1})" if len(twins) > 1 and pupil in twins else ""
        return self.name(pupil) + rank

    def enrol(self, rows: Sequence[str]) -> None:
        """Makes these names the class list. A pupil stays the same where nothing is in doubt."""
        found = self._by_same_name(rows)
        found |= self._by_longer_or_shorter_name(rows, found)
        self._book.roster, self._book.has_own_list = [], True
        for k, name in enumerate(rows):
            self._list(found.get(k) or self._new(name), name)

    def _by_same_name(self, rows: Sequence[str]) -> dict[int, str]:
        """Namesakes keep their order, provided that none has come or gone."""
        book, found = self._book, dict[int, str]()
        for name in rows:
            ranks = [k for k, other in enumerate(rows) if names.same(name, other)]
            known = self._listed_last(self._namesakes(name))
            known.sort(key=lambda pupil: book.roster.index(pupil) if pupil in book.roster else 0)
            if len(known) == len(ranks):
                found |= dict(zip(ranks, known, strict=True))
        return found

    def _by_longer_or_shorter_name(
        self, rows: Sequence[str], found: dict[int, str]
    ) -> dict[int, str]:
        listed = [key for key, pupil in self._book.pupils.items() if pupil.listed_in]
        left = [pupil for pupil in self._listed_last(listed) if pupil not in found.values()]
        new = [k for k in range(len(rows)) if k not in found]
        pairs = [(k, p) for k in new for p in left if names.agree(rows[k], self.name(p))]
        return {
            k: p for k, p in pairs if sum(k == rank or p == other for rank, other in pairs) == 1
        }

    def _listed_last(self, pupils: list[str]) -> list[str]:
        last = max((self._book.pupils[pupil].listed_in for pupil in pupils), default=0)
        return [pupil for pupil in pupils if self._book.pupils[pupil].listed_in == last]

    def rename(self, former: str, listed: str) -> bool:
        """If `former` has left the list and `listed` has no copy yet, makes them one pupil."""
        book = self._book
        is_used = any(listed in copy.owners for copy in book.copies.values())
        if is_used or not (self.is_unlisted(former) and book.pupils[former].listed_in):
            return False
        book.roster[book.roster.index(listed)] = former
        book.pupils[former], book.pupils[listed] = book.pupils[listed], Pupil("")
        book.accounts |= {account: former for account, p in book.accounts.items() if p == listed}
        return True

    def admit(self, accounts: Sequence[Listed]) -> list[str]:
        """The pupils of a Moodle worksheet. They make the class list, unless one was given."""
        pupils = [self._holder(account, accounts) for account in accounts]
        for pupil, account in zip(pupils, accounts, strict=True):
            if not self._book.has_own_list and pupil not in self._book.roster:
                self._list(pupil, account.name)
        return pupils

    def attribute(self, batch: Sequence[Copy]) -> list[Attribution]:
        exports = defaultdict(set)
        for place in (copy.place for copy in batch):
            if place.kind == "account":
                exports[place.export].add(Listed(place.name, place.number))
            elif place.firm and not self._book.roster:
                self.people(place.name)  # its spelling then outranks any that was typed
        senders = [self._senders(copy, sorted(exports[copy.place.export])) for copy in batch]
        return [self._signed(copy, found) for copy, found in zip(batch, senders, strict=True)]

    def attribute_again(self, wanted: Collection[Copy]) -> Iterator[tuple[Copy, Attribution]]:
        """Attributes the `wanted` copies again, each beside those that it came with."""
        for edition in sorted({copy.edition for copy in wanted}):
            batch = [copy for copy in self._book.copies.values() if copy.edition == edition]
            yield from (
                pair for pair in zip(batch, self.attribute(batch), strict=True) if pair[0] in wanted
            )

    def people(self, text: str) -> list[str]:
        """The pupils that `text` names: « A », « A et B », or « A (2) » for a second namesake."""
        people = []
        for name in self._split(text):
            found = self._candidates(name) if self._book.roster else []
            people.append(found[0] if len(found) == 1 else self._other(name))
        return list(dict.fromkeys(people))

    def is_unlisted(self, pupil: str) -> bool:
        return bool(self._book.roster) and pupil not in self._book.roster

    def trouble(self, name: str) -> str:
        """Why `name` is not one pupil of the list."""
        found = self._candidates(name)
        if len(found) > 1:
            return f"« {name} » peut être {' ou '.join(map(self.label, found[:5]))}"
        if found:
            return f"« {name} » n'est peut-être pas {self.name(found[0])}"
        close = closest(name, map(self.name, self._book.roster))
        hint = f" (« {close} » ?)" if close else ""
        return f"« {name} » n'est pas dans la liste{hint}"

    def recorded(self, account: Listed) -> str:
        """The pupil to whom this account is known to belong, by its number or its email."""
        accounts = reversed(self._book.accounts.items())
        known = [(one, pupil) for one, pupil in accounts if names.agree(one.name, account.name)]
        by_number = [pupil for one, pupil in known if one.number == account.number]
        by_email = [pupil for one, pupil in known if one.email and one.email == account.email]
        return next(iter(by_number + by_email), "")

    def _holder(self, account: Listed, beside: Sequence[Listed]) -> str:
        """An account's pupil, which is recorded. Two accounts side by side are two people."""
        pupil = self.recorded(account)
        if not pupil or self.is_unlisted(pupil):
            others = [other.name for other in beside if other != account]
            if listed := self._claimed(account.name, others):
                pupil = listed
            elif not pupil and any(names.same(account.name, other) for other in others):
                pupil = self._new(account.name, account.number)
            elif not pupil:
                pupil = self._other(account.name)
        if account.number:
            for known in self._book.accounts:
                if known.number == account.number and names.agree(known.name, account.name):
                    self._book.accounts[known] = pupil
            self._book.accounts[account] = pupil
        return pupil

    def _claimed(self, name: str, others: Sequence[str]) -> str:
        """The one listed pupil whom `name` means, unless another name means them as surely."""
        if not self._book.roster or len(found := self._candidates(name)) != 1:
            return ""
        exact = self.name(found[0])
        rivals = [other for other in others if names.agree(other, exact)]
        rivals = [other for other in rivals if self._candidates(other) == found]
        if names.same(name, exact):
            rivals = [other for other in rivals if names.same(other, exact)]
        return "" if rivals else found[0]

    def _senders(self, copy: Copy, accounts: Sequence[Listed]) -> list[str]:
        """The pupils that the copy's path names, or none if the name typed in it says more."""
        place = copy.place
        if place.kind == "account":
            return self._by_account(copy, accounts)
        if self._book.roster:
            found = [*map(self._candidates, self._split(place.name))]
            if found and all(len(one) == 1 for one in found):
                return [one[0] for one in found]
            if any(found) and names.agree(place.name, copy.typed):  # the copy may say which
                return []
        elif names.agree(place.name, copy.typed) and place.kind == "file":
            is_fuller = len(names.words(place.name)) > len(names.words(copy.typed))
            is_a_name = place.firm or self._namesakes(place.name)
            return self.people(place.name) if is_fuller and is_a_name else []
        return self.people(place.name) if place.firm else []

    def _by_account(self, copy: Copy, beside: Sequence[Listed]) -> list[str]:
        """The pupil whose account it came from, or the members of a group's account."""
        account = Listed(copy.place.name, copy.place.number)
        if not self.recorded(account):
            worksheet = self._book.subjects[copy.subject].worksheet if copy.subject else []
            rows = self.participants or moodle.participants(worksheet)
            if members := [row for row in rows if names.same(row.group, account.name)]:
                return [*map(self.recorded, members)]
            is_anonymous = account.name == moodle.anonymous(account.number)
            if is_group(account.name) or (is_anonymous and self._book.roster):
                return []
        return [self._holder(account, beside)]

    def _signed(self, copy: Copy, senders: list[str]) -> Attribution:
        """The senders, and the partners who signed with them."""
        if not senders:
            owners = self.people(copy.typed or copy.place.name)
            return Attribution(owners or [self._new("", copy.file)], [])
        signed = self._split(copy.typed)
        partners = [name for name in signed if not any(self._is(name, p) for p in senders)]
        if signed and partners == signed:
            return Attribution(senders, [f"la copie est signée « {copy.typed} »"])
        owners, concerns = list(senders), []
        for name in partners:
            if len(found := self._candidates(name)) == 1:
                owners += found
            elif self._book.roster:
                concerns.append(self.trouble(name))
            else:
                owners.append(self._other(name))
        return Attribution(list(dict.fromkeys(owners)), concerns)

    def _is(self, name: str, pupil: str) -> bool:
        """Whether `pupil` may have signed so. Another's exact name is not a short form."""
        is_exact = any(names.same(name, other) for other in map(self.name, self._known()))
        return (names.same if is_exact else names.agree)(name, self.name(pupil))

    def _split(self, text: str) -> list[str]:
        if any(names.same(text, name) for name in map(self.name, self._known())):
            return [text]
        parts = [name for part in names.split(text) for name in self._split_freely(part)]
        if len(parts) > 1:
            return parts
        return [text] if text else []

    def _split_freely(self, text: str) -> list[str]:
        """« Roy, Ana » is one pupil, even in a class with another Roy and another Ana."""
        parts = names.split(text, freely=True)
        is_short = "," in text and any(len(names.words(part)) < 2 for part in parts)
        is_one = any(names.shortens(text, name) for name in map(self.name, self._known()))
        if is_short or is_one or not parts or not all(map(self._candidates, parts)):
            return [text]
        return parts

    def _known(self) -> list[str]:
        return self._book.roster or [key for key, p in self._book.pupils.items() if not p.apart]

    def _candidates(self, name: str) -> list[str]:
        known, numbered = self._known(), re.fullmatch(r"(.+?)\s*\((\d)\)", name)
        ranks = names.candidates(numbered[1] if numbered else name, [*map(self.name, known)])
        return [known[k] for n, k in enumerate(ranks, 1) if not numbered or n == int(numbered[2])]

    def _namesakes(self, name: str) -> list[str]:
        pupils = self._book.pupils.items()
        return [key for key, pupil in pupils if not pupil.apart and names.same(name, pupil.name)]

    def _other(self, name: str) -> str:
        """The pupil of that name outside the list."""
        found = [pupil for pupil in self._namesakes(name) if pupil not in self._book.roster]
        if len(found) > 1:  # the namesakes of an earlier list
            found = [pupil for pupil in found if not self._book.pupils[pupil].listed_in]
        return found[0] if found else self._new(name)

    def _new(self, name: str, apart: str = "") -> str:
        key = f"p{len(self._book.pupils)}"
        self._book.pupils[key] = Pupil(name, apart)
        return key

    def _list(self, pupil: str, name: str) -> None:
        self._book.pupils[pupil] = Pupil(name, listed_in=self._book.edition + 1)
        self._book.roster.append(pupil)
