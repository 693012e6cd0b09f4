"""What a wrong verdict shows, and what it must not claim."""

import json
import re
from dataclasses import replace
from functools import partial

import pytest
from mutants import lesson_names
from paths import DATA
from pupil import run

from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor import memory
from cellsim_lessons.tutor.checker import repair
from cellsim_lessons.tutor.checker.check import check
from cellsim_lessons.tutor.checker.feedback import Feedback
from cellsim_lessons.tutor.checker.observe import observe

MISLED = json.loads((DATA / "misled_answers.json").read_text(encoding="utf-8"))["answers"]
# For each of them: the lines to quote, the words to say, and those not to say.
WANTED = [
    ({2}, "", "return True|condition"),
    (None, "", "retouche|il manque"),
    (set(), "", r"\bor\b"),
    ({5, 7}, "lit toujours la case", "for a, b"),
    ({2}, "s'écrit avec un point", "crochets"),
    ({2}, r"\n {45}\^{4}\n", "crochets"),
    ({2}, "Ses paramètres : grille, i, j, seuil", "cellule qui"),
    ({2}, r"from random import \*", "n'existe pas"),
    (None, "favorise certaines cases", "✓ tirer"),
    (None, "une simple liste", "mémoire"),
    ({3, 5}, "nouveau tirage", "arguments"),
    (None, "✗ là où", "toujours la même"),
    ({5}, "pendant que la boucle la parcourt", "deux noms"),
    (None, r"oublie la case \(i, j\)", "incomplet"),
    (None, "✗ là où", "Refaites"),
]
COUNT = "n = 0¶for row in grille:¶ for x in row:¶  if x == valeur:¶   n += 1¶return n"


def verdict_on(name, body, searching=True):
    exercise = COURSE.named(name)
    source = f"def {exercise.heading}:¶{body}".replace("¶", "\n ")
    function = run(source, dict(lesson_names(exercise.lesson)))[name]
    search = partial(repair.search, exercise, function) if searching else None
    return check(exercise, partial(observe, exercise, function), search)


def underlined(verdict):
    return [
        (place.line, *(place.source[start:end] for start, end in place.spans))
        for place in verdict.places
    ]


def quoted(text):
    return {int(line) for line in re.findall(r"(?m)^ *Ligne (\d+)", text)}


@pytest.mark.parametrize(("answer", "wanted"), list(zip(MISLED, WANTED, strict=True)))
def test_an_answer_that_was_misled_is_told_the_truth(answer, wanted):
    names = run(answer["source"], run(answer["before"]))
    text = str(run(f"told = verifier({answer['exercise']})", names)["told"])
    lines, said, unsaid = wanted
    assert text.startswith("✗")
    assert lines is None or quoted(text) == lines
    assert re.search(said, text)
    assert not re.search(unsaid, text)


@pytest.mark.parametrize(
    ("old", "new", "pieces"),
    [
        ("x == valeur", "x != valeur", [(5, "!=")]),
        ("x == valeur", "'é' and (x) != valeur", [(5, "!=")]),
        ("x == valeur", "(x¶    != valeur)", [(6, "!=")]),
        ("n += 1", "n = 1", [(6, "=")]),
        ("n += 1", "nb = n + 1", [(6, "nb")]),
        ("n += 1", "n += 2", [(6, "2")]),
        ("in row:", "in row[1:]:", [(4, "1")]),
        ("return n", "return x", [(7, "x")]),
    ],
)
def test_the_piece_that_the_edit_touches_is_underlined(old, new, pieces):
    verdict = verdict_on("compter", COUNT.replace(old, new))
    assert underlined(verdict) == pieces
    assert verdict.almost
    assert f">{pieces[0][1]}</mark>" in Feedback(verdict)._repr_html_()


def test_a_missing_piece_is_marked_where_it_lacks():
    verdict = verdict_on("est_heureux", "return ressemblance(i, j, grille[i][j]) >= seuil")
    assert underlined(verdict) == [(2, "")]
    assert re.search(r"ressemblance\(?<mark[^>]*>‸", Feedback(verdict)._repr_html_())


def test_a_missing_line_is_marked_by_the_one_before():
    text = str(Feedback(verdict_on("compter", COUNT.removesuffix("¶return n"))))
    assert "Ligne 6 : n += 1\nIl manque quelque chose après cette ligne." in text


def test_one_large_edit_is_not_called_small():
    verdict = verdict_on("grille_vide", "return [[0] * colonnes] * lignes")
    assert (verdict.finding.edits, verdict.almost) == (1, False)
    assert "retouche" not in str(Feedback(verdict))


FACTS = [
    ("n =+ 1", "plus", "n = +x"),
    ("n == n + 1", "equals", "n = n == 1"),
    ("n + 1", "lost", "n and print()"),
    ("sorted(row)", "lost", "row.sort()"),
    ("grille_vide(2, 2)", "lost", "print(grille_vide(2, 2))"),
    ("vus = [].append(x)", "keeps None", "vus = [0].pop()"),
    ("row.sort", "uncalled", "vus = row.sort"),
    ("n += grille_vide == x", "uncalled", "n += any(map(grille_vide, [1], [1]))"),
    ("n += x ^ 2", "caret", "n += x ^ 1"),
    ("n += x ** 1 / 2", "half", "n += x ** (1 / 2)"),
    ("n += x == (2 | 3)", "merged", "n += x == (n | 3)"),
    ("n += x != (2 or 3)", "merged", "n += x != (n or 3)"),
    ("vu = x > 0,5", "comma", "vu = x + 1,0"),
    ("s = 0,5; n += x > s", "comma", "s = 0,5; n += x in s"),
    ("y = 1; y = n; n = y", "swap", "y = n; n = x + y"),
    ("vu = x == 1 or 2", "half a test", "vu = x or 2"),
    ("i = j = x; vu = i or j < 0", "half a test", "i = j = x; vu = i or j != 0"),
    ("y = x; vus = set((x, y))", "set of items", "y = x; vus = set([(x, y)])"),
    ("vu = 1 in grille", "among rows", "vu = row in grille"),
    ("vu = grille[:1][:1]", "two slices", "vu = grille[0][:1]"),
    ("k = 1¶   while k < 0:¶    n += 1", "unchanged", "k = 1¶   while k < 0:¶    k += 1"),
    ("return n¶   n += 1", "unreached", "return n"),
    ("row.remove(x)", "shrinks", "row.remove(x); break"),
    ("x = 0", "loop variable", "x = 0¶   n += x"),
    ("vu = random.choice(grille)[0], random.choice(grille)[1]", "two draws", "vu = row[0], row[1]"),
]


@pytest.mark.parametrize(("line", "note", "sound"), FACTS)
def test_a_fact_is_told_only_of_the_code_that_shows_it(line, note, sound):
    def notes(statement):
        body = COUNT.replace("n += 1", statement).replace("n = 0", "n = 9")
        return [fact.note for fact in verdict_on("compter", body, searching=False).places]

    assert notes(line) == [note]
    assert notes(sound) == []


def test_a_seed_inside_a_random_function_is_told():
    body = "random.seed(1)¶return [[random.random() < densite] * colonnes for _ in range(lignes)]"
    assert [fact.note for fact in verdict_on("grille_au_hasard", body, False).facts] == ["seed"]


@pytest.mark.parametrize(
    ("body", "notes"),
    [
        ("return birth[n] == 1", ["text or number"]),
        ("return birth[n] == '1'", []),
        ("birth = [int(c) for c in birth]¶return birth[n] == 1", []),
    ],
)
def test_a_character_that_is_compared_to_a_number_is_told(body, notes):
    assert [fact.note for fact in verdict_on("appliquer_regle", body, False).facts] == notes


@pytest.mark.parametrize(
    ("start", "end", "told"),
    [
        ("n = 9", "len(grille)", [(4, "len(grille)")]),
        ("n = 9; h = len(grille)", "h", [(4, "h")]),
        ("n = 9", "len(grille[0])", []),
        ("n = 9¶valeur = 1", "len(grille[0])", [(3, "valeur")]),
        ("n = 9¶valeur = valeur + 0", "len(grille[0])", []),
    ],
)
def test_a_grid_taken_for_a_square_and_a_lost_parameter_are_told(start, end, told):
    loops = f"for i in range(len(grille)):¶ for j in range({end}):¶  n += grille[i][j] == valeur"
    assert underlined(verdict_on("compter", f"{start}¶{loops}¶return n", False)) == told


def test_a_cell_that_is_listed_twice_is_not_called_wrong():
    body = "return 2 * [(a, b) for a in (0, 1) for b in (0, 1) if (a, b) != (i, j)]"
    text = str(Feedback(verdict_on("voisines", body, searching=False)))
    assert ("en double : (0, 1)" in text, "en trop" in text) == (True, False)


def test_a_crash_on_a_larger_case_is_told_when_nothing_else_is_known():
    body = "return 7 * len(grille) + valeur + grille[1][1]"
    text = str(Feedback(verdict_on("compter", body, searching=False)))
    assert re.search(r"Sur un autre essai, Python s'arrête.*IndexError.*\n *Ligne 2", text)


def test_a_row_that_is_not_copied_is_underlined_where_it_is_kept():
    body = (
        "new = []¶for row in grille:¶ new.append(row)¶for i in range(len(new)):"
        "¶ for j in range(len(new[0])):"
        "¶  new[i][j] = etat_suivant(grille[i][j], compter_voisines(grille, i, j))¶return new"
    )
    assert underlined(verdict_on("generation_suivante", body)) == [(4, "row")]


def test_a_right_answer_with_a_very_long_sum_passes():
    assert verdict_on("couleur_a_droite", "a = 0¶return grille[i][j + 1]" + " + 0" * 400).passed


def test_a_total_that_restarts_at_each_turn_is_told():
    body = "for row in grille:¶ n = 0¶ for x in row:¶  n += x¶return n"
    assert [(f.line, f.note) for f in verdict_on("compter", body).facts] == [(3, "restarts")]


def test_every_fact_is_told_but_two_lines_at_most_start_with_their_number():
    body = "n = 0¶for row in grille:¶ for x in row:¶  if x == 1 or 2:¶   n =+ 1¶ return n"
    text = str(Feedback(verdict_on("compter", body)))
    assert quoted(text) == {5, 6}
    assert "Et à la ligne 7 : return n" in text
    assert "dès le premier passage" in text


AROUND = (
    "v = []¶for a in range(i - 1, i + {}):¶ for b in range(j - 1, j + 1):"
    "¶  if dans_la_grille(grille, a, b):¶   v.append((a, b))¶return v"
)


@pytest.mark.parametrize(("end", "named"), [(2, "compte la case centrale"), (1, "du bas")])
def test_of_two_bugs_one_is_named_and_no_right_line_is_quoted(end, named):
    verdict = verdict_on("voisines", AROUND.format(end))
    assert named in verdict.mistake.name
    assert verdict.places == []


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("generation_selon", "return [row[:] for row in grille] if birth and death else []"),
        ("dans_la_grille", "return grille[i][j] in grille"),
        (
            "voisines",
            "v = []¶for di in (-1, 0, 1):¶ for dj in (-1, 0, 1):¶  i, j = i + di, j + dj"
            "¶  if dans_la_grille(grille, i, j) and (di, dj) != (0, 0):"
            "¶   v.append((i, j))¶return v",
        ),
    ],
)
def test_a_function_that_is_wrong_everywhere_is_not_given_a_symptom_by_chance(name, body):
    assert verdict_on(name, body, searching=False).mistake is None


def test_a_line_that_a_repeated_edit_need_not_touch_is_not_quoted():
    body = (
        "p = grille_vide(len(grille) / cote, len(grille[0]) / cote)"
        "¶for i, row in enumerate(grille):"
        "¶ for j, x in enumerate(row):¶  p[int(i / cote)][int(j / cote)] += x == valeur¶return p"
    )
    assert underlined(verdict_on("recenser", body)) == [(2, "/", "/")]


def test_an_underline_never_cuts_across_brackets():
    verdict = verdict_on("couleur_a_droite", "return grille[j + 1][i]")
    assert underlined(verdict) == [(2, "grille[j + 1][i]")]


def test_a_chain_of_elif_is_one_slip():
    tests = [
        f"if dans_la_grille(grille, {a}, {b}) and grille[{a}][{b}] == grille[i][j]:"
        f"¶ v.append(({a}, {b}))"
        for a, b in (("i - 1", "j"), ("i + 1", "j"), ("i", "j - 1"), ("i", "j + 1"))
    ]
    verdict = verdict_on("cases_liees", f"v = []¶{'¶el'.join(tests)}¶return v")
    assert underlined(verdict) == [(5, "elif")]


def test_the_map_of_a_function_of_a_cell_marks_exactly_where_it_is_wrong():
    body = (
        "around = [grille[a][b] for a, b in voisines(grille, i, j) if grille[a][b]]"
        "¶share = around.count(couleur) / len(around) if around else 0"
        "¶return share + (j == 3)"
    )
    feedback = Feedback(verdict_on("ressemblance", body, searching=False))
    rows = str(feedback).partition("se trompe :\n")[2].splitlines()[:5]
    assert [re.sub("[^·✗]", "", row) for row in rows] == ["···✗"] * 5
    assert re.search(r"\n\d+ essais réussis sur \d+\.", str(feedback))
    assert "✗ là où" in feedback._repr_html_().partition("<details")[0]


def test_the_map_of_a_function_of_a_grid_shows_an_edge():
    body = (
        "return [[etat_suivant(x, compter_voisines(grille, i, j)) + 2 * (i == 0)"
        " for j, x in enumerate(row)] for i, row in enumerate(grille)]"
    )
    text = str(Feedback(verdict_on("generation_suivante", body, searching=False)))
    rows = re.findall(r"(?m)^ +[][ ·✗]+$", text.partition("se trompe :\n")[2])
    assert len(rows) >= 4
    assert ["✗" in row for row in rows] == [True] + [False] * (len(rows) - 1)


def test_the_map_is_folded_under_a_verdict_that_has_a_lead():
    verdict = verdict_on("est_heureux", "return ressemblance(grille, i, j, grille[i][j]) > seuil")
    shown, _, folded = Feedback(verdict)._repr_html_().partition("<details")
    assert ("✗ là où" in shown, "✗ là où" in folded) == (False, True)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        # Its seen cells are in a list, which it goes through by hand.
        (
            "quartier_avec_pile",
            "vues, pile = [(i, j)], [(i, j)]¶while pile:"
            "¶ for case in cases_liees(grille, *pile.pop()):"
            "¶  for vue in vues:¶   if vue == case:¶    break¶  else:¶   vues.append(case)"
            "¶   pile.append(case)¶return set(vues)",
        ),
        ("compter", f"import time; time.sleep(60)¶{COUNT}"),
    ],
)
def test_a_slow_right_answer_passes(name, body):
    assert verdict_on(name, body).passed


def test_the_work_of_a_lent_function_counts_against_an_endless_loop():
    def turns(statement):
        body = f"while True:¶ {statement}"
        return verdict_on("generation_suivante", body, False).fault.call.error.explanation

    lent, own = (
        int(re.sub(r"\D", "", turns(f"{name}(grille, 0, 0)")))
        for name in ("compter_voisines", "slice")
    )
    assert 5 * lent < own


def test_an_endless_loop_around_an_engine_is_stopped_by_its_work():
    verdict = verdict_on("periode", "while True:¶ grille = evoluer(grille, 1)", searching=False)
    assert (verdict.mistake.name, verdict.fault.call.error.line) == ("ne s'arrête pas", 2)


def test_a_function_with_no_case_is_never_right():
    exercise = replace(COURSE.named("compter"), cases=())
    function = run("def compter(grille, valeur): return 'bof'")["compter"]
    feedback = Feedback(check(exercise, partial(observe, exercise, function)))
    assert not feedback.reussi
    assert "aucun essai" in str(feedback)
    assert memory.state(exercise, function) is memory.State.UNTRIED


@pytest.mark.parametrize(
    ("name", "body", "note", "mend"),
    [
        (
            "compter",
            "i = 0¶j = 0¶n = 9¶while i < len(grille):¶ while j < len(grille[i]):¶  j += 1"
            "¶ i += 1¶return n",
            "spent",
            ("¶ i += 1", "¶ i, j = i + 1, 0"),
        ),
        (
            "grille_vide",
            "g = []¶r = []¶for i in range(lignes):¶ for j in range(colonnes):¶  r.append(1)"
            "¶ g.append(r)¶return g",
            "piles up",
            ("g.append(r)", "g.append(r)¶ r = []"),
        ),
        (
            "ecart_type",
            "s = 0¶for x in valeurs:¶ s += x¶m = s / len(valeurs)¶for x in valeurs:¶ s += x - m"
            "¶return s",
            "leftover",
            ("len(valeurs)", "len(valeurs)¶s = 0"),
        ),
        ("cellules_vivantes", "v = {}¶v.add(1)¶return v", "empty braces", ("{}", "set()")),
        ("grille_vide", "g = []¶g[0] = 1¶return g", "no room", ("g[0]", "g.append(0); g[0]")),
        ("explorer", "explorer(vues, grille, i, j)", "same call", (", j)", ", j + 1)")),
        (
            "generation_suivante",
            "g = grille¶g[0][0] = 1¶return g",
            "second name",
            ("= grille", "= [[0]]"),
        ),
        ("tour", "grille[0][0] = 0¶x = grille[0][0]¶return x", "erased", ("= 0¶", "= seuil¶")),
        (
            "compter",
            "k = 0¶for i in range(2):¶ n = grille[k]¶return n",
            "stuck",
            ("[k]", "[k]; k = i - 1"),
        ),
        (
            "compter",
            "for row in grille:¶ for x in row:¶  n = row.index(x)¶return n",
            "first place",
            ("index", "count"),
        ),
        (
            "lire_comptes",
            "t = ''¶for n in range(9):¶ t += str('n' in ligne)¶return t",
            "quoted name",
            ("'n'", "str(n)"),
        ),
        ("compter", "v = []¶v.append(1)¶return v == None", "never None", ("None", "[]")),
        (
            "grille_au_hasard",
            "if random.random() < 0:¶ return 1¶elif random.random() > 1:¶ return 0",
            "two tosses",
            ("elif random.random()", "elif 0"),
        ),
        (
            "compter",
            "for i in grille:¶ x = grille[i]¶return 9",
            "row for index",
            ("in grille", "in range(1)"),
        ),
        (
            "voisines",
            "for di in (-1, 0, 1):¶ i = i + di¶return [(i, j)]",
            "drifts",
            (" i = i", " a = i"),
        ),
        ("voisines", "return [(0, 1), (i, j), (1, 0), (i, j)]", "twice", ("j)]", "j + 1)]")),
        ("ressemblance", "return quartier[i][j]", "outer grid", ("quartier", "grille")),
        ("voisines", "a = i - 1¶b = i - 1¶return [(a, b)]", "same value", ("b = i", "b = j")),
        ("couleur_a_droite", "return grille[i][i]", "diagonal", ("[i][i]", "[i][j]")),
        ("compter", "total = 9¶if grille:¶ totale = 8¶return total", "misspelt", ("ale", "al")),
        ("grille_vide", "g = [[0] * 9] * 9¶g[0][0] = 1¶return g", "one row", ("] * 9¶", "]¶")),
        ("lire_comptes", "t = ligne.strip¶return t + '1'", "uncalled", ("strip", "strip()")),
        ("part_des_cases", "return etat // len(grille)", "whole quotient", ("//", "/")),
        ("part_des_cases", "return round(etat / len(grille), 2)", "rounded", (", 2", ", 12")),
        ("part_des_cases", "return etat / len(grille) * 100", "percent", ("100", "1")),
        (
            "lire_enonce",
            "return {'birth': texte, 'death': 0, 'génération': 0}",
            "unknown key",
            ("é", "e"),
        ),
    ],
)
def test_a_fact_is_told_beside_another_bug_until_it_is_mended(name, body, note, mend):
    assert [fact.note for fact in verdict_on(name, body, searching=False).places] == [note]
    mended = verdict_on(name, body.replace(*mend), searching=False)
    assert (mended.passed, mended.places) == (False, [])


NO_ROOT = "Aucune ligne ne prend de racine carrée."
VARIANCE = "m = mean(valeurs)¶return sum((x - m) ** 2 for x in valeurs) / len(valeurs)"


def test_an_oversight_is_told_when_another_bug_hides_its_results():
    assert NO_ROOT in str(Feedback(verdict_on("ecart_type", f"{VARIANCE} + valeurs[0] % 7")))


def test_a_repair_takes_the_place_of_an_oversight():
    body = VARIANCE.replace("return", "v =") + "¶return v * 0.5"
    assert verdict_on("ecart_type", body, searching=False).oversights == (NO_ROOT,)
    verdict = verdict_on("ecart_type", body)
    assert (underlined(verdict), verdict.oversights) == ([(4, "*")], ())


def test_an_edit_that_mends_one_bug_of_two_is_shown_as_such():
    body = (
        "(x1, y1), (x2, y2) = coin, coin_oppose¶g = []¶for y in range(y1, y2 + 1):"
        "¶ g.append([int((x, y) in vivantes) for x in range(min(x1, x2), max(x1, x2))])¶return g"
    )
    verdict = verdict_on("extraire_fenetre", body)
    assert (underlined(verdict), verdict.almost) == ([(5, "max(x1, x2)")], False)
    assert "d'autres essais, mais pas tous" in str(Feedback(verdict))


def test_edits_that_make_another_program_are_not_shown():
    body = (
        "r, v = [], []¶for i, row in enumerate(grille):¶ for j, x in enumerate(row):"
        "¶  if x == 1:¶   r.append(ressemblance(grille, i, j, 1))"
        "¶  elif x == 2:¶   v.append(ressemblance(grille, i, j, 2))"
        "¶return (mean(r or [0]) + mean(v or [0])) / 2"
    )
    source = f"from statistics import mean¶{body}"
    assert 7 not in [place.line for place in verdict_on("ressemblance_moyenne", source).places]


def test_a_line_that_crashes_is_not_told_to_hide_in_a_loop():
    body = (
        "rows = []¶for i, j in cases:¶ rows.append(i)¶top = min(rows)"
        "¶return [(i - top, j - min(b for a, b in cases)) for i, j in cases]"
    )
    verdict = verdict_on("recadrer", body)
    assert ("liste vide" in verdict.mistake.name, verdict.places) == (True, [])


def test_of_two_equal_tests_the_later_is_underlined():
    body = (
        "if i < 0 or i >= len(grille):¶ return False"
        "¶if i < 0 or j >= len(grille[0]):¶ return False¶return True"
    )
    assert underlined(verdict_on("dans_la_grille", body)) == [(4, "i")]


def test_a_crash_with_a_fact_on_its_line_is_not_given_another_cause():
    body = (
        "return [[etat_suivant(grille[i][i], compter_voisines(grille, i, j))"
        " for j in range(len(grille[0]))] for i in range(len(grille))]"
    )
    assert verdict_on("generation_suivante", body, searching=False).mistake is None


def test_an_error_inside_a_lent_function_is_not_put_on_the_pupils_line():
    verdict = verdict_on("periode", "return recadrer([1])", searching=False)
    assert "à l'intérieur de recadrer : regardez ce que cette ligne lui donne. (TypeError)" in str(
        Feedback(verdict)
    )


def test_a_line_that_mends_cases_by_escaping_a_faulty_test_is_not_pointed_at():
    body = (
        "ligne, n = [], 0¶for c in texte:¶ if c.isdigit():¶  n = n + int(c)¶"
        " elif c == 'b':¶  ligne += [0] * max(n, 1)¶  n = 0¶"
        " elif c == '0':¶  ligne += [1] * max(n, 1)¶  n = 0¶return ligne"
    )
    assert "moved" not in [place.note for place in verdict_on("decoder_ligne", body).places]


def test_the_lines_that_a_repair_touches_beyond_two_are_counted():
    body = (
        "a = i >= 1¶b = j >= 1¶c = i + j >= 1 or i >= 1 or j >= 1"
        "¶return a and b and c and i < len(grille) and j < len(grille[0])"
    )
    verdict = verdict_on("dans_la_grille", body)
    text = str(Feedback(verdict))
    assert (quoted(text), "encore 1 autre ligne à retoucher" in text) == ({2, 3}, True)


def test_a_line_too_many_is_not_said_to_be_misplaced():
    body = (
        "if est_heureux(grille, i1, j1, seuil):¶ return False¶g = [list(row) for row in grille]"
        "¶g[i2][j2] = g[i1][j1]¶g[i1][j1] = 0¶if est_heureux(g, i2, j2, seuil):¶ return True"
        "¶return False"
    )
    assert underlined(verdict_on("veut_demenager", body)) == [(6, "g[i1][j1] = 0")]


def test_both_of_two_exchanged_values_are_underlined():
    body = "n = len(grille[0])¶m = len(grille)¶return 0 <= i < n and 0 <= j < m"
    assert [place.line for place in verdict_on("dans_la_grille", body).places] == [2, 3]


def test_nothing_is_said_to_lack_when_a_helper_cannot_be_read():
    exercise = COURSE.named("ecart_type")
    source = (
        "racine = lambda x: x ** 0.5\ndef ecart_type(valeurs): return racine(sum(valeurs) ** 2)"
    )
    verdict = check(exercise, partial(observe, exercise, run(source)["ecart_type"]))
    assert (verdict.passed, verdict.oversights) == (False, ())


def test_a_comparison_that_only_cancels_a_wrong_parity_is_not_underlined():
    body = (
        "p = [x for row in position for x in row if x]"
        "¶n = sum(p[a] > p[b] for b in range(len(p)) for a in range(b))"
        "¶if len(position) % 2 == 0:¶ n += len(position) - trouver_trou(position)[0]"
        "¶return n % 2 == 0"
    )
    verdict = verdict_on("est_soluble", body)
    assert ("sous le trou" in verdict.mistake.name, verdict.places) == (True, [])
