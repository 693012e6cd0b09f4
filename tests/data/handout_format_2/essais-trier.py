# Les essais de l'exercice trier. Laissez ce fichier à côté du notebook.
FORMAT = 2
SCELLE = {'format': 2, 'nom': 'trier', 'parametres': ['valeurs', 'decroissant'], 'resume': 'Renvoie la liste tri\xe9e.', 'cas': [([],), ([2, 1],), ([1, 3, 2], True)], 'attendus': [([], None, ''), ([1, 2], None, ''), ([3, 2, 1], None, '')], 'indices': [], 'erreurs': [], 'points': 3, 'bonus': False, 'en_place': False, 'ordre_libre': False, 'palette': None, 'rappel': [], 'arguments_libres': True, 'absents': 2, 'controle': True, 'defauts': {'decroissant': False}}
