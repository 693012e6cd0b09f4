"""Marks one copy, in a process of its own."""
