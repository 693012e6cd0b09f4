"""Exercises that a teacher's own `assert`s and doctests judge."""
