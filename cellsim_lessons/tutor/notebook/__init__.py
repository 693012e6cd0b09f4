"""The one reader of notebooks: their cells, their statements, and what each name needs."""
