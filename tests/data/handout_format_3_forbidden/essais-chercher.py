# Les essais de l'exercice chercher. Laissez ce fichier à côté du notebook.
FORMAT = 3
SCELLE = {'format': 3, 'nom': 'chercher', 'parametres': ['tab', 'x'], 'resume': 'Dit si x est dans le tableau tri\xe9 tab, par dichotomie.', 'cas': [([1], 1), ([1, 3], 2), ([1, 3, 5], 5)], 'attendus': [(True, None, ''), (False, None, ''), (True, None, '')], 'indices': [], 'erreurs': [], 'points': 1, 'bonus': False, 'en_place': False, 'ordre_libre': False, 'palette': None, 'rappel': [], 'absents': 3, 'controle': True, 'interdits': ('in', 'index', 'count', 'bisect')}
