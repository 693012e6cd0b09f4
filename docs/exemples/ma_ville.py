# Empreinte 39fc20ae : le notebook ne remplace ce script que s'il n'a pas été modifié.
"""La ville de Schelling, à trois couleurs (leçon 6)."""

import argparse
import random

import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation
from matplotlib.colors import ListedColormap
from matplotlib.widgets import Slider

VIDE, ROUGE, VERT, BLEU = 0, 1, 2, 3
TAILLE = 20  # Le côté de la ville
PART_VIDE = 0.1  # Il faut au moins une case vide.
PART_ROUGE = 0.333
PART_BLEU = 0.333
SEUIL = 0.3  # La position du curseur au départ
COULEURS = ["white", "#d1352b", "#86d993", "#16307f"]  # Vide, rouge, vert, bleu
TOURS_PAR_IMAGE = 10
IMAGES = 40  # La longueur du film


# ---------- Leçon 1 ----------


def grille_vide(lignes, colonnes):
    """Renvoie une grille de ces dimensions, dont toutes les cases sont vides."""
    grille = []
    for i in range(lignes):
        grille.append([VIDE] * colonnes)
    return grille


def partie_entiere(x):
    """Renvoie la partie entière de x : 22 pour 22.5."""
    return int(round(x, 6))


def effectifs(taille, vide, rouge):
    """Renvoie le triplet (vides, rouges, verts) d'une ville carrée de cette taille."""
    cases = taille * taille
    agents = partie_entiere(cases * (1 - vide))
    rouges = partie_entiere(agents * rouge)
    return cases - agents, rouges, agents - rouges


def creer_ville(taille, vide, rouge):
    """Renvoie une ville carrée aux effectifs exacts, dont les agents sont placés au hasard."""
    vides, rouges, verts = effectifs(taille, vide, rouge)
    paquet = [VIDE] * vides + [ROUGE] * rouges + [VERT] * verts
    random.shuffle(paquet)
    ville = grille_vide(taille, taille)
    for i in range(taille):
        for j in range(taille):
            ville[i][j] = paquet.pop()
    return ville


# ---------- Leçon 2 ----------


def dans_la_grille(grille, i, j):
    """Dit si la case (i, j) existe dans la grille."""
    return 0 <= i < len(grille) and 0 <= j < len(grille[0])


def voisines(grille, i, j):
    """Renvoie la liste des cases (ligne, colonne) qui entourent la case (i, j)."""
    cases = []
    for di in (-1, 0, 1):
        for dj in (-1, 0, 1):
            if (di, dj) != (0, 0) and dans_la_grille(grille, i + di, j + dj):
                cases.append((i + di, j + dj))
    return cases


def ressemblance(grille, i, j, couleur):
    """Renvoie la part des voisins de la case (i, j) qui sont de cette couleur."""
    voisins = 0
    semblables = 0
    for a, b in voisines(grille, i, j):
        if grille[a][b] != VIDE:
            voisins += 1
        if grille[a][b] == couleur:
            semblables += 1
    if voisins == 0:
        return 0
    return semblables / voisins


def est_heureux(grille, i, j, seuil):
    """Dit si l'agent de la case (i, j) a une ressemblance au moins égale au seuil."""
    return ressemblance(grille, i, j, grille[i][j]) >= seuil


# ---------- Leçon 3 ----------


def tirer_case_vide(grille):
    """Renvoie une case vide (ligne, colonne) tirée au hasard."""
    i = random.randrange(len(grille))
    j = random.randrange(len(grille[0]))
    while grille[i][j] != VIDE:
        i = random.randrange(len(grille))
        j = random.randrange(len(grille[0]))
    return i, j


def veut_demenager(grille, i1, j1, i2, j2, seuil):
    """Dit si l'agent de (i1, j1) est mécontent, et serait heureux dans la case vide (i2, j2)."""
    if est_heureux(grille, i1, j1, seuil):
        return False
    couleur = grille[i1][j1]
    return ressemblance(grille, i2, j2, couleur) >= seuil


# ---------- Leçon 4 ----------


def table_du_bonheur(grille, seuil):
    """Renvoie la table qui vaut True pour un heureux, False pour un mécontent, None si vide."""
    table = []
    for i in range(len(grille)):
        ligne = []
        for j in range(len(grille[0])):
            if grille[i][j] == VIDE:
                ligne.append(None)
            else:
                ligne.append(est_heureux(grille, i, j, seuil))
        table.append(ligne)
    return table


def ressemblance_moyenne(grille):
    """Renvoie la moyenne des ressemblances de tous les agents."""
    somme = 0
    agents = 0
    for i in range(len(grille)):
        for j in range(len(grille[0])):
            if grille[i][j] != VIDE:
                somme += ressemblance(grille, i, j, grille[i][j])
                agents += 1
    if agents == 0:
        return 0
    return somme / agents


def tirer_mecontent(table):
    """Renvoie la case d'un mécontent tiré au hasard, ou None s'il n'y en a aucun."""
    candidats = []
    for i in range(len(table)):
        for j in range(len(table[0])):
            if table[i][j] is False:
                candidats.append((i, j))
    if len(candidats) == 0:
        return None
    return random.choice(candidats)


# ---------- Leçon 6 ----------


def effectifs_tricolores(taille, vide, rouge, bleu):
    """Renvoie les effectifs (vides, rouges, verts, bleus) d'une ville carrée de cette taille."""
    cases = taille * taille
    agents = int(round(cases * (1 - vide), 6))
    rouges = int(round(agents * rouge, 6))
    bleus = int(round(agents * bleu, 6))
    return cases - agents, rouges, agents - rouges - bleus, bleus


# ---------- Partie principale ----------


def nouvelle_ville():
    ville = creer_ville(TAILLE, PART_VIDE, PART_ROUGE)
    bleus = effectifs_tricolores(TAILLE, PART_VIDE, PART_ROUGE, PART_BLEU)[3]
    verts = [(i, j) for i in range(TAILLE) for j in range(TAILLE) if ville[i][j] == VERT]
    for i, j in random.sample(verts, bleus):
        ville[i][j] = BLEU
    return ville


def visiter(grille, case, seuil):
    """Propose une case vide à cet agent. Renvoie les cases qui ont changé."""
    i, j = case
    a, b = tirer_case_vide(grille)
    if veut_demenager(grille, i, j, a, b, seuil):
        grille[i][j], grille[a][b] = VIDE, grille[i][j]
        return [(i, j), (a, b)]
    return []


def tour_v2(grille, seuil):
    """Joue un tour parmi les mécontents. Renvoie False s'il n'y en a plus."""
    case = tirer_mecontent(table_du_bonheur(grille, seuil))
    if case is None:
        return False
    visiter(grille, case, seuil)
    return True


def animation_ville(seuil):
    ville = nouvelle_ville()
    figure, axes = plt.subplots(figsize=(5, 5))
    dessin = axes.imshow(ville, cmap=ListedColormap(COULEURS), vmin=0, vmax=len(COULEURS) - 1)
    axes.axis("off")
    place = figure.add_axes([0.25, 0.03, 0.5, 0.04])  # Gauche, bas, largeur, hauteur
    curseur = Slider(place, "Seuil", 0, 100, valinit=100 * seuil, valstep=1, valfmt="%d %%")

    def dessiner(numero):
        dessin.set_data(ville)
        axes.set_title(f"Ressemblance moyenne : {round(100 * ressemblance_moyenne(ville))} %")
        for _ in range(TOURS_PAR_IMAGE):
            tour_v2(ville, curseur.val / 100)

    return FuncAnimation(figure, dessiner, frames=IMAGES, interval=100)


def programme_tricolore():
    lecteur = argparse.ArgumentParser()
    lecteur.add_argument("--film", metavar="FICHIER.gif", help="enregistre l'animation")
    options = lecteur.parse_args()
    if options.film and not options.film.endswith(".gif"):
        raise SystemExit("Le nom du film doit finir par .gif.")
    if not options.film and plt.get_backend().lower() == "agg":  # Un Python sans écran
        raise SystemExit("Aucune fenêtre ne peut s'ouvrir ici : ajoutez --film ville.gif")
    animation = animation_ville(SEUIL)
    if options.film:
        animation.save(options.film, writer="pillow")
        print("Le film est enregistré :", options.film)
    else:
        plt.show()


if __name__ == "__main__":
    programme_tricolore()
