import sys
import threading
import time
from itertools import count
from types import SimpleNamespace

import pytest
from pupil import run

from cellsim_lessons.common import limits
from cellsim_lessons.common.errors import ENDLESS, TOO_SLOW, PupilError
from cellsim_lessons.tutor.guard import Guarded, budget
from cellsim_lessons.tutor.hosts import usage


def failure(source, seconds=0.1, **options):
    with pytest.raises(PupilError) as caught:
        Guarded(run(source, **options)["f"], seconds)()
    return caught.value


LOOPS = {
    "while": "def f():\n n = 0\n while n < 1:\n  n -= 1",
    "one line": "def f():\n while True: pass",
    "for": "import itertools\ndef f():\n for n in itertools.count():\n  pass",
    "comprehension": "import itertools\ndef f():\n return any(n < 0 for n in itertools.count())",
    "lambda": "f = lambda: list(filter(None, iter(lambda: 0, 1)))",
    "helper": "def g():\n while 1:\n  pass\ndef f():\n g()",
    "closure": "def make():\n def g():\n  while 1: pass\n return lambda: g()\nf = make()",
    "method": "class A:\n def g(self):\n  while 1: pass\ndef f():\n A().g()",
    "cached": "import functools\n@functools.cache\ndef f():\n while 1: pass",
    "recursion": "def f(n=200):\n return n and f(n - 1) + f(n - 1)",
    "prints": "def f():\n while 1:\n  print('x' * 1000)",
    "generator": "def f():\n while 1:\n  yield 0",
}


@pytest.mark.parametrize("keep_source", [True, False], ids=["source", "no source"])
@pytest.mark.parametrize("name", LOOPS)
def test_an_endless_loop_is_stopped(name, keep_source):
    tracer = sys.gettrace()
    assert failure(LOOPS[name], keep_source=keep_source).kind == ENDLESS
    assert sys.gettrace() is tracer


@pytest.mark.parametrize(
    "body",
    [
        " while 1:\n  try:\n   while 1: pass\n  except: pass",
        " try:\n  while 1: pass\n except BaseException:\n  return 1",
    ],
)
def test_a_bare_except_does_not_hide_the_stop(body):
    assert failure(f"def f():\n{body}").kind == ENDLESS


def test_the_loop_at_fault_is_named_and_not_those_around_or_inside_it():
    error = failure(
        """
        def g():
            return [k for k in range(5)]
        def f():
            for i in range(3):
                while i < 5:
                    for j in range(3):
                        g()
        """,
        seconds=1,
    )
    assert (error.place, error.source) == ("Ligne 5, dans f", "while i < 5:")


def no_proc(*args):
    raise FileNotFoundError


@pytest.mark.parametrize("linux", [True, False])
@pytest.mark.parametrize("item", ["[len(a)] * 10", "[0] * 10**6"])
def test_a_loop_that_fills_the_memory_is_stopped(monkeypatch, linux, item):
    monkeypatch.setattr(limits, "MEMORY_PER_CALL", 20_000_000)
    if not linux:
        monkeypatch.setattr(usage, "open", no_proc, raising=False)
    error = failure(f"def f():\n a = []\n while 1:\n  a.append({item})", seconds=30)
    assert "mémoire" in error.explanation


@pytest.mark.parametrize("module", [SimpleNamespace(), SimpleNamespace(_sbrk=no_proc)])
def test_a_browser_that_hides_its_memory_still_has_its_loops_stopped(monkeypatch, module):
    monkeypatch.setattr(budget, "IN_BROWSER", True)
    monkeypatch.setattr(usage, "IN_BROWSER", True)
    monkeypatch.setitem(sys.modules, "pyodide_js", SimpleNamespace(_module=module))
    error = failure(LOOPS["while"])
    assert (error.kind, error.line, error.function) == (ENDLESS, 3, "f")


def on_trial(source, work=100_000):
    guarded = Guarded(run(source)["f"])
    guarded.work = work
    return guarded


def test_a_call_on_trial_is_stopped_at_the_same_turn_whatever_the_clock_says(monkeypatch):
    def stop():
        with pytest.raises(PupilError) as caught:
            on_trial("def f():\n n = 0\n while n < 1:\n  print([k for k in range(9)])")()
        return caught.value.kind, caught.value.line, caught.value.explanation

    quiet = stop()
    readings = count(step=100)
    monkeypatch.setattr(time, "monotonic", lambda: next(readings))
    monkeypatch.setattr(budget, "memory_in_use", lambda: 1)
    assert stop() == quiet
    assert quiet[:2] == (ENDLESS, 3)
    assert "tours de boucle" in quiet[2]


def test_the_limit_of_time_does_not_claim_that_a_loop_is_endless(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_PER_CALL", 0.05)
    with pytest.raises(PupilError) as caught:
        on_trial("def f():\n for _ in range(900): sum(range(10**6))")()
    assert caught.value.kind == TOO_SLOW
    assert "dépend de l'ordinateur" in caught.value.explanation


@pytest.mark.parametrize(
    "source",
    [
        "import time\ndef f():\n while 1: time.sleep(60)",
        "from time import sleep as pause\ndef f():\n while 1: pause(60)",
        "def f():\n from time import sleep\n while 1: sleep(60)",
    ],
)
def test_a_call_on_trial_skips_its_pauses(source):
    sleep = time.sleep
    with pytest.raises(PupilError, match="tours de boucle"):
        on_trial(source)()
    assert time.sleep is sleep


def test_errors_that_mean_the_same_have_the_same_cause():
    lines = "a, b = 1, 2, 3", "a, b = [1]", "int('x')"
    many, few, other = (failure(f"def f():\n {line}", seconds=5).cause for line in lines)
    assert many == few != other


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1 / 0", "Division par zéro"),
        ("[1][1]", "index dépasse"),
        ("[[1]][0, 0]", "deux paires de crochets"),
        ("[1][0.5]", "un entier, pas un nombre à virgule"),
        ("range(2 / 1)", "un entier, pas un nombre à virgule"),
        ("grile", "« grile » est inconnu"),
        ("total += 1", "« total » est lue avant"),
        ("None[0]", "vaut None"),
        ("len(3)", "ne s'applique pas à un entier"),
        ("[k for k in 3]", "range(n)"),
        ("a, b = 1, 2, 3", "nombre de variables"),
        ("{[1]}", "prenez un tuple"),
        ("'a' + 1", "entre un texte et un entier"),
        ("[1] < 2", "entre une liste et un entier"),
        ("(1,).append(2)", "« .append » n'existe pas pour un tuple"),
        ("__import__('random').choice([])", "collection vide"),
        ("3 in '2,3'", "ne cherche qu'un texte"),
        ("__import__('numpy').zeros(3, 4)", "un seul couple"),
        ("{}.add(1)", "set(), et non {}"),
        ("set().add(1, 2)", "add((x, y))"),
        ("{1}[0]", "for element in ensemble"),
        ("'ab'[0] = 'c'", "un nouveau texte"),
        ("'ab'[__import__('numpy').arange(2)]", "un seul entier"),
        ("t = __import__('numpy').arange(2); t += t / 2", "dtype=int"),
        ("max([])", "collection vide"),
        ("f()", "s'appelle elle-même"),
        ("f(1)", "arguments qu'elle attend"),
        ("input()", "input()"),
        ("exit()", "écrivez return"),
        ("{}[10**5000]", "KeyError"),
        ("raise OSError('disque')", "erreur OSError : disque"),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_an_exception_is_explained_at_the_pupils_line(line, words):
    error = failure(f"def f():\n    pass\n    {line}", seconds=5)
    assert words in error.explanation
    assert (error.place, error.source) == ("Ligne 3, dans f", line)


def test_a_call_leaves_the_notebook_as_it_was():
    names = run("def g(): return 1\ndef f():\n print('bonjour')\n return g()")
    before, code = dict(names), names["f"].__code__
    guarded = Guarded(names["f"], replace={"g": lambda: 2})
    assert (guarded(), guarded.printed) == (2, "bonjour\n")
    assert names == before
    assert names["f"].__code__ is code


def test_globals_and_closures_still_change():
    names = run("n = 0\ndef f():\n global n\n for _ in range(3):\n  n += 1")
    Guarded(names["f"])()
    assert names["n"] == 3


def test_it_works_outside_the_main_thread():
    errors = []
    thread = threading.Thread(target=lambda: errors.append(failure(LOOPS["while"])), daemon=True)
    thread.start()
    thread.join(60)
    assert [error.kind for error in errors] == [ENDLESS]


def test_the_stop_button_gets_through():
    with pytest.raises(KeyboardInterrupt):
        Guarded(run("def f():\n raise KeyboardInterrupt")["f"])()
