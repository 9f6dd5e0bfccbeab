"""What a question's function returns: the right answer, its working, and known mistakes."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar

import numpy as np

from autograder.errors import AuthorError
from autograder.quiz.notation import decimal, tex
from autograder.quiz.plot import Plot


@dataclass(frozen=True)
class Mistake:
    """A wrong number, vector or option, and what leads to it."""

    value: Any
    why: str


@dataclass(frozen=True)
class Option:
    text: str
    right: bool
    why: str = ""


@dataclass(frozen=True)
class Target:
    """Numbers that a typed answer may match."""

    values: tuple[float, ...]
    tolerances: tuple[float, ...]
    why: str = ""

    def matches(self, numbers: Sequence[float]) -> bool:
        return all(
            abs(number - value) <= tolerance
            for number, value, tolerance in zip(numbers, self.values, self.tolerances, strict=True)
        )

    def overlaps(self, other: Target) -> bool:
        return bool(
            np.all(
                np.abs(np.subtract(self.values, other.values))
                <= np.add(self.tolerances, other.tolerances)
            )
        )

    def entry(self, index: int) -> Target:
        return Target((self.values[index],), (self.tolerances[index],), self.why)


def spell(numbers: Sequence[float]) -> str:
    text = ", ".join(map(decimal, numbers))
    return text if len(numbers) == 1 else f"({text})"


def _rounding(value: float) -> float:
    """Room to round to two decimals (two digits below 0.1), and a little for rounding early."""
    size = round(abs(value), 10)
    if size >= 0.1:
        return round(min(max(0.0051, 0.005 * size), 0.051), 6)
    return 0.51 * 10.0 ** (math.floor(math.log10(size)) - 1) if size else 0.0005


@dataclass(frozen=True)
class Answer:
    kind: ClassVar[str]
    value: Any
    _: KW_ONLY
    explanation: str
    mistakes: Sequence[Mistake] = ()
    figure: Plot | None = None
    # Computed values for the question's text, besides the function's arguments.
    given: Mapping[str, Any] = field(default_factory=dict)

    def targets(self) -> list[Target]:
        """For a typed answer: the right numbers, then those of each mistake."""
        return []

    def options(self) -> list[Option]:
        """For a chosen answer: what there is to choose from."""
        return []

    def collisions(self) -> Iterator[str]:
        """Each way in which two of the answers cannot be told apart."""
        for (index, first), (_, second) in itertools.combinations(enumerate(self.targets()), 2):
            if first.overlaps(second):
                which = "another mistake" if index else "the answer"
                yield f"the mistake {spell(second.values)} collides with {which}"
        for one, other in itertools.combinations(self.options(), 2):
            if one.text.split() == other.text.split():
                which = "the answer" if one.right or other.right else "another option"
                yield f"the option {other.text!r} collides with {which}"


@dataclass(frozen=True)
class _Typed(Answer):
    _: KW_ONLY
    tolerance: float | None = None

    def targets(self) -> list[Target]:
        shape = np.shape(self.value)
        if len(shape) != (self.kind == "vector") or shape in [(0,), (1,)]:
            raise AuthorError(
                f"the answer has shape {shape}. Number takes one number, and Vector two or more."
            )
        if self.tolerance is not None and not self.tolerance > 0:
            raise AuthorError(f"tolerance={self.tolerance} should be above 0.")
        targets = []
        for value, why in [(self.value, ""), *((m.value, m.why) for m in self.mistakes)]:
            if np.shape(value) != shape or not np.all(np.isfinite(value)):
                raise AuthorError(f"{value} should be finite and of the answer's shape, {shape}.")
            values = tuple(round(float(entry), 10) + 0.0 for entry in np.ravel(value))
            targets.append(
                Target(values, tuple(self.tolerance or _rounding(v) for v in values), why)
            )
        return targets


class Number(_Typed):
    """One typed number."""

    kind = "number"


class Vector(_Typed):
    """Several typed numbers, in order."""

    kind = "vector"


def _option(value: Any, right: bool, why: str = "") -> Option:
    return Option(value if isinstance(value, str) else f"${tex(value)}$", right, why)


@dataclass(frozen=True)
class Choice(Answer):
    """One right option among the mistakes. Options are shuffled, or sorted if `ordered`."""

    kind = "single"
    _: KW_ONLY
    ordered: bool = False

    def options(self) -> list[Option]:
        return [_option(self.value, True), *(_option(m.value, False, m.why) for m in self.mistakes)]


class Choices(Answer):
    """A list of right options among the mistakes. All of them, and no other, must be chosen."""

    kind = "multiple"

    def options(self) -> list[Option]:
        if isinstance(self.value, str) or not len(self.value):
            raise AuthorError("Choices takes a list of one or more right options.")
        right = [_option(value, True) for value in self.value]
        return right + [_option(m.value, False, m.why) for m in self.mistakes]


class TrueFalse(Answer):
    """Whether the question's claim holds. One mistake may explain the other verdict."""

    kind = "truefalse"

    def options(self) -> list[Option]:
        if not isinstance(self.value, bool | np.bool_):
            raise AuthorError(f"TrueFalse takes True or False, not {self.value!r}.")
        why = " ".join(mistake.why for mistake in self.mistakes)
        return [
            Option(str(side), side == bool(self.value), "" if side == self.value else why)
            for side in (True, False)
        ]


def if_clear[A: Answer](answer: A) -> A | None:
    """The answer, or None (which skips these numbers) if a mistake collides with it or another."""
    return None if any(answer.collisions()) else answer
