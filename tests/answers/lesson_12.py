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
