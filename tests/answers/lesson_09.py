import re

import numpy as np


def appliquer_regle(etat, n, birth, death):
    return (birth + death)[9 * etat + n] == "1"


def generation_selon(grille, birth, death):
    new, framed = np.array(grille), np.pad(grille, 1)
    for i, j in np.ndindex(new.shape):
        n = framed[i : i + 3, j : j + 3].sum() - grille[i][j]
        new[i, j] = appliquer_regle(grille[i][j], n, birth, death)
    return new


def vers_notation(birth, death):
    parts = ("".join(str(m.start()) for m in re.finditer("1", s)) for s in (birth, death))
    return "B{}/S{}".format(*parts)


def vers_chaines(regle):
    match = re.fullmatch(r"B(?P<b>\d*)/S(?P<s>\d*)", regle) or re.match(
        "(?P<s>.*)/(?P<b>.*)", regle
    )
    return [f"{sum(256 >> int(digit) for digit in match[part]):09b}" for part in "bs"]


def regle_negative(birth, death):
    both = f"{int(birth + death, 2) ^ (2**18 - 1):018b}"[::-1]
    return [both[:9], both[9:]]


WRONG = [
    """
# compare un caractère à un nombre
def appliquer_regle(etat, n, birth, death):
    if etat == 1:
        return 1 if death[n] == 1 else 0
    return 1 if birth[n] == 1 else 0
""",
    """
# prend le caractère "0" pour vrai
def appliquer_regle(etat, n, birth, death):
    if etat == 1:
        return 1 if death[n] else 0
    return 1 if birth[n] else 0
""",
    """
# applique toujours la règle de Conway
def appliquer_regle(etat, n, birth, death):
    return 1 if n == 3 or (etat == 1 and n == 2) else 0
""",
    """
# ne trouve que le premier 1 de chaque chaîne
def vers_notation(birth, death):
    naissances = [str(birth.index(c)) for c in birth if c == "1"]
    survies = [str(death.index(c)) for c in death if c == "1"]
    return "B" + "".join(naissances) + "/S" + "".join(survies)
""",
    """
# perd un morceau en échangeant les deux
def vers_chaines(regle):
    gauche, droite = regle.split("/")
    if "B" not in regle:
        gauche = droite
        droite = gauche
    return ["".join(str(int(c in morceau)) for c in "012345678") for morceau in (gauche, droite)]
""",
]
