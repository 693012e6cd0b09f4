FORMAT = 3
INTERDITS = ["in", "index", "count", "bisect"]


def chercher(tab, x):
    """Dit si x est dans le tableau trié tab, par dichotomie."""
    debut, fin = 0, len(tab)
    while debut < fin:
        milieu = (debut + fin) // 2
        if tab[milieu] == x:
            return True
        if tab[milieu] < x:
            debut = milieu + 1
        else:
            fin = milieu
    return False


EXERCICE = chercher
CAS = [([1], 1), ([1, 3], 2), ([1, 3, 5], 5)]
CAS_SECRETS = [([], 0), ([2, 4, 6, 8], 2), ([2, 4, 6, 8], 9)]
