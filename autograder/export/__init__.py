"""Carrying grades, or the grader, to other systems."""
