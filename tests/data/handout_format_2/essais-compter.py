# Les essais de l'exercice compter. Laissez ce fichier à côté du notebook.
FORMAT = 2
SCELLE = {'format': 2, 'nom': 'compter', 'parametres': ['grille', 'valeur'], 'resume': 'Renvoie le nombre de cases de la grille qui contiennent cette valeur.', 'cas': [([[1, 2], [1, 1]], 1), ([[1, 2, 0], [0, 2, 1]], 1), ([[2, 2], [2, 2]], 1)], 'attendus': [(3, None, ''), (2, None, ''), (0, None, '')], 'indices': [], 'erreurs': [], 'points': 1, 'bonus': False, 'en_place': False, 'ordre_libre': False, 'palette': 'ville', 'rappel': [], 'absents': 15, 'controle': True}
