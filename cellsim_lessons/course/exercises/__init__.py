"""One module per lesson, which `Course` finds by itself. Those that start with `_` are shared.

LESSON is the notebook's name, and EXERCISES lists its exercises in order. RECALLED, if there is
one, names the earlier exercises that its « Rappel » brings in. A released name is kept for good.
"""
