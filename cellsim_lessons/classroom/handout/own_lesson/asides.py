"""Code that stands among a teacher's answers: under the heading of one, or tagged `corrige`."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ....tutor.course import Course
from ....tutor.notebook.statements import Statement
from ....tutor.notebook.stubs import STUB
from ....tutor.testing.steps import is_a_test
from .given import added, is_to_write
from .parts import HIDDEN_TESTS, Aside, Part, read_marks
from .starters import heading


def fill_stubs(course: Course, parts: Sequence[Part]) -> None:
    """A cell that is left to write takes its solution from an answer, whose tests become hidden."""
    code = [part for part in parts if part.cell.is_code and not part.cell.is_exercise]
    for part in code:
        if part.aside or part.is_solution or part.is_the_courses:
            continue
        blanks = {one.defined: one for one in added(course, part.cell.source) if is_to_write(one)}
        answers = (other for other in code if other.aside and not other.is_used)
        if blanks and (answer := next((a for a in answers if _defines(a, blanks)), None)):
            tests = takewhile(_only_tests, parts[parts.index(answer) + 1 :])
            _merge(part, [answer, *tests], [*blanks.values()])


def _only_tests(part: Part) -> bool:
    """Whether a cell carries on the answer above it with tests."""
    statements = part.cell.code.statements if part.cell.is_code else ()
    has_tests = any(is_a_test(one.node) for one in statements)
    return part.aside is Aside.IN_A_SECTION and has_tests and not part.cell.code.functions


def _defines(part: Part, names: dict[str, Statement]) -> bool:
    return names.keys() <= {one.defined for one in part.cell.code.statements}


def _merge(part: Part, answers: Sequence[Part], blanks: Sequence[Statement]) -> None:
    statements = [one for answer in answers for one in answer.cell.code.statements]
    last = max(one.rank for one in statements if one.defined in {b.defined for b in blanks})
    solution = "\n\n\n".join(one.text for one in statements[: last + 1])
    lines = part.cell.source.split("\n")
    for blank in reversed(blanks):
        lines[blank.first_line - 1 : blank.node.end_lineno] = (
            [solution] if blank is blanks[0] else []
        )
    if any(is_a_test(one.node) for one in statements[last + 1 :]):
        tests = (one.text for one in statements[last + 1 :])
        lines += [f"### BEGIN {HIDDEN_TESTS}", *tests, f"### END {HIDDEN_TESTS}"]
    part.starter, part.cell.source = part.shown, "\n".join(lines)
    read_marks(part)
    for answer in answers:
        answer.is_used = True


def is_asked_for(part: Part, names: set[str], parts: Sequence[Part]) -> bool:
    """Whether an answer is the one cell of an exercise, which a statement then names."""
    if part.is_used or part.aside is Aside.TAGGED:
        return False
    texts = (other.shown or "" for other in parts[: parts.index(part)] if not other.cell.is_code)
    earlier = {one.defined for other in parts if other is not part for one in other.solution}
    return bool((names - earlier).intersection(re.findall(r"\w+", "\n".join(texts))))


def settle(course: Course, parts: Sequence[Part]) -> None:
    """The answers that are no exercise stay in the corrigé. Some leave a cell to write in."""
    for part in (part for part in parts if part.cell.is_code):
        if part.starter is not None and not part.cell.is_exercise:  # it has no test
            part.shown = part.starter
            part.solution = added(course, part.cell.source)
            _ask(part)
        elif not part.aside or part.cell.is_exercise or part.is_tests:
            continue
        elif part.aside in (Aside.LABELLED, Aside.ANNOUNCED) and not part.is_used:
            part.solution = added(course, part.cell.source)
            part.shown = "\n\n\n".join(_asked_headings(part, parts)) or STUB
            _ask(part)
        else:
            part.kept_back()


def _ask(part: Part) -> None:
    part.tag("exercice")
    part.hidden.append(part.name)


def _asked_headings(part: Part, parts: Sequence[Part]) -> Iterator[str]:
    for one in part.solution:
        if is_asked_for(part, {one.defined}, parts):
            yield heading(one.node, one.source)
