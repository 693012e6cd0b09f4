"""The teacher's page: marks, success per exercise, and what to go over again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from statistics import mean, median

from ...common.french import NBSP, number, percent, plural
from ...common.message import RIGHT, WRONG, prose
from ..page import page
from .alike import alike
from .folder import WORKBOOK
from .results import OUT_OF, Line, Result, Standing
from .tables import ABSENT

_TALLEST = 120


def class_report(standing: Standing) -> str:
    results = standing.results
    marked = sum(result.mark is not None for result in results)
    parts = [
        "<h1>Rapport de correction</h1>",
        f"<p>{plural(marked, 'copie notée', 'copies notées')} sur "
        f"{plural(len(results), 'fichier')}. Un nom mène à la page de l'élève. Pour changer une "
        f"note, remplissez les cases jaunes de <code>{WORKBOOK}</code>, puis lancez "
        "<code>cellsim publier</code>.</p>",
    ]
    if doubtful := [result for result in results if result.needs_a_look]:
        rows = [(f"{_link(r)}<br>{_file(r)}", _mark(r), _state(r)) for r in doubtful]
        parts += ["<h2>À regarder</h2>", _table(("Élève et fichier", "Note", "État"), rows, [1])]
    if len(subjects := standing.subjects) > 1:
        parts += ["<h2>Suivi par élève</h2>", _progress(standing, subjects)]
    for subject in subjects:
        if standing.marks_of(subject):
            parts += _section(standing, subject)
    return page("Rapport de correction", "\n".join(parts))


def _state(result: Result) -> str:
    codes = dict.fromkeys(filter(None, result.doubts.values()))
    return prose(result.state) + "".join(f'<pre class="listing">{escape(c)}</pre>' for c in codes)


def _progress(standing: Standing, subjects: Sequence[str]) -> str:
    rows = []
    for pupil in standing.pupils:
        results = [standing.counted.get((pupil, subject)) for subject in subjects]
        marks = [r.mark for r in results if r and r.mark is not None]
        cells = [_link(r, _mark(r) or "illisible") if r else ABSENT for r in results]
        average = number(mean(marks), 1) if marks else ""
        name = f'<span class="name">{escape(pupil.name or pupil.apart)}</span>'
        rows.append([name, *cells, average])
    return _table(("Élève", *map(escape, subjects), "Moyenne"), rows, range(1, len(subjects) + 2))


def _section(standing: Standing, subject: str) -> Iterator[str]:
    marks, counted = standing.marks_of(subject), standing.copies_of(subject)
    copies = [result for result in counted if result.lines]
    entry, scale = standing.book.subjects[subject], standing.scale[subject]
    yield f"<h2>{prose(entry.sheet.heading.removeprefix('# '))}</h2>"
    yield (
        f"<p>{plural(len(marks), 'élève noté', 'élèves notés')}. Moyenne{NBSP}: "
        f"<b>{number(mean(marks), 1)}</b> sur {OUT_OF}. Médiane{NBSP}: {number(median(marks), 1)}. "
        f"De {number(min(marks))} à {number(max(marks))}.</p>"
    )
    if absent := standing.absent(subject):
        yield f"<p><b>Sans copie{NBSP}:</b> {escape(', '.join(p.name for p in absent))}.</p>"
    if waiting := sum(len(result.waiting) for result in copies):
        left = plural(waiting, "réponse reste", "réponses restent")
        yield f'<p class="wrong">{left} à noter dans le classeur (0 en attendant).</p>'
    if entry.near:
        yield f"<p>Une fonction presque juste reçoit {percent(entry.near)} des points.</p>"
    yield _histogram(marks)
    if not copies:
        return
    yield "<h3>Réussite par exercice</h3>"
    columns = zip(*(result.lines for result in copies), strict=True)
    yield _table(
        ("Exercice", "Points", "Réussite", "", "Justes", "Fausses", "Non écrites"),
        [_success(lines) for lines in columns if not lines[0].question.is_open],
        [1, 2, 4, 5, 6],
    )
    yield from ("<h3>Erreurs les plus fréquentes</h3>", _mistakes(copies), "<h3>Notes</h3>")
    yield (
        '<p class="aside">✓ juste, ≈ presque juste, ✗ fausse, – non écrite, ? à noter. '
        "Vos points sont en gras.</p>"
    )
    shown = [k for k, question in enumerate(scale) if question.points or not question.is_open]
    head = [
        scale[k].name.replace("Question ", "Q") if scale[k].is_open else f"Ex.{NBSP}{k + 1}"
        for k in shown
    ]
    rows = [
        (_link(r), _mark(r), *(_tick(r.lines[k]) if r.lines else "" for k in shown))
        for r in counted
    ]
    yield _table(("Élève", "Note", *head), rows, [1])
    if pairs := alike(copies):
        yield "<h3>Copies qui se ressemblent</h3>"
        yield (
            "<p>Ces copies partagent des réponses que le reste de la classe n'a pas écrites. "
            "Cela ne prouve rien, et ne change aucune note.</p>"
        )
        found = [(_link(a), _link(b), escape(", ".join(names))) for a, b, names in pairs]
        yield _table(("Copie", "Autre copie", "Réponses proches"), found, [])


def _histogram(marks: Sequence[float]) -> str:
    counts = Counter(map(int, marks))
    bars = "".join(
        f'<div>{counts[k] or ""}<span style="height:'
        f'{_TALLEST * counts[k] // max(counts.values())}px"></span>{k}</div>'
        for k in range(OUT_OF + 1)
    )
    legend = "Nombre d'élèves par note, arrondie au point inférieur."
    return f'<div class="histogram">{bars}</div><p class="aside">{legend}</p>'


def _success(lines: Sequence[Line]) -> list[str]:
    question = lines[0].question
    right = sum(line.answer.passed for line in lines)
    wrong = sum(line.answer.attempted for line in lines) - right
    bar = "".join(
        f'<span style="width:{100 * count / len(lines):.1f}%;background:{colour}"></span>'
        for count, colour in ((right, RIGHT), (wrong, f"{WRONG}80"))
    )
    return [
        f"<code>{escape(question.name)}</code>{' ♣' * question.bonus}",
        number(question.points),
        percent(right / len(lines)),
        f'<div class="bar">{bar}</div>',
        *map(str, (right, wrong, len(lines) - right - wrong)),
    ]


def _mistakes(copies: Sequence[Result]) -> str:
    made = defaultdict(list)
    for result in copies:
        for line in result.lines:
            if line.answer.attempted and not (line.answer.passed or line.question.is_open):
                made[line.question.name, line.answer.mistake].append(result)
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


def _link(result: Result, text: str = "") -> str:
    name = escape(text or result.name or result.copy.file)
    return f'<a class="name" href="{result.page}">{name}</a>' if result.page else name


def _file(result: Result) -> str:
    return f'<span class="aside">{escape(result.copy.file)}</span>'


def _mark(result: Result) -> str:
    return "" if result.mark is None else number(result.mark)


def _tick(line: Line) -> str:
    answer = line.answer
    if line.edit.points is not None:
        return f'<b title="{escape(line.edit.comment)}">{number(line.earned)}</b>'
    if answer.passed:
        return '<span class="right">✓</span>'
    if not answer.attempted or line.question.is_open:
        return "?" if line.waits else "–"
    return f'<span class="wrong" title="{escape(answer.mistake)}">{"✗≈"[answer.near]}</span>'
