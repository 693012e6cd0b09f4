"""The words with which a teacher heads a question, an exercise or an answer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

NOT_A_HEADING = 7  # as a level
_PRIVATE = r"notes? (?:pour|aux?|à) (?:les? |l['’])?(?:prof\w*|enseignant\w*|moi)"
_KEY = rf"(?:r[ée]ponses?|corrections?|corrig[ée]e?s?|solutions?|{_PRIVATE})"
# The only words that stand beside it in a label: « Une autre solution », « Corrigé du TP 2 ».
_FILLER = (
    r"(?:\d+|[^\W\d_]|l[ae]s?|une?|autres?|d[eu]s?|aux?|pour|vo(?:ir|tre|s)|afficher|clique[rz]|ici"
    r"|exercices?|questions?|partie|t[pd]|dm|devoir|sujet|possibles?|attendue?s?|propos[ée]e?s?"
    r"|d[ée]taill[ée]e?s?|[ée]l[ée]ments?|proposition|exemple|prof(?:esseur)?)\b"
)
_SIGN = r"<[^>]*>|[^\w|`<]|_"
_LABEL = re.compile(
    rf"(?i)(?P<before>(?:{_SIGN}|{_FILLER})*?)(?P<word>{_KEY}\b|r(?=\d+\s?[.:)]))"
    rf"(?P<after>\d*(?:[\s'’(°–—-]+{_FILLER})*)(?P<close>(?:</\w+>|[\s*_.:!)\]])*)"
)
_IN_A_LINE = re.compile(
    rf"<details\b(?=.*(?i:{_KEY}))|(?<=\s)(?=[*_<]*(?:\w+>)?[RCS])(?:<\w+>|[*_])*"
    rf"(?i:{_KEY}(?: \d+| attendue)?)(?:</\w+>|[*_])*\s?:"
)
_QUESTION = re.compile(
    r"(?m)^[#>\t ]*[*_]*(?:(?i:Question)\s+|Q)(?P<a>\d{1,3})(?!\.?\d)(?=\s*(?:[.:)(*_–—-]|$))"
    r"|\*\*Question\s+(?P<b>\d{1,3})\s*\.\*\*"
)
_NUMBERED = re.compile(r"(?i)[\W_]*(?:(Q)uestion\s+|(Q)|(E)xercice\s+|(P)artie\s+)(\d+|[^\W_])\b")


class Label(NamedTuple):
    """What heads an answer."""

    is_a_reply: bool  # « Réponse », which answers a question, and not « Solution »
    rank: int | None
    length: int  # in its line
    is_alone: bool  # its words do not run on, as those of « Solution naïve » do
    is_bare: bool  # nothing follows it in its line


def label_in(line: str) -> Label | None:
    if not (found := _LABEL.match(line[:300])):
        return None
    is_bare = not line[found.end() :].strip()
    is_alone = is_bare or bool(found["close"].strip())
    has_words_before = re.search(r"[^\W\d_]", re.sub(r"<[^>]*>", "", found["before"]))
    if not is_alone and (has_words_before or found["word"].islower()):
        return None
    if is_bare and line.strip().rstrip(".") == found["word"].lower():
        return None  # the last word of a sentence that was wrapped
    rank = re.search(r"\d+", found["after"])
    length = found.end() if is_alone else found.start("word")
    is_a_reply = found["word"][0] in "rR"
    return Label(is_a_reply, int(rank[0]) if rank else None, length, is_alone, is_bare)


def speaks_of_an_answer(line: str) -> bool:
    return bool(re.search(rf"(?i)\b{_KEY}\b", line))


def question_in(text: str) -> tuple[int, str] | None:
    """The number of the question that a text asks, and what follows that number."""
    if not (found := _QUESTION.search(text)):
        return None
    return int(found["a"] or found["b"]), text[found.end() :].lstrip("*_.:)–—- \n")


def from_the_question(text: str) -> str:
    found = _QUESTION.search(text)
    return text[found.start() :] if found else text


def numbered(line: str) -> tuple[str, str] | None:
    """For « Question 2 », « Exercice 3 » or « Partie A »: its initial, and its number."""
    if not (found := _NUMBERED.match(line)):
        return None
    initial, number = filter(None, found.groups())
    return initial.upper(), number


def level_of(line: str) -> int:
    heading = re.match(r" {0,3}(#{1,6})\s", line)
    return len(heading[1]) if heading else NOT_A_HEADING


def lines_of(text: str) -> Iterator[tuple[str, int]]:
    """Each line, with its level. In a block of code, `#` opens a comment, and no heading."""
    is_code = False
    for line in text.split("\n"):
        is_code ^= line.lstrip().startswith(("```", "~~~"))
        yield line, NOT_A_HEADING if is_code else level_of(line)


def opens_a_section(text: str) -> bool:
    return any(level < NOT_A_HEADING or numbered(line) for line, level in lines_of(text))


def with_labels_first(text: str) -> str:
    """A line that holds a question and then the label of its answer becomes two."""
    lines = []
    for line in text.split("\n"):
        found = None if label_in(line) else _IN_A_LINE.search(line)
        lines += [line[: found.start()].rstrip(), line[found.start() :]] if found else [line]
    return "\n".join(lines)
