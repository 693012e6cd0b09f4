import re
from collections import Counter


def lire_comptes(ligne):
    return format(sum(256 >> int(n) for n in re.findall(r"\d", ligne)), "09b")


def lire_enonce(texte):
    lines = iter(texte.split("\n"))
    asked = {"birth": lire_comptes(next(lines)), "death": lire_comptes(next(lines)), "vivantes": []}
    left, top = map(int, next(lines).split(","))
    for y in range(top, top + int(next(lines).split("x")[1])):
        asked["vivantes"] += [(left + x.start(), y) for x in re.finditer("x", next(lines))]
    asked["generation"] = int(next(lines))
    for key in ("coin", "coin_oppose"):
        asked[key] = [int(n) for n in next(lines).split(",")]
    return asked


def ecrire_reponse(grille):
    text = ""
    for row in grille:
        for cell in row:
            text += "x" if cell else "_"
        text += "|"
    return text[:-1]


def resoudre(texte):
    """All in one, with complex numbers for cells."""
    birth, survival, corner, _, *picture, generation, a, b = texte.splitlines()
    (left, top), (x1, y1), (x2, y2) = (map(int, line.split(",")) for line in (corner, a, b))
    alive = {
        complex(left + x, top + y)
        for y, row in enumerate(picture)
        for x, symbol in enumerate(row)
        if symbol == "x"
    }
    for _ in range(int(generation)):
        n = Counter(z + d for z in alive for d in (1, -1, 1j, -1j, 1 + 1j, 1 - 1j, 1j - 1, -1 - 1j))
        alive = {z for z in alive | set(n) if str(n[z]) in (survival if z in alive else birth)}
    return "|".join(
        "".join("_x"[complex(x, y) in alive] for x in range(min(x1, x2), max(x1, x2) + 1))
        for y in range(min(y1, y2), max(y1, y2) + 1)
    )


def nettoyer_enonce(texte):
    return re.sub(r" --.*|[ \r]", "", texte.casefold()).removesuffix("\n") + "\n"


WRONG = [
    """
# ne trouve aucun nombre sur la ligne
def lire_comptes(ligne):
    return "".join("1" if n in ligne.split(",") else "0" for n in range(9))
""",
    """
# se trompe de ligne en comptant depuis la fin
def lire_enonce(texte):
    lignes = texte.split("\\n")
    return {
        "birth": lire_comptes(lignes[0]),
        "death": lire_comptes(lignes[1]),
        "vivantes": cellules_vivantes(lire_dessin(lignes[4:-3]), *lire_coin(lignes[2])),
        "generation": int(lignes[-3]),
        "coin": lire_coin(lignes[-2]),
        "coin_oppose": lire_coin(lignes[-1]),
    }
""",
    """
# ne trouve pas la ligne de la génération
def lire_enonce(texte):
    lignes = texte.splitlines()
    fin = 4 + int(lignes[3].split("x")[0])
    return {
        "birth": lire_comptes(lignes[0]),
        "death": lire_comptes(lignes[1]),
        "vivantes": cellules_vivantes(lire_dessin(lignes[4:fin]), *lire_coin(lignes[2])),
        "generation": int(lignes[fin]),
        "coin": lire_coin(lignes[fin + 1]),
        "coin_oppose": lire_coin(lignes[fin + 2]),
    }
""",
    """
# suppose que le dessin a toujours 2 rangées
def lire_enonce(texte):
    lignes = texte.splitlines()
    return {
        "birth": lire_comptes(lignes[0]),
        "death": lire_comptes(lignes[1]),
        "vivantes": cellules_vivantes(lire_dessin(lignes[4:6]), *lire_coin(lignes[2])),
        "generation": int(lignes[6]),
        "coin": lire_coin(lignes[7]),
        "coin_oppose": lire_coin(lignes[8]),
    }
""",
    """
# montre toujours la génération 0
def resoudre(texte):
    e = lire_enonce(texte)
    for _ in range(e["generation"]):
        generation_infinie(e["vivantes"], e["birth"], e["death"])
    return ecrire_reponse(extraire_fenetre(e["vivantes"], e["coin"], e["coin_oppose"]))
""",
    """
# perd une ligne de règle vide
def lire_enonce(texte):
    lignes = texte.strip().splitlines()
    return {
        "birth": lire_comptes(lignes[0]),
        "death": lire_comptes(lignes[1]),
        "vivantes": cellules_vivantes(lire_dessin(lignes[4:-3]), *lire_coin(lignes[2])),
        "generation": int(lignes[-3]),
        "coin": lire_coin(lignes[-2]),
        "coin_oppose": lire_coin(lignes[-1]),
    }
""",
    """
# garde les espaces et les majuscules
def nettoyer_enonce(texte):
    propre = ""
    for ligne in texte.splitlines():
        ligne = ligne.split(" --")[0]
        ligne.replace(" ", "").lower()
        propre += ligne + "\\n"
    return propre
""",
    """
# ajoute une ligne vide à la fin
def nettoyer_enonce(texte):
    lignes = texte.replace("\\r", "").split("\\n")
    return "".join(ligne.split(" --")[0].replace(" ", "").lower() + "\\n" for ligne in lignes)
""",
]
