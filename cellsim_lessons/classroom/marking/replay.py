"""Replays one copy in a child process, and judges each exercise whenever the child offers it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ...common import limits
from ...common.errors import TOO_SLOW, PupilError
from ...tutor.checker.check import Verdict, check
from ...tutor.checker.finding import Finding, is_finding
from ...tutor.checker.model import Call, Exercise
from ...tutor.checker.observe import Observation
from ...tutor.notebook.statements import Statement
from ..manifest import entry_of
from ..sheets import Sheet
from . import wire
from .runner import Runner, crash
from .script import Script
from .wire import Moment, Order

_MAX_CRASHES = 3
_Offer = tuple[Exercise, Moment, Statement, dict[str, Statement], tuple[str, str]]


class Attempt(NamedTuple):
    moment: Moment
    origin: Statement  # which made this version of the function
    reached: dict[str, Statement]  # the global names that it uses, and what bound each
    verdict: Verdict
    earns: bool

    @property
    def lacks_a_name(self) -> bool:
        error = self.verdict.fault.call.error if self.verdict.fault else None
        return error is not None and error.kind == "NameError"


class Replay:
    """`run` fills `attempts`, with one entry for the plain replay and one for each later one."""

    def __init__(self, sheet: Sheet, script: Script, child: Runner) -> None:
        self.attempts: list[dict[str, list[Attempt]]] = []
        self.failures: dict[Statement, PupilError] = {}
        self.slow: set[Statement] = set()  # stopped, and not given more time since
        self.blocked: set[Statement] = set()  # they hung or crashed, and are not run again
        self._sheet, self._script, self._child = sheet, script, child
        self._exercises = {one.name: one.exercise for one in sheet.checked}
        self._answers: dict[tuple[object, ...], Any] = {}
        self._verdicts: dict[tuple[object, ...], Verdict] = {}
        self._crashes: Counter[tuple[str, object]] = Counter()

    def run(self) -> None:
        if self._missing():
            self._replay(forgiving=False)
        if self._missing():
            self._replay(forgiving=True)
        # In a second round, each check finds the names that later cells have left.
        if any(one.lacks_a_name for name in self._missing() for one in self.attempts[-1][name]):
            self._replay(forgiving=True, rounds=2)

    def earned(self, name: str) -> Attempt | None:
        return next((one for found in self.attempts for one in found[name] if one.earns), None)

    def _missing(self) -> list[str]:
        return [n for n in self._exercises if self._script.may_define(n) and not self.earned(n)]

    def _replay(self, forgiving: bool, rounds: int = 1) -> None:
        """Runs the cells, again after each accident, which is remembered so as to get past it."""
        lendable = {name for e in self._exercises.values() for name in (e.name, *e.lent)}
        lent = [n for n in lendable if forgiving and not (n in self._exercises and self.earned(n))]
        while True:
            is_patient = forgiving and len(self.blocked) < _MAX_CRASHES
            left_out = self.blocked if is_patient else self.blocked | self.slow
            statements = (self._script.forgiving if forgiving else self._script.plain)(left_out)
            order = Order(
                [entry_of(assignment) for assignment in self._sheet.checked],
                *wire.packed(statements),
                limits.SECONDS_PER_EXERCISE if is_patient else limits.SECONDS_AT_FIRST,
                forgiving,
                sorted(lent),
                rounds,
            )
            try:
                self.attempts.append(self._follow(order, statements))
            except _Restart:
                self._child.close()
            else:
                if is_patient:
                    self.slow -= {*statements}
                return

    def _follow(self, order: Order, statements: Sequence[Statement]) -> dict[str, list[Attempt]]:
        found: dict[str, list[Attempt]] = {name: [] for name in self._exercises}
        for exercise, moment, origin, reached, digests in self._offers(order, statements):
            # Of the wrong answers, only these can end on the pupil's page.
            explain = order.forgiving and moment in (Moment.CHECK, Moment.END)
            verdict = self._verdict(exercise, digests, explain)
            self._child.tell(["go", verdict.passed])
            if verdict.written and not origin.is_stub:
                found[exercise.name] += [Attempt(moment, origin, reached, verdict, verdict.passed)]
        return {name: _settled(attempts) for name, attempts in found.items()}

    def _offers(self, order: Order, statements: Sequence[Statement]) -> Iterator[_Offer]:
        """Follows the child, and blames the running statement if it dies, hangs or rambles."""
        running = None
        try:
            line = self._child.begin(order)
            while (message := wire.loads(line)) != ["end"]:
                match message:
                    case ["statement", int(k)]:
                        running = statements[k]
                    case ["stopped", int(k)]:
                        self.slow.add(statements[k])
                    case ["failed", int(k), PupilError() as error]:
                        self.failures[statements[k]] = error
                    case ["offer", name, moment, int(k), str(lent), str(alone), dict(names)]:
                        reached = {used: statements[place] for used, place in names.items()}
                        exercise, digests = self._exercises[name], (alone, lent)
                        yield exercise, Moment(moment), statements[k], reached, digests
                    case _:
                        raise crash()
                line = self._child.next(limits.SECONDS_PER_STATEMENT)
        except (LookupError, RecursionError, TypeError, ValueError):
            if running is None:
                raise ValueError("son code arrête Python dès le départ") from None
            self.blocked.add(running)
            raise _Restart from None

    def _verdict(self, exercise: Exercise, digests: tuple[str, str], explain: bool) -> Verdict:
        """`digests` stand for the function as it is now, without the loans and with them."""
        name, (alone, with_loans) = exercise.name, digests

        def observe(lend: bool) -> Observation:
            read = partial(wire.observation_from, exercise=exercise)
            seen = self._ask(name, with_loans if lend else alone, ["observe", lend], read)
            return failed(seen) if isinstance(seen, PupilError) else seen

        def search() -> Finding:
            error = observe(True).calls[-1][-1].error
            if error and not error.line:  # it killed the child, as a search would
                return Finding()
            found = self._ask(
                name, with_loans, ["search"], partial(wire.loads, is_sound=is_finding)
            )
            if isinstance(found, PupilError):
                return Finding(is_late=found.kind == TOO_SLOW)
            return found  # type: ignore[no-any-return]

        if (key := (name, digests, explain)) not in self._verdicts:
            self._verdicts[key] = check(exercise, observe, search if explain else None)
        return self._verdicts[key]

    def _ask(self, name: str, digest: str, order: list[Any], read: Callable[[bytes], Any]) -> Any:
        """The child's answer, or the `PupilError` that came in its place. It is asked only once."""
        key = name, digest, *order
        if key not in self._answers:
            if self._crashes[name, order[0]] >= _MAX_CRASHES:
                return crash()
            try:
                self._child.tell(order)
                self._answers[key] = read(self._child.next(limits.SECONDS_PER_EXERCISE))
                if self._answers[key] is None:
                    raise crash()
            except PupilError as error:
                self._answers[key] = replace(error)
                self._crashes[name, order[0]] += 1
                raise _Restart from None
        return self._answers[key]


class _Restart(Exception):
    pass


def failed(error: PupilError) -> Observation:
    return Observation([[Call(None, (), error=error)]])


def _settled(attempts: Sequence[Attempt]) -> list[Attempt]:
    """A version that was never checked earns the point only if it is the last one written."""
    telling = [one for one in attempts if one.moment in (Moment.WRITTEN, Moment.CHECK)]
    return [
        one._replace(earns=False)
        if one.moment is Moment.WRITTEN and one is not telling[-1]
        else one
        for one in attempts
    ]
