"""What a run has changed, in the lines that it prints."""

from collections.abc import Collection, Iterator
from statistics import mean

from ...common.french import number, plural
from .book import Status
from .results import OUT_OF, Standing
from .tables import ABSENT


class Snapshot:
    """The standing at one moment: the book that it was derived from goes on changing."""

    def __init__(self, standing: Standing) -> None:
        self.names = {key: standing.book.subjects[key].name for key in standing.subjects}
        self.marks = {
            place: "illisible" if result.mark is None else number(result.mark)
            for place, result in standing.counted.items()
            if not standing.register.is_unlisted(place[0])
        }
        self.doubts = {
            (r.copy.key, r.subject, reason) for r in standing.results for reason in r.doubts
        }
        self.comments = {key: e.comment for key, e in standing.book.ledger.items() if e.comment}


def changes(before: Snapshot, standing: Standing, about: Collection[str] = ()) -> Iterator[str]:
    """`about` holds the subjects that the run's copies were handed in for."""
    after = Snapshot(standing)
    for subject, name in after.names.items():
        pupils = standing.book.roster or dict.fromkeys(p for p, _ in after.marks | before.marks)
        moves = [
            f"  {name}, {standing.register.label(pupil) or standing.name(pupil)} : {old} → {new}"
            for pupil in pupils
            if (old := before.marks.get((pupil, subject), ABSENT))
            != (new := after.marks.get((pupil, subject), ABSENT))
        ]
        if moves or subject in about:
            yield from _subject(standing, subject, moves if subject in before.names else None)
    for subject in before.names.keys() - after.names.keys():
        yield f"{before.names[subject]} n'a plus aucune copie."
    if before.marks == after.marks:
        yield "Aucune note n'a changé."
    if written := {text for _, text in after.comments.items() - before.comments.items()}:
        yield f"{plural(len(written), 'commentaire enregistré', 'commentaires enregistrés')}."
    erased = {text for key, text in before.comments.items() if key not in after.comments}
    for text in sorted(erased - {*after.comments.values()}):
        yield f"Commentaire effacé : « {text} »"
    yield from _doubts(before, standing)


def _subject(standing: Standing, subject: str, moves: list[str] | None) -> Iterator[str]:
    """`moves` is None for a new subject."""
    copies = [result for result in standing.copies_of(subject) if result.mark is not None]
    marks = standing.marks_of(subject)
    average = f", moyenne {number(mean(marks), 1)} sur {OUT_OF}" if marks else ""
    count = plural(len({result.copy.key for result in copies}), "copie")
    yield f"{standing.book.subjects[subject].name} : {count}{average}"
    if moves is not None:
        yield from moves
    elif absent := standing.absent(subject):
        yield f"  sans copie : {', '.join(absent)}"
    if waiting := sum(len(result.waiting) for result in copies):
        yield f"  {plural(waiting, 'réponse reste', 'réponses restent')} à noter (0 d'ici là)"


def _doubts(before: Snapshot, standing: Standing) -> Iterator[str]:
    """Only the new ones: the report lists them all."""
    found = [
        (result, reasons)
        for result in standing.results
        if (
            reasons := [
                why
                for why in result.doubts
                if (result.copy.key, result.subject, why) not in before.doubts
            ]
        )
    ]
    if found:
        yield f"{plural(len(found), 'fichier')} à regarder :"
    for result, reasons in found:
        subject = f" ({result.subject})" if len(standing.scale) > 1 and result.subject else ""
        yield f"  {result.name or result.copy.file}{subject} — {', '.join(reasons)}"
    if any(result.copy.status is Status.STRAY and not result.copy.keep for result, _ in found):
        yield (
            "Pour compter une copie hors du sujet, mettez « oui » sous Retenir, ou donnez-la seule "
            "à --ajouter. Pour toute une leçon, nommez-la avec --lecons."
        )
