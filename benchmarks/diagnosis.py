"""How often a wrong answer is told its true cause or line, and how long a verdict takes.

python benchmarks/diagnosis.py [--moitie seen|unseen] [--processeur] [--detail]

The answers in wrong_answers/ are model-written and model-labelled, each with its faulty lines.
The checker was tuned on seen.json, and never on unseen.json. The peer is the same verdict
without the search for an edit.

A verdict makes up to three kinds of claim:
- A suspect line is true if it is among the labelled lines, and false otherwise.
- A named cause is true or false as causes.json says (model-labelled, by reading the answer).
  One that has no label yet counts as false, and is printed.
- An exception's line is true if it is among the labelled lines, or if causes.json says that
  the exception's explanation states the cause. Otherwise it counts for nothing: the code does
  stop there.
A verdict is false if any of its claims is, true if it has a true claim and no false one, and
silent otherwise.
"""

import argparse
import json
import linecache
import statistics
import time
from collections import Counter
from contextlib import redirect_stdout
from functools import cache, partial
from pathlib import Path

from cellsim_lessons.common.french import number
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker import repair
from cellsim_lessons.tutor.checker.check import check
from cellsim_lessons.tutor.checker.feedback import Feedback
from cellsim_lessons.tutor.checker.observe import observe

HERE = Path(__file__).parent
DATA = HERE / "wrong_answers"
EXCEPTION = "(exception)"


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def run(source, names):
    filename = f"<cellule {hash(source)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec"), names)
    return names


@cache
def prepared(lesson):
    names = {"__name__": "__main__"}
    for cell in read(HERE.parent / "notebooks" / "corriges" / f"{lesson}.ipynb")["cells"]:
        sets_up = {"preparation", "rappel"}.intersection(cell["metadata"].get("tags", ()))
        if cell["cell_type"] == "code" and sets_up:
            with redirect_stdout(None):
                run("".join(cell["source"]), names)
    return names


def verdict_on(answer, searching, clock):
    exercise = COURSE.named(answer["exercise"])
    names = prepared(exercise.lesson)
    before = dict(names)
    names.update(exercise.lent)
    function = run(answer["code"], names)[exercise.name]
    search = partial(repair.search, exercise, function) if searching else None
    start = clock()
    verdict = check(exercise, partial(observe, exercise, function), search)
    str(Feedback(verdict))
    seconds = clock() - start
    names.clear()
    names.update(before)
    return verdict, seconds


def claims(verdict, answer, labels):
    """Each claim, and whether it is true: None for a cause that has no label."""
    found = {
        f"ligne {s.line} ({s.kind})": s.line in answer["lines"] for s in verdict.finding.suspects
    }
    if verdict.mistake:
        found[verdict.mistake.name] = labels.get(verdict.mistake.name)
    error = verdict.fault and verdict.fault.call.error
    if error and error.line and (error.line in answer["lines"] or labels.get(EXCEPTION)):
        found[EXCEPTION] = True
    return found


def measure(half, searching, clock, detail):
    answers, labels = read(DATA / f"{half}.json"), read(DATA / "causes.json").get(half, {})
    counts, times = Counter(), []
    for rank, answer in enumerate(answers):
        verdict, seconds = verdict_on(answer, searching, clock)
        found = claims(verdict, answer, labels.get(str(rank), {}))
        grade = "muet" if not found else "vrai" if all(found.values()) else "faux"
        counts["accepté" if verdict.passed else grade] += 1
        counts["ligne"] += grade == "vrai" and bool(verdict.finding.suspects)
        times.append(seconds)
        if None in found.values() or (detail and searching):
            print(f"  {rank} {answer['exercise']}, {seconds:.2f} s, {grade} : {found}")
    shares = [
        f"{word} {counts[word]} ({number(round(100 * counts[word] / len(answers), 1))} %)"
        for word in ("vrai", "ligne", "faux", "muet", "accepté")
    ]
    cuts = statistics.quantiles(times, n=20)
    print(f"{half}, {len(answers)} réponses, {'avec' if searching else 'sans'} la recherche :")
    print(f"  {', '.join(shares)}")
    print(f"  médiane {cuts[9]:.2f} s, 95e centile {cuts[18]:.2f} s, au plus {max(times):.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--moitie", choices=["seen", "unseen"])
    parser.add_argument("--processeur", action="store_true", help="pour une machine occupée")
    parser.add_argument("--detail", action="store_true")
    options = parser.parse_args()
    clock = time.process_time if options.processeur else time.monotonic
    if options.processeur:
        budget.monotonic = clock
    for half in [options.moitie] if options.moitie else ["seen", "unseen"]:
        for searching in (True, False):
            measure(half, searching, clock, options.detail)


if __name__ == "__main__":
    main()
