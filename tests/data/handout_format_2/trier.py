FORMAT = 2


def trier(valeurs, decroissant=False):
    """Renvoie la liste triée."""
    return sorted(valeurs, reverse=decroissant)


EXERCICE = trier
CAS = [[], [2, 1], ([1, 3, 2], True)]
CAS_SECRETS = [[8123, 4567, 9876], ([7, 7777, 77], True)]
ARGUMENTS_LIBRES = True
POINTS = 3
INDICES = ["Cherchez le plus petit."]
DEBUT = """
resultat = list(valeurs)
...
return resultat
"""
QUESTIONS = [("Quel est le coût de votre tri ?", "Quadratique, au pire.", 1), "Une remarque ?"]
