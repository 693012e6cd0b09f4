"""The teacher's page: marks, success per exercise, and what to go over again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from statistics import mean, median

from ...common.french import NBSP, folded, number, percent, plural
from ...common.message import RIGHT, WRONG, prose
from ..marking.grade import OUT_OF
from ..page import page
from ..sheets import Item, Sheet
from .results import Outcome, Result, by_sheet

_TALLEST = 120


def class_report(results: Sequence[Result]) -> str:
    marked = sum(result.mark is not None for result in results)
    parts = [
        "<h1>Rapport de correction</h1>",
        f"<p>{plural(marked, 'copie notée', 'copies notées')} sur "
        f"{plural(len(results), 'fichier')}. Un nom mène à la page de l'élève.</p>",
    ]
    if doubtful := [result for result in results if result.refusal or result.doubts]:
        rows = [(_link(r), _file(r), _mark(r), prose(r.state)) for r in doubtful]
        parts += ["<h2>À regarder</h2>", _table(("Élève", "Fichier", "Note", "État"), rows, [2])]
    for sheet, copies in by_sheet(results).items():
        copies.sort(key=lambda result: folded(result.pupil))
        parts += _section(sheet, copies)
    return page("Rapport de correction", "\n".join(parts))


def _section(sheet: Sheet, copies: Sequence[Result]) -> list[str]:
    marks = [result.mark or 0 for result in copies]
    return [
        f"<h2>{prose(sheet.heading.removeprefix('# '))}</h2>",
        f"<p>{plural(len(copies), 'copie')}. Moyenne{NBSP}: <b>{number(mean(marks), 1)}</b> sur "
        f"{OUT_OF}. Médiane{NBSP}: {number(median(marks), 1)}. "
        f"De {number(min(marks))} à {number(max(marks))}.</p>",
        _histogram(marks),
        "<h3>Réussite par exercice</h3>",
        _table(
            ("Exercice", "Points", "Réussite", "", "Justes", "Fausses", "Non écrites"),
            [_success(item, [r.outcomes[item.name] for r in copies]) for item in sheet.items],
            [1, 2, 4, 5, 6],
        ),
        "<h3>Erreurs les plus fréquentes</h3>",
        _mistakes(copies),
        "<h3>Notes</h3>",
        '<p class="aside">✓ juste, ✗ fausse, – non écrite.</p>',
        _table(
            ("Élève", "Note", *(f"Ex.{NBSP}{k + 1}" for k in range(len(sheet.items))), "Fichier"),
            [(_link(r), _mark(r), *map(_tick, r.outcomes.values()), _file(r)) for r in copies],
            [1],
        ),
    ]


def _histogram(marks: Sequence[float]) -> str:
    counts = Counter(map(int, marks))
    bars = "".join(
        f'<div>{counts[k] or ""}<span style="height:'
        f'{_TALLEST * counts[k] // max(counts.values())}px"></span>{k}</div>'
        for k in range(OUT_OF + 1)
    )
    legend = "Nombre de copies par note, arrondie au point inférieur."
    return f'<div class="histogram">{bars}</div><p class="aside">{legend}</p>'


def _success(item: Item, outcomes: Sequence[Outcome]) -> list[str]:
    right = sum(outcome.earned > 0 for outcome in outcomes)
    wrong = sum(outcome.attempted for outcome in outcomes) - right
    bar = "".join(
        f'<span style="width:{100 * count / len(outcomes):.1f}%;background:{colour}"></span>'
        for count, colour in ((right, RIGHT), (wrong, f"{WRONG}80"))
    )
    return [
        f"<code>{escape(item.name)}</code>{' ♣' * item.bonus}",
        number(item.points),
        percent(right / len(outcomes)),
        f'<div class="bar">{bar}</div>',
        *map(str, (right, wrong, len(outcomes) - right - wrong)),
    ]


def _mistakes(copies: Sequence[Result]) -> str:
    made = defaultdict(list)
    for result in copies:
        for name, outcome in result.outcomes.items():
            if outcome.attempted and not outcome.earned:
                made[name, outcome.mistake].append(result)
    rows = [
        (
            str(len(who)),
            f"<code>{escape(name)}</code> {prose(mistake or 'fait une autre erreur')}",
            ", ".join(map(_link, who)),
        )
        for (name, mistake), who in sorted(made.items(), key=lambda m: (not m[0][1], -len(m[1])))
    ]
    return _table(("Copies", "Erreur", "Élèves"), rows, [0]) if rows else "<p>Aucune.</p>"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]], numbers: Sequence[int]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        opened = [f'{tag} class="number"' if k in numbers else tag for k in range(len(cells))]
        return (
            f"<tr>{''.join(f'<{a}>{b}</{tag}>' for a, b in zip(opened, cells, strict=True))}</tr>\n"
        )

    return f"<table><thead>{line('th', head)}</thead>{''.join(line('td', r) for r in rows)}</table>"


def _link(result: Result) -> str:
    name = escape(result.pupil or result.file)
    return f'<a class="name" href="{result.page}">{name}</a>' if result.page else name


def _file(result: Result) -> str:
    return f'<span class="aside">{escape(result.file)}</span>'


def _mark(result: Result) -> str:
    return "" if result.mark is None else number(result.mark)


def _tick(outcome: Outcome) -> str:
    if outcome.earned:
        return '<span class="right">✓</span>'
    return (
        f'<span class="wrong" title="{escape(outcome.mistake)}">✗</span>'
        if outcome.attempted
        else "–"
    )
