"""What the pupil reads: a verdict, a hint or a notice, as HTML and as text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from ..display.output import Shown, prose, shell
from ..french import plural
from ..guard import PupilError
from .check import Verdict
from .drawing import Panel, code_block
from .failing_case import call_text, panels
from .judge import Flaw

RIGHT, WRONG, NEUTRAL, HELP = "#2e8540", "#d1352b", "#8a94a0", "#2b7bd1"
_MANY_TURNS = 20  # fewer cannot be what is wrong with the manner


class Code(NamedTuple):
    text: str


class Aside(NamedTuple):
    text: str


Block = str | Code | Aside | Panel


class Message(Shown):
    """A headline and its blocks. Prose may hold `code` between backquotes."""

    def __init__(self, colour: str, headline: str, blocks: Sequence[Block] = ()) -> None:
        self._colour, self._headline, self._blocks = colour, headline, blocks

    def show(self) -> Self:
        if not shell():  # a script, or an editor's console
            print(self)
        return super().show()

    def __repr__(self) -> str:
        return "\n".join(map(_text, [self._headline, *self._blocks]))

    def _repr_html_(self) -> str:
        weight = "bold" if self._colour != NEUTRAL else "normal"
        # The classes keep MathJax away from the dollar signs of a pupil's text.
        return (
            f'<div class="cellsim-message tex2jax_ignore mathjax_ignore" style="border-left:5px '
            f'solid {self._colour};background:{self._colour}14;padding:6px 12px;line-height:1.5">'
            f'<div style="font-weight:{weight}">{prose(self._headline)}</div>'
            f"{''.join(map(_html, self._blocks))}</div>"
        )


class Feedback(Message):
    """Le résultat d'une vérification : `reussi` dit si la fonction est juste."""

    def __init__(self, verdict: Verdict) -> None:
        self.reussi = verdict.passed
        exercise, name = verdict.exercise, f"`{verdict.exercise.name}`"
        if not verdict.written:
            super().__init__(
                NEUTRAL,
                f"{name} n'est pas encore écrite. Remplacez les `...` par votre code, exécutez "
                "sa cellule sans erreur, puis relancez la vérification.",
            )
        elif verdict.passed:
            tries = plural(len(exercise.cases) * exercise.draws, "essai réussi", "essais réussis")
            super().__init__(RIGHT, f"✓ {name} est juste : {tries}.")
        else:
            blocks = [*_explanation(verdict), *_failing_case(verdict)]
            how = f" : elle {verdict.mistake.name}" if verdict.mistake else ""
            super().__init__(WRONG, f"✗ {name} n'est pas encore juste{how}.", blocks)

    def __bool__(self) -> bool:
        return self.reussi


def error_blocks(error: PupilError, explanation: str = "") -> Iterator[Block]:
    yield explanation or error.explanation
    if error.source:
        yield Code(f"{error.place} :  {error.source}")


def _explanation(verdict: Verdict) -> Iterator[Block]:
    fault, named = verdict.fault, verdict.mistake.explanation if verdict.mistake else ""
    if fault and fault.call.error:
        yield from error_blocks(fault.call.error, named)
    elif fault and isinstance(fault.complaint, str):
        yield f"{fault.complaint} {named}".strip()
    else:
        yield named or "Refaites l'essai à la main, puis suivez votre code ligne à ligne."


def _failing_case(verdict: Verdict) -> Iterator[Block]:
    if not verdict.fault:
        return
    if verdict.fault.flaw is Flaw.MANNER and verdict.fault.call.turns >= _MANY_TURNS:
        turns = plural(verdict.fault.call.turns, "tour de boucle", "tours de boucle")
        yield Aside(f"Le résultat est exact, mais cet essai demande environ {turns} :")
        yield Code(call_text(verdict.exercise, verdict.fault))
        return
    if verdict.fault.flaw is Flaw.DRAWS:
        yield Aside(f"Le défaut apparaît en répétant {verdict.exercise.draws} fois cet appel :")
    else:
        yield Aside("Le plus petit essai qui échoue :")
    yield Code(call_text(verdict.exercise, verdict.fault))
    yield from panels(verdict.exercise, verdict.fault)
    if verdict.lent:
        *first, last = (f"`{name}`" for name in verdict.lent)
        names = f"{', de '.join(first)} et de {last}" if first else last
        yield Aside(
            f"L'essai utilise la version du cours de {names} : "
            f"seule `{verdict.exercise.name}` est en cause."
        )


def _html(block: Block) -> str:
    if isinstance(block, Panel):
        return block.as_html()
    if isinstance(block, Code):
        return code_block(block.text)
    if isinstance(block, Aside):
        return f'<div style="margin-top:8px;opacity:0.75">{prose(block.text)}</div>'
    return f'<div style="margin-top:4px;max-width:60em">{prose(block)}</div>'


def _text(block: Block) -> str:
    if isinstance(block, Panel):
        return block.as_text()
    if isinstance(block, Code):
        return "    " + block.text.replace("\n", "\n    ")
    return (block.text if isinstance(block, Aside) else block).replace("`", "")
