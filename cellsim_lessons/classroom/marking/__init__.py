"""Marks one copy, in a process of its own.

The child replays the cells in order, and offers each exercise at its checks and at the end. The
parent judges, and remembers each answer under a digest of what the function reaches, so nothing is
tried twice and a restart gets past a crash. If a point is missing, a forgiving replay follows.
"""
