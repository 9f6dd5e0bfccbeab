"""What a course imports to define its exercises. Quizzes use `autograder.quiz`."""

# `--help` and the sandbox import this package, and need none of these.
lazy from autograder.course.exercise import Array, Exercise, exercise
lazy from autograder.course.strategies import rngs

__all__ = ["Array", "Exercise", "exercise", "rngs"]
