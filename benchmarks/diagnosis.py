"""How often a wrong answer is told its true cause or line, and how long a verdict takes.

python benchmarks/diagnosis.py [--reglage] [--charge] [--detail]

The answers in wrong_answers/ are model-written and model-labelled, each with its faulty lines.
The checker was tuned on seen.json, and never on unseen.json. The peer is the same verdict
without the search for an edit.

A verdict makes claims: each line that it quotes, with its underlined piece and its words; an
oversight; a named mistake, with its explanation; an exception, with its own. For each claim on
unseen.json, claims.json has a model's label, given by reading the answer:
- true: it gives a real cause, or a place where the code should change;
- false: it says something untrue of this code, or sends the pupil to code that is right;
- null: it is true and no more than a symptom, such as the line where Python happens to stop.
A claim that has no label counts as false, and is printed. A verdict is false if any of its claims
is, true if it has a true claim and no false one, and silent otherwise.

--reglage runs seen.json instead, where only the quoted lines are held to the labelled ones.
--charge gives every verdict again beside eight busy loops, and counts those that differ.
"""

import argparse
import json
import linecache
import statistics
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from cellsim_lessons.common.french import number
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker import repair
from cellsim_lessons.tutor.checker.check import Verdict, check
from cellsim_lessons.tutor.checker.feedback import Feedback
from cellsim_lessons.tutor.checker.observe import observe
from cellsim_lessons.tutor.checker.quotation import quotations

HERE = Path(__file__).parent
DATA = HERE / "wrong_answers"
BUSY_LOOPS = 8


class Told(NamedTuple):
    verdict: Verdict
    text: str
    seconds: float  # of processor time, for the whole verdict
    searching: float  # the part of it that the search took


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


def told(answer, with_search=True):
    exercise = COURSE.named(answer["exercise"])
    names = prepared(exercise.lesson)  # not a copy, which its helpers would not see
    before = dict(names)
    names.update(exercise.lent)
    function = run(answer["code"], names)[exercise.name]
    searching = 0

    def search():
        nonlocal searching
        began = time.process_time()
        finding = repair.search(exercise, function)
        searching = time.process_time() - began
        return finding

    start = time.process_time()
    with redirect_stderr(None):  # the kit warns of a pupil's odd arguments
        verdict = check(
            exercise, partial(observe, exercise, function), search if with_search else None
        )
    result = Told(verdict, str(Feedback(verdict)), time.process_time() - start, searching)
    names.clear()
    names.update(before)
    return result


def claims(verdict):
    """Each in the words that the pupil reads, so that new words need a new label."""
    found = [
        f"{line.suspect.source} <- {line.in_short()}"
        for line in quotations(verdict.exercise.name, verdict.places)
    ]
    found += verdict.oversights
    fault, mistake = verdict.fault, verdict.mistake
    if mistake:
        found.append(f"Elle {mistake.name}. {mistake.explanation}".strip())
    if fault and isinstance(fault.complaint, str):
        found.append(fault.complaint)
    if error := (fault and fault.call.error) or verdict.later_crash:
        words = "" if mistake and mistake.explanation else error.explanation
        found.append(f"Python s'arrête sur « {error.source} ». {words} {error.values}".strip())
    return found


def by_labels(verdict, labels):
    for claim in set(claims(verdict)) - labels.keys():
        print(f"  sans étiquette : {verdict.exercise.name}, {claim}")
    return [labels.get(claim, False) for claim in claims(verdict)]


def by_lines(verdict, answer):
    return [place.line in answer["lines"] for place in verdict.places]


def grade(verdict, truths):
    if verdict.passed:
        return "accepté"
    if False in truths:
        return "faux"
    return "vrai" if True in truths else "muet"


def shares(grades):
    counts = Counter(grades)
    return ", ".join(
        f"{word} {counts[word]} ({number(round(100 * counts[word] / len(grades), 1))} %)"
        for word in ("vrai", "faux", "muet", "accepté")
    )


def spread(times):
    cuts = statistics.quantiles(times, n=20)
    return f"médiane {cuts[9]:.2f} s, 95e centile {cuts[18]:.2f} s, au plus {max(times):.2f} s"


def measure(answers, labels, with_search, detail):
    """`labels` is None for the answers that have none but their lines."""
    results, grades = [told(answer, with_search) for answer in answers], []
    for rank, (answer, (verdict, text, _, _)) in enumerate(zip(answers, results, strict=True)):
        if labels is None:
            truths = by_lines(verdict, answer)
        else:
            truths = by_labels(verdict, labels.get(str(rank), {}))
        grades.append(grade(verdict, truths))
        if detail and grades[-1] != "vrai":
            print(f"\n{rank}, {grades[-1]} :\n{answer['code']}\n{text}")
    print(f"{len(answers)} réponses, {'avec' if with_search else 'sans'} la recherche :")
    print(f"  {shares(grades)}")
    for sort in sorted({answer.get("sort", "") for answer in answers} - {""}):
        some = [g for g, answer in zip(grades, answers, strict=True) if answer.get("sort") == sort]
        print(f"  {sort} : {shares(some)}")
    lines = [by_lines(one.verdict, a) for one, a in zip(results, answers, strict=True)]
    others = sum(False in truths for truths in lines)
    print(
        f"  {sum(map(bool, lines))} citent une ligne, dont {others} une que l'auteur ne désigne pas"
    )
    print(f"  verdict : {spread([one.seconds for one in results])}")
    if with_search:
        print(f"  recherche : {spread([one.searching for one in results])}")
    return results


def compare_when_busy(answers, quiet):
    with ExitStack() as loops:
        for _ in range(BUSY_LOOPS):
            loop = loops.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            loops.callback(loop.kill)
        start = time.monotonic()
        busy = [told(answer) for answer in answers]
        slower = (time.monotonic() - start) / sum(one.seconds for one in quiet)
    differing = [rank for rank, one in enumerate(busy) if one.text != quiet[rank].text]
    print(f"À côté de {BUSY_LOOPS} boucles, {number(slower, 1)} fois plus lentement :")
    print(f"  {len(answers) - len(differing)} verdicts identiques ; diffèrent : {differing}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for flag in ("--reglage", "--charge", "--detail"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    answers = read(DATA / ("seen.json" if options.reglage else "unseen.json"))
    labels = None if options.reglage else read(DATA / "claims.json")
    quiet = measure(answers, labels, True, options.detail)
    if not options.reglage:
        measure(answers, labels, False, False)
    if options.charge:
        compare_when_busy(answers, quiet)


if __name__ == "__main__":
    main()
