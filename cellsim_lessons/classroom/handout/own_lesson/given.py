"""Nothing that could be an answer goes out on a guess: this refuses, or lists what goes out."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cache

from ....tutor.course import Course
from ....tutor.notebook.statements import Statement, headings, read_code
from ....tutor.notebook.stubs import STUB, Completion, completion
from ....tutor.testing.steps import is_test_function
from .labels import label_in
from .parts import SOLUTION, Part, originals, readable, region_text

_COMMENT = re.compile(r"""#[^"']*$|^\s*#.*""")
_SUSPECT = re.compile(
    r"(?i)[\s#]*(?:(?:def|class) \w+.*:|(?:d[ée]but|fin)\b.*\b(?:solution|correction|cach))"
)
_TELLING_LENGTH = 20  # signs: a shorter solution may stand in a statement by chance


@cache
def courses_own(course: Course) -> frozenset[str]:
    """The trees of the functions that the lessons give their pupils."""
    sources = (source for source in originals(course) if "def " in source or "lambda" in source)
    statements = (one for source in sources for one in read_code(source).statements)
    return frozenset(ast.dump(one.node) for one in statements if one.defined)


def added(course: Course, source: str) -> list[Statement]:
    """The functions and classes that a teacher has added to a cell, tests aside."""
    found = (one for one in read_code(source).statements if one.defined)
    known = courses_own(course)
    return [s for s in found if not is_test_function(s.node) and ast.dump(s.node) not in known]


def undecided(part: Part, name: str) -> ValueError:
    return ValueError(
        f"la cellule {part.name} définit {name}, qui est peut-être une solution. Si c'est un "
        "exercice, faites-la suivre de ses assert, ou encadrez son corps par "
        "« ### BEGIN SOLUTION » et « ### END SOLUTION ». Si elle est à donner aux élèves, "
        "mettez-la dans une cellule dont la première ligne est « # fourni »"
    )


def given_in(course: Course, parts: Sequence[Part], starters: Sequence[str]) -> list[str]:
    """The teacher's own code that the pupils get. `starters` names functions that are begun."""
    # In nbgrader's format, what is not marked as a solution is meant for the pupils.
    is_nbgraders = any(part.flag("solution") for part in parts)
    found: list[str] = []
    for part in parts:
        if not part.cell.is_code or not part.shown or part.is_the_courses:
            continue
        names = [name for name in _written(course, part.shown) if name not in starters]
        is_meant = part.is_given or part.starter is not None or is_nbgraders
        if names and not is_meant and not part.is_solution:
            readable(part)
            raise undecided(part, names[0])
        if not is_meant:
            _refuse_comments(part)
        found += (words for name in names for words in _given_of(name, part.shown))
        is_plain = not (part.cell.is_exercise or part.cell.is_answer or part.is_tests)
        if is_plain and not names and not all(map(_is_an_import, part.cell.code.statements)):
            found.append(f"la cellule {part.name}")
    _refuse_copies(parts)
    return found


def _given_of(name: str, source: str) -> list[str]:
    """How to name a definition that goes out, perhaps only in part."""
    for one in read_code(source).statements:
        if one.defined == name and is_to_write(one):
            whole = [f for f in _functions(one) if completion(f) is Completion.WRITTEN]
            return [f"{name}.{method.name}" for method in whole] or [f"le début de {name}"]
    return [name]


def hidden_of(name: str, source: str) -> str:
    """A class is named with the methods that the pupils must write."""
    for one in read_code(source).statements:
        if one.defined == name and isinstance(one.node, ast.ClassDef):
            left = [f.name for f in _functions(one) if completion(f) is not Completion.WRITTEN]
            return f"{name} ({', '.join(left)})" if left else name
    return name


def refuse_broken_cells(parts: Sequence[Part]) -> None:
    """What was taken out of a cell must leave it fit to run, once the pupil has answered."""
    code = [part for part in parts if part.cell.is_code and part.shown is not None]
    visible = {part: read_code(part.shown or "") for part in code}
    bound = {name for cell in visible.values() for one in cell.statements for name in one.binds}
    bound |= {name for part in code for one in part.solution for name in one.binds}
    whole = (one for part in parts if part.cell.is_code for one in part.cell.code.statements)
    missing = {name for one in whole for name in one.binds} - bound
    for part, cell in visible.items():
        if cell.error and not part.cell.code.error:
            raise ValueError(
                f"sans ce qui est caché, Python ne peut plus lire la cellule {part.name}. Cachez "
                "des instructions entières, comme une boucle avec son corps"
            )
        if read := missing & {name for one in cell.statements for name in one.reads}:
            raise ValueError(
                f"la cellule {part.name} se sert de {min(read)}, que les élèves ne reçoivent pas. "
                "Définissez ce nom dans une cellule qui commence par « # fourni »"
            )


def _is_an_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)


def _written(course: Course, source: str) -> Iterator[str]:
    """The names of the definitions that hold some code, inside an `if` too."""
    code = read_code(source)
    if code.error or source.startswith("%%"):
        yield from sorted(headings(source))
        return
    yield from (one.defined for one in added(course, source) if _has_code(one))
    for statement in (one for one in code.statements if not one.defined):
        for node in ast.walk(statement.node):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                yield node.name
        match statement.node:
            case ast.Assign([target], ast.Lambda()) | ast.AnnAssign(target, _, ast.Lambda()):
                yield ast.unparse(target)


def is_to_write(statement: Statement) -> bool:
    """Whether a function or a class has a stub or a gap."""
    states = map(completion, _functions(statement))
    return any(state is not Completion.WRITTEN for state in states)


def _functions(statement: Statement) -> list[ast.FunctionDef]:
    node = statement.node
    members = node.body if isinstance(node, ast.ClassDef) else [node]
    return [member for member in members if isinstance(member, ast.FunctionDef)]


def _has_code(statement: Statement) -> bool:
    if not (functions := _functions(statement)):
        return STUB not in statement.text
    return any(completion(function) is not Completion.STUB for function in functions)


def _refuse_comments(part: Part) -> None:
    """A comment may open a solution that has no marks, or hold code that was set aside."""
    lines = (part.shown or "").split("\n")
    for line in lines[1:] if part.cell.is_answer else lines:
        comment = _COMMENT.search(line)
        # « Votre solution ici » only says where to write.
        label = label_in(comment[0]) if comment and "votre" not in comment[0].lower() else None
        if comment and ((label and label.is_alone) or _SUSPECT.match(comment[0])):
            raise ValueError(
                f"dans la cellule {part.name}, le commentaire « {comment[0][:40]} » annonce "
                "peut-être une réponse. Encadrez celle-ci par « ### BEGIN SOLUTION » et "
                "« ### END SOLUTION », ou commencez la cellule par « # fourni »"
            )


def _refuse_copies(parts: Sequence[Part]) -> None:
    """A solution may stand a second time in a text, or in a string."""
    shown = [part for part in parts if part.shown and not part.is_given and not part.is_the_courses]
    for owner in parts:
        bodies = [body for body in map(_squeezed, _bodies(owner)) if len(body) >= _TELLING_LENGTH]
        names = [one.defined for one in owner.solution if one.function]
        for part in shown:
            text = part.shown or ""
            is_copied = any(body in _squeezed(text) for body in bodies)
            if is_copied or any(_quotes_a_body(part, name) for name in names):
                raise ValueError(
                    f"la cellule {part.name} recopie peut-être la solution de la cellule "
                    f"{owner.name}. Faites commencer ce passage par « Solution : », ou, s'il est "
                    "pour les élèves, donnez à sa cellule l'étiquette fourni"
                )


def _quotes_a_body(part: Part, name: str) -> bool:
    """Whether a text, or a string that stands alone, defines that function with no gap."""
    texts = [part.shown or ""]
    if part.cell.is_code:
        texts = [s.text for s in read_code(texts[0]).statements if isinstance(s.node, ast.Expr)]
    pattern = rf"\bdef {name}\(.*(?:\n(?:[ \t].*)?)*"
    bodies = (found[0] for text in texts for found in re.finditer(pattern, text))
    return any("..." not in body and re.search(r"\breturn \S|\bprint\(", body) for body in bodies)


def _bodies(part: Part) -> Iterator[str]:
    if part.cell.is_code and SOLUTION in part.regions:
        yield re.sub(r"(?m)\s#.*", "", region_text(part, SOLUTION))
        return
    for one in part.solution:
        if isinstance(node := one.node, ast.FunctionDef):
            lines = node.body[ast.get_docstring(node) is not None :]
            yield "".join(ast.get_source_segment(one.source, line) or "" for line in lines)


def _squeezed(code: str) -> str:
    return re.sub(r"[\s#>]", "", code)
