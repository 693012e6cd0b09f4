# Empreinte 54f297df : le notebook ne remplace ce script que s'il n'a pas été modifié.
"""Le jeu de la vie, et ses variantes (leçon 9)."""

import argparse
import random
import re

import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation

REGLE = "B3/S23"  # En majuscules, avec la barre
LIGNES = 50
COLONNES = 50
DENSITE = 0.3  # La part de cellules vivantes au départ
IMAGES = 40  # La longueur du film


# ---------- Leçon 2 ----------


def dans_la_grille(grille, i, j):
    """Dit si la case (i, j) existe dans la grille."""
    return 0 <= i < len(grille) and 0 <= j < len(grille[0])


# ---------- Leçon 7 ----------


def compter_voisines(grille, i, j):
    """Renvoie le nombre de cellules vivantes autour de la case (i, j), avec des bords morts."""
    n = 0
    for di in (-1, 0, 1):
        for dj in (-1, 0, 1):
            if (di, dj) != (0, 0) and dans_la_grille(grille, i + di, j + dj):
                n += grille[i + di][j + dj]
    return n


def grille_au_hasard(lignes, colonnes, densite):
    """Renvoie une grille dont chaque cellule est vivante avec la probabilité `densite`."""
    tirage = []
    for i in range(lignes):
        ligne = [0] * colonnes
        for j in range(colonnes):
            if random.random() < densite:
                ligne[j] = 1
        tirage.append(ligne)
    return tirage


# ---------- Leçon 9 ----------


def appliquer_regle(etat, n, birth, death):
    """Renvoie le prochain état (0 ou 1) d'une cellule qui a n voisines vivantes."""
    if etat == 1:
        return int(death[n])
    return int(birth[n])


def generation_selon(grille, birth, death):
    """Renvoie une nouvelle grille : la génération suivante selon cette règle, à bords morts."""
    nouvelle = []
    for i in range(len(grille)):
        ligne = []
        for j in range(len(grille[0])):
            n = compter_voisines(grille, i, j)
            ligne.append(appliquer_regle(grille[i][j], n, birth, death))
        nouvelle.append(ligne)
    return nouvelle


def vers_chaines(regle):
    """Renvoie le couple (birth, death) d'une règle écrite "B3/S23" ou "23/3"."""
    if regle[0] == "B":
        naissances, survies = regle.split("/")
    else:
        survies, naissances = regle.split("/")
    birth = ""
    death = ""
    for chiffre in "012345678":
        birth += "1" if chiffre in naissances else "0"
        death += "1" if chiffre in survies else "0"
    return birth, death


# ---------- Partie principale ----------


def controler_options(options):
    for chaine in (options.birth, options.death):
        if len(chaine) != 9 or chaine.count("0") + chaine.count("1") != 9:
            raise SystemExit(f"Il faut 9 caractères, des 0 et des 1, et non « {chaine} ».")
    if options.film and not options.film.endswith(".gif"):
        raise SystemExit("Le nom du film doit finir par .gif.")
    if not options.film and plt.get_backend().lower() == "agg":  # Un Python sans écran
        raise SystemExit("Aucune fenêtre ne peut s'ouvrir ici : ajoutez --film vie.gif")


def animation_vie(birth, death):
    grille = grille_au_hasard(LIGNES, COLONNES, DENSITE)
    figure, axes = plt.subplots(figsize=(5, 5))
    dessin = axes.imshow(grille, cmap="Greys", vmin=0, vmax=1)
    axes.set(title=f"birth = {birth}, death = {death}", xticks=[], yticks=[])

    def dessiner(numero):
        nonlocal grille
        dessin.set_data(grille)
        grille = generation_selon(grille, birth, death)

    return FuncAnimation(figure, dessiner, frames=IMAGES, interval=100)


def programme_vie():
    if not re.fullmatch("B[0-8]*/S[0-8]*|[0-8]*/[0-8]*", REGLE):
        raise SystemExit(f"REGLE doit s'écrire comme B3/S23, et non « {REGLE} ».")
    birth, death = vers_chaines(REGLE)
    lecteur = argparse.ArgumentParser()
    lecteur.add_argument("birth", nargs="?", default=birth, help="par exemple 000100000")
    lecteur.add_argument("death", nargs="?", default=death, help="par exemple 001100000")
    lecteur.add_argument("--film", metavar="FICHIER.gif", help="enregistre l'animation")
    options = lecteur.parse_args()
    controler_options(options)
    animation = animation_vie(options.birth, options.death)
    if options.film:
        animation.save(options.film, writer="pillow")
        print("Le film est enregistré :", options.film)
    else:
        plt.show()


if __name__ == "__main__":
    programme_vie()
