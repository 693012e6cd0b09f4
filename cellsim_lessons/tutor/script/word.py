"""`enregistrer_script`: a notebook's function, with all that it needs, as a program of its own."""

import os
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from ...common.errors import plain_errors
from ...common.french import brief
from ...common.message import NEUTRAL, Aside, Block, Code, Folded, Message
from ...common.notebook import IN_BROWSER
from .. import handout, memory
from ..checker.model import Function
from ..checker.observe import accepts
from ..course import Program, lesson_name
from ..words import callers_names, request_of
from .assembly import assembled
from .authors import Authors, Work
from .corrige import on_offer
from .credits import credits, reason
from .excerpt import Excerpt, excerpt_of
from .pages import LivePage
from .running import executed
from .saving import INPUT, command, heading, save, sealed

_NOT_THE_FILE = (
    "« Voir le programme », « Télécharger » et `importer` ne lisent pas le fichier : ils donnent "
    "le programme que ce notebook aurait écrit."
)
_STARTS = 'if __name__ == "__main__":\n    {}()\n'
_READS_INPUT = """\
if __name__ == "__main__":
    import sys

    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    print({}(sys.stdin.read()))
"""


class Script(Message):
    """Un programme, et ce que le cours en dit."""

    def __init__(self, headline: str, blocks: Sequence[Block], text: str = "") -> None:
        super().__init__(NEUTRAL, headline, blocks)
        self._text = text

    @plain_errors
    def importer(self) -> SimpleNamespace:
        """Donne les fonctions du programme, comme le ferait `import`, même sans son fichier."""
        if not self._text:
            raise ValueError("Le programme n'est pas écrit : le message précédent dit pourquoi.")
        return SimpleNamespace(**executed(self._text, {}))


class _Download(NamedTuple):
    name: str
    content: bytes

    def as_html(self) -> str:
        address = f"data:text/x-python;base64,{b64encode(self.content).decode()}"
        name = escape(self.name)
        return f'<div><a download="{name}" href="{address}">Télécharger {name}</a></div>'

    def as_text(self) -> str:
        return ""


class _Command(Code):
    """A click selects it without the line's end, which would keep options from being added."""

    def as_html(self) -> str:
        style = "user-select:all;-webkit-user-select:all;white-space:pre-wrap;background:none"
        return f'<div><code style="{style};overflow-wrap:anywhere">{escape(self.text)}</code></div>'


@plain_errors
def enregistrer_script(fonction: Function, chemin: str | os.PathLike[str]) -> Script:
    """Écrit un programme qui appelle `fonction`, avec tout ce dont elle se sert.

    Si elle a un paramètre, elle reçoit l'entrée standard, et son résultat est affiché.
    Les fonctions des leçons précédentes sont prises dans vos notebooks.
    Un fichier que vous avez modifié n'est jamais remplacé.
    """
    if not callable(fonction) or not isinstance(chemin, str | Path) or not Path(chemin).name:
        raise ValueError(
            f"Il faut une fonction et un nom de fichier, pas {brief(fonction)} et {brief(chemin)}. "
            'Par exemple : enregistrer_script(resoudre, "mon_defi.py").'
        )
    path, course = _checked(Path(chemin).expanduser()), memory.course
    names = getattr(memory.pupils_function(fonction), "__globals__", callers_names())
    if memory.exam_exercises(names):
        raise ValueError("Dans un contrôle, le cours n'écrit pas de script.")
    name = _name_of(fonction, names)
    names = names | {name: fonction}
    program = course.programs.get(name, Program())
    main = _main_part(name, names, program)
    authors = Authors(course, program, names)
    works = authors.works(main.free if main else [name])
    offered = on_offer(course, program, names)
    if lacking := [one for one in works if not one.excerpt and one.exercise.name not in offered]:
        return _unwritten(path, lacking).show()

    reads_input = not accepts(fonction, [()]) or accepts(fonction, [("",)])
    ending = (_READS_INPUT if reads_input else _STARTS).format(name)
    text = heading(program) + assembled(authors.sections(works), main, ending)
    content = sealed(text.encode("utf-8"))
    sequels = [one for one in course.programs.values() if one.grows == name]
    obstacle = save(path, content, sequels)
    blocks = [*credits(works, program.lesson)]
    if main and (outside := main.outside(course.kit)):
        blocks.append(
            f"Il se sert de `{outside[0]}` : il ne tournera pas dans n'importe quel Python."
        )
    if obstacle:
        blocks.insert(0, _NOT_THE_FILE)
    blocks += [Folded("Voir le programme", [Code(text)]), _Download(path.name, content)]
    if path.is_file() and not IN_BROWSER:
        given = f" sur `{INPUT}`" if reads_input else ""
        which = "le fichier conservé" if obstacle else f"`{path.name}`"
        purpose = Aside(f"Dans un terminal, pour lancer {which}{given} :")
        blocks += [purpose, _Command(command(path, reads_input))]
    return Script(obstacle or f"Le script `{path}` est écrit.", blocks, text).show()


def _checked(path: Path) -> Path:
    if os.path.isdir(path):
        raise ValueError(f"« {path} » existe déjà, et c'est un dossier : choisissez un autre nom.")
    if not os.path.isdir(path.parent):
        raise ValueError(f"Le dossier « {path.parent} » n'existe pas.")
    return path


def _name_of(function: Function, names: dict[str, Any]) -> str:
    name = next(filter(str.isidentifier, request_of(function, None, names).names), "")
    if not name:
        raise ValueError("Cette fonction n'a pas de nom : définissez-la avec def.")
    if not accepts(function, [()]) and not accepts(function, [("",)]):
        raise ValueError(
            f"{name} attend plusieurs arguments. La fonction d'un script en reçoit un seul, le "
            "texte de l'entrée standard, ou aucun."
        )
    return name


def _main_part(name: str, names: dict[str, Any], program: Program) -> Excerpt | None:
    """None if the function is itself an exercise, whose author is yet to be found."""
    if name in program.exercises:
        main = None
    else:
        main = excerpt_of(LivePage(names), name, program.exercises)
    if main and not main.statements:  # the course has lent it
        main = None
    for called in (*program.exercises, *(main.free if main else [name])):
        if not memory.course.find(called):
            handout.refuse_left_out([called])
            raise ValueError(
                f"Le script a besoin de « {called} », que Python ne connaît pas. Exécutez d'abord "
                "la cellule qui définit ce nom."
            )
    return main


def _unwritten(path: Path, lacking: Sequence[Work]) -> Script:
    lines = [
        f"• `{work.exercise.name}` ({lesson_name(work.exercise.lesson)}) : {reason(work)}."
        for work in lacking
    ]
    why = "Ici, le cours ne donne pas le corrigé de ce qui lui manque :"
    return Script(f"Le script `{path}` n'est pas écrit.", [why, *lines])
