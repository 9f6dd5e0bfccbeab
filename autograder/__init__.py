"""What a course imports to define its exercises. Quizzes use `autograder.quiz`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from autograder.course.exercise import Array, Exercise, exercise
    from autograder.course.strategies import rngs

__all__ = ["Array", "Exercise", "exercise", "rngs"]
_MODULES = {
    "Array": "exercise",
    "Exercise": "exercise",
    "exercise": "exercise",
    "rngs": "strategies",
}


def __getattr__(name: str) -> Any:
    # Lazy, because `--help` and the sandbox import this package and need none of these.
    if name not in _MODULES:
        raise AttributeError(f"module 'autograder' has no attribute {name!r}")
    return getattr(import_module(f"autograder.course.{_MODULES[name]}"), name)
