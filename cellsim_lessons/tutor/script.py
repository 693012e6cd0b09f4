"""`enregistrer_script`: a notebook's function, with all that it needs, as a program of its own."""

import ast
import builtins
import inspect
import os
import re
import shlex
import sys
import zlib
from pathlib import Path
from textwrap import dedent
from types import FunctionType, ModuleType
from typing import Any

from ..common.errors import plain_errors
from ..common.files import cause, replace_ours, save_new
from ..common.french import brief
from ..common.message import NEUTRAL, Aside, Block, Code, Message
from ..common.notebook import IN_BROWSER
from .checker.loans import is_stand_in
from .checker.model import Function
from .checker.values import is_literal
from .notebook.needs import closure
from .notebook.reading import SCRIPT_MARK
from .notebook.statements import Statement, read_code

_SEAL = SCRIPT_MARK + "{:08x} : le notebook ne remplace ce script que s'il n'a pas été modifié.\n"
_LOANS = """\
try:
    from cellsim_lessons import au_besoin
except ImportError:  # Ce Python ne connaît pas le cours : celui du notebook prend le relais.
    import os
    import subprocess

    PYTHON = {python!r}
    if PYTHON == sys.executable or not os.path.isfile(PYTHON):
        sys.exit("Ce script emprunte des fonctions au cours, qui n'est pas installé ici.")
    sys.exit(subprocess.call([PYTHON, *sys.argv]))

# Ces fonctions sont celles du cours. Remplacez-les par les vôtres, et le script
# n'aura plus besoin que de Python. La sortie standard est réservée à la réponse.
with redirect_stdout(sys.stderr):
"""
_MAIN = """\
if __name__ == "__main__":
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    print({}(sys.stdin.read()))
"""


@plain_errors
def enregistrer_script(fonction: Function, chemin: str | os.PathLike[str]) -> Message:
    """Écrit un programme qui lit l'entrée standard, la donne à `fonction` et affiche le résultat.

    Les fonctions et les constantes dont elle se sert sont recopiées avec elle.
    Un fichier que vous avez modifié n'est jamais remplacé.
    """
    name = getattr(fonction, "__name__", "")
    if not callable(fonction) or not name.isidentifier() or not isinstance(chemin, str | Path):
        raise ValueError(
            f"Il faut une fonction et un nom de fichier, pas {brief(fonction)} et {brief(chemin)}. "
            'Par exemple : enregistrer_script(resoudre, "mon_defi.py").'
        )
    parts, path = _Parts(name, fonction), Path(chemin).expanduser()
    script = _sealed(parts.program(name).encode("utf-8"))
    try:
        if path.is_file():
            replace_ours({path: script}, _is_untouched)
        else:
            save_new(path, script)
    except FileExistsError:
        return Message(
            NEUTRAL,
            f"`{path}` existe et a été modifié : il est conservé tel quel. Pour un script neuf, "
            "donnez un autre nom de fichier, ou supprimez celui-ci.",
        ).show()
    except OSError as error:
        raise ValueError(f"Impossible d'écrire « {path} » : {cause(error)}.") from None
    lent = ", ".join(f"`{name}`" for name in parts.loans)
    notes: list[Block] = [Aside(f"Il emprunte la version du cours de {lent}.")] if lent else []
    if not IN_BROWSER:
        notes += [Aside("Dans un terminal, pour lui donner `enonce.txt` :"), Code(_command(path))]
    return Message(NEUTRAL, f"Le script `{path}` est écrit.", notes).show()


def _command(script: Path) -> str:
    """The command has full paths, since a terminal may start elsewhere or know another Python."""
    words = [sys.executable, str(script.absolute()), str(script.absolute().with_name("enonce.txt"))]
    if sys.platform == "win32":  # PowerShell
        python, program, entry = ("'{}'".format(re.sub("(['‘’])", r"\1\1", w)) for w in words)
        return f"Get-Content -LiteralPath {entry} | & {python} {program}"
    return f"{shlex.join(words[:2])} < {shlex.quote(words[2])}"


def _sealed(body: bytes) -> bytes:
    return _SEAL.format(zlib.crc32(body)).encode("utf-8") + body


def _is_untouched(script: Path) -> bool:
    content = script.read_bytes()
    return content == _sealed(content.partition(b"\n")[2])


class _Parts:
    """The statements that give each global name its value, each after those that it needs."""

    def __init__(self, main: str, function: Function) -> None:
        self.loans: dict[str, str] = {}
        self._imports = {"import sys"}
        self._values: dict[str, Any] = {main: function}
        self._texts: dict[str, str] = {}
        names = closure([main], self._add)
        self._definitions = [self._texts[name] for name in names if name in self._texts]

    def _add(self, name: str) -> list[str]:
        """Notes how the script gets this name, and returns the names that this takes."""
        value = self._values[name]
        inner = inspect.unwrap(value) if callable(value) else value
        if is_stand_in(value):  # lent at run time, since its source is a solution
            self.loans[name] = f'    {name} = au_besoin("{value.__name__}")'
            self._imports.add("from contextlib import redirect_stdout")
        elif inner is getattr(builtins, name, ...):  # IPython wraps `open`
            pass
        elif line := _import(name, value):
            self._imports.add(line)
        elif isinstance(inner, FunctionType):
            return self._add_function(name, inner)
        elif isinstance(value, range) or is_literal(value):
            self._texts[name] = f"{name} = {value!r}"
        else:
            raise _refusal(name)
        return []

    def _add_function(self, name: str, function: FunctionType) -> list[str]:
        definition = _definition(name, function)
        self._texts[name] = definition.source
        if name != definition.function:
            self._texts[name] += f"\n\n\n{name} = {definition.function}"
        reads = definition.reads - {"__name__"}  # every class reads it, and every script has it
        used = sorted(reads & function.__globals__.keys(), key=definition.source.find)
        self._values = {other: function.__globals__[other] for other in used} | self._values
        return used

    def program(self, main: str) -> str:
        imports = "\n".join(sorted(self._imports, key=lambda line: (line[0] == "f", line)))
        borrowing = _LOANS.format(python=sys.executable) + "\n".join(self.loans.values())
        loans = [borrowing] if self.loans else []
        return "\n\n\n".join([imports, *loans, *self._definitions, _MAIN.format(main)])


def _definition(name: str, function: FunctionType) -> Statement:
    try:
        (statement,) = read_code(dedent(inspect.getsource(function)).rstrip()).statements
    except (OSError, ValueError):
        raise _refusal(name) from None
    if function.__closure__ or not isinstance(statement.node, ast.FunctionDef):
        raise _refusal(name)
    return statement


def _import(name: str, value: Any) -> str:
    """The import that brings `value`, unless the notebook itself made it."""
    own = getattr(value, "__name__", name)
    alias = "" if own == name else f" as {name}"
    if isinstance(value, ModuleType):
        return f"import {own}{alias}"
    # `random.choice` is a method of a hidden object, which has a module where it may have none.
    owner = type(getattr(value, "__self__", value))
    home = getattr(value, "__module__", None) or owner.__module__
    found = home != "__main__" and getattr(sys.modules.get(home), own, ...) is value
    if not found:
        return ""
    package = home.partition(".")[0]  # its public name outlasts a change of its inner layout
    if own in getattr(sys.modules[package], "__all__", ()):
        home = package if getattr(sys.modules[package], own) is value else home
    return f"from {home} import {own}{alias}"


def _refusal(name: str) -> ValueError:
    return ValueError(
        f"« {name} » ne peut pas être recopié dans un script, qui ne reçoit que des imports, des "
        "fonctions écrites avec def et des constantes simples. Déplacez sa définition à "
        "l'intérieur de la fonction qui s'en sert."
    )
