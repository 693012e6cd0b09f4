"""One module per lesson, which `Course` finds by itself: LESSON, RECALLED and EXERCISES.

LESSON is the notebook's name. RECALLED names the exercises of earlier lessons that its
« Rappel » brings in. An exercise's name, once released, is kept for good.
"""
