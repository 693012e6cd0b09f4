"""Marks a class: finds the copies, runs each in a child process, and writes the reports."""
