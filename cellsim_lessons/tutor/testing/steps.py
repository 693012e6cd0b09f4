"""A teacher's tests as steps, run one by one under the guard: in a lesson and in marking alike."""

import ast
import linecache
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple

from ...common.errors import PupilError
from ..checker.observe import RUNAWAYS
from ..guard import Guarded
from ..guard.asserts import recording
from ..guard.explain import explained
from ..guard.rewrite import parsed, rewritten
from ..notebook.statements import read_code

if TYPE_CHECKING:  # it is slow to import, and few notebooks need it
    import doctest

Names = dict[str, Any]  # a notebook's
EXAMPLE = "example"  # the kind of `PupilError` for a doctest's example that shows something else
_MAX_SHOWN = 100_000
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Step(NamedTuple):
    source: str
    counts: bool = False  # as a test, or else it only prepares the next ones
    example: "doctest.Example | None" = None


class Outcome(NamedTuple):
    """Plain data, so that one process can run the tests and another tell of them."""

    checks: int = 0
    passed: int = 0
    failures: tuple[str, ...] = ()  # for each step that fails, its rank and what came of it
    step: str = ""  # the first of them
    error: PupilError | None = None
    # Why the answer is refused, whatever the tests say. `mistake` completes « la fonction … ».
    mistake: str = ""
    explanation: str = ""

    @property
    def is_right(self) -> bool:
        return not self.error and not self.mistake


def is_test_function(node: ast.AST) -> bool:
    """Not `test_primalite(n)`, which has a parameter and returns something."""
    if not isinstance(node, ast.FunctionDef) or not node.name.lower().startswith("test"):
        return False
    returns = any(isinstance(part, ast.Return) and part.value for part in ast.walk(node))
    return not node.args.args and not returns and any(map(can_fail, node.body))


def is_a_test(statement: ast.stmt) -> bool:
    return can_fail(statement) or is_test_function(statement)


def can_fail(statement: ast.stmt) -> bool:
    """Whether it is there to fail on a wrong answer."""
    if isinstance(statement, _DEFINITIONS):
        return False
    for node in ast.walk(statement):
        match node:
            case ast.Assert() | ast.Raise():
                return True
            case ast.Expr(ast.Call(ast.Name(called) | ast.Attribute(attr=called))):
                if called.startswith("assert") or (
                    called.startswith("test") and called != "testmod"
                ):
                    return True
    return False


def steps_in(code: str) -> list[Step]:
    statements = read_code(code).statements
    if re.search(r"\bsys\.stdout\s*=[^=]", code):  # the guard would put it back after each step
        return [Step(code, True)]
    # Statements that share a line share its text, and make one step.
    by_line = {one.first_line: Step(one.text, can_fail(one.node)) for one in statements}
    return list(by_line.values())


def examples_in(docstrings: Iterable[str]) -> list[Step]:
    """Raises a ValueError if an example is badly laid out."""
    import doctest

    parser = doctest.DocTestParser()
    return [
        Step(example.source.rstrip(), bool(example.want), example)
        for docstring in docstrings
        for example in parser.get_examples(docstring)
        if not example.options.get(doctest.SKIP)
    ]


@contextmanager
def restored(names: Names) -> Iterator[None]:
    """Tests run among the notebook's own names, which the pupil's functions read."""
    saved = dict(names)
    try:
        yield
    finally:
        for name in names.keys() - saved.keys():
            del names[name]
        names.update(saved)


def run(steps: Sequence[Step], names: Names, replace: Mapping[str, object] = {}) -> Outcome:
    """A check that fails does not stop the next ones. Any other failure does."""
    outcome = Outcome(checks=sum(step.counts for step in steps))
    for rank, step in enumerate(steps):
        error = attempt(step, names, replace)
        if not error:
            outcome = outcome._replace(passed=outcome.passed + step.counts)
            continue
        result = error.values if error.kind in ("AssertionError", EXAMPLE) else ""
        outcome = outcome._replace(failures=(*outcome.failures, f"{rank} {error.kind} {result}"))
        if not outcome.error:
            outcome = outcome._replace(step=step.source, error=error)
        if not step.counts or error.kind in RUNAWAYS:
            break
    return outcome


def attempt(step: Step, names: Names, replace: Mapping[str, object] = {}) -> PupilError | None:
    example = step.example
    try:
        printed = _execute(_showing(step.source) if example else step.source, names, replace)
    except PupilError as error:
        is_expected = example and (example.exc_msg or "").partition(":")[0].strip() == error.kind
        return None if is_expected else error
    if not example or _matches(example, printed):
        return None
    wanted = example.exc_msg or example.want
    values = f"Attendu :\n{wanted.rstrip() or '(rien)'}\nObtenu :\n{printed.rstrip() or '(rien)'}"
    return PupilError(
        EXAMPLE, "Cet exemple ne donne pas ce qu'annonce la docstring.", values=values
    )


def _showing(source: str) -> str:
    """An example as Python's console runs it, which shows the value of each expression."""

    def hook(node: Any, copy: Any) -> Any:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            return node
        if not isinstance(node, ast.Expr):
            return copy
        return ast.parse(f"if (_ := ({ast.unparse(node)})) is not None: print(repr(_))").body

    tree = parsed(source)
    return ast.unparse(rewritten(tree, hook)) if tree.body else source


def _matches(example: "doctest.Example", printed: str) -> bool:
    """Spaces that end a line are left aside, as nobody can see them."""
    import doctest

    flags = sum(flag for flag, is_on in example.options.items() if is_on)
    want, got = (
        "".join(f"{line.rstrip()}\n" for line in text.rstrip().splitlines())
        for text in (example.want, printed)
    )
    return doctest.OutputChecker().check_output(want, got, flags)


def _execute(source: str, names: Names, replace: Mapping[str, object]) -> str:
    """Returns what `source` prints."""
    filename = f"<test {zlib.crc32(source.encode())}>"
    linecache.cache[filename] = (len(source), None, f"{source}\n".splitlines(True), filename)
    try:
        tree = ast.parse(source)
        code = compile(tree, filename, "exec", dont_inherit=True)
        # Under the guard, a `def` would make a function whose code is no longer its text's.
        if all(isinstance(node, _DEFINITIONS) for node in tree.body):
            exec(code, names)
            return ""
    except Exception as error:
        raise explained(error) from None
    # A function that is made of a module's code runs it among its global names.
    guarded = Guarded(FunctionType(code, names), replace=replace, hook=recording)
    guarded.most_printed = _MAX_SHOWN
    guarded()
    return guarded.printed
