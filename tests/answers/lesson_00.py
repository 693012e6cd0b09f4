def couleur_a_droite(ville, ligne, colonne):
    _, *rest = ville[ligne]
    return float(rest[colonne])
