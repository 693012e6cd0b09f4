"""Runs a function on an exercise, judges it, and says what went wrong."""
