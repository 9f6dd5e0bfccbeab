"""A question family: one function over a finite grid of numbers."""

import inspect
import itertools
import math
import random
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from jinja2 import Environment, StrictUndefined, Template

from autograder.errors import AuthorError
from autograder.quiz.answers import Answer, Choice, Option, TrueFalse
from autograder.quiz.notation import tex
from autograder.quiz.variant import Variant

MAX_VARIANTS = 20
MAX_TRIED = 2000
# Moodle accepts only certain shares of a mark, and has one for each count up to ten.
MAX_OPTIONS = 10

Function = Callable[..., Answer | None]


def combinations[T](values: Iterable[T], size: int) -> list[tuple[T, ...]]:
    """Every way to take `size` of the values, in their order."""
    return list(itertools.combinations(values, size))


def _as_written(value: Any) -> Any:
    return tex(value) if isinstance(value, float | list | tuple | np.ndarray) else value


# Jinja's own comment marker, "{#", can occur in LaTeX.
_JINJA = Environment(undefined=StrictUndefined, finalize=_as_written, comment_start_string="\0")


@dataclass(frozen=True, eq=False)
class Question:
    function: Function
    grid: dict[str, list[Any]]


def question(**grid: Iterable[Any]) -> Callable[[Function], Question]:
    """Make a family from a function. Its docstring is the question; each keyword lists values.

    The function returns the answer, or None to skip values that do not suit.
    """

    def decorate(function: Function) -> Question:
        name = function.__name__
        if not function.__doc__:
            raise AuthorError(f"{name} needs a docstring: that is the question's text.")
        if re.search(r"[\a\b\f\v\r]|\t(?:ext|op|imes|heta|au|ilde)", function.__doc__):
            raise AuthorError(f'the docstring of {name} has LaTeX in it, so start it with r""".')
        try:
            inspect.signature(function).bind(**grid)
        except TypeError as error:
            raise AuthorError(f"the grid does not fit the arguments of {name}: {error}.") from error
        for key, values in grid.items():
            if isinstance(values, str | set | frozenset) or not isinstance(values, Iterable):
                raise AuthorError(f"{name}: {key}={values!r} should be a list of values.")
        return Question(function, {key: list(values) for key, values in grid.items()})

    return decorate


@dataclass(frozen=True, eq=False)
class Family:
    name: str
    question: Question
    blame: Callable[[Exception, str], AuthorError]  # restates an error at the author's line

    @property
    def title(self) -> str:
        return self.name[0].upper() + self.name[1:].replace("_", " ")

    @cached_property
    def variants(self) -> tuple[Variant, ...]:
        variants: list[Variant] = []
        for arguments in self._grid_points():
            label = ", ".join(f"{key}={value!r:.40}" for key, value in arguments.items())
            try:
                answer = self.question.function(**arguments)
                if answer is not None:
                    variants.append(self._variant(answer, arguments, label, len(variants)))
            except Exception as error:
                raise self.blame(error, f"{self.name}({label}): ") from error
            if len(variants) == MAX_VARIANTS:
                break
        if not variants:
            raise self.blame(
                AuthorError("no point of its grid gives a question."), f"{self.name}: "
            )
        return tuple(variants)

    @cached_property
    def _template(self) -> Template:
        text = inspect.getdoc(self.question.function) or ""
        # In \frac{{{ a }}}{2} the first brace is LaTeX's, but Jinja would take the first two.
        return _JINJA.from_string(re.sub(r"\{\{\{(?!\{)", "{ {{- ", text))

    def _grid_points(self) -> Iterator[dict[str, Any]]:
        """The grid in a fixed, shuffled order, so that a large one is sampled evenly."""
        grid = self.question.grid
        size = math.prod(map(len, grid.values()))
        draw = random.Random(self.name)
        if size > MAX_TRIED:
            indices = list(dict.fromkeys(draw.randrange(size) for _ in range(MAX_TRIED)))
        else:
            indices = draw.sample(range(size), size)
        for index in indices:
            point = {}
            for key, values in grid.items():
                index, place = divmod(index, len(values))
                point[key] = values[place]
            yield point

    def _variant(
        self, answer: Answer, arguments: dict[str, Any], label: str, index: int
    ) -> Variant:
        if not isinstance(answer, Answer):
            raise AuthorError(
                f"it returned {answer!r}. Return a Number, Vector, Choice, Choices or TrueFalse."
            )
        text = self._template.render({**arguments, **answer.given})
        options = self._arrange(answer, index)
        return Variant(label, text, answer, tuple(options), tuple(answer.targets()))

    def _arrange(self, answer: Answer, index: int) -> list[Option]:
        options = answer.options()
        count = len(options)
        if count == 1 or count > MAX_OPTIONS:
            raise AuthorError(f"it needs from 2 to {MAX_OPTIONS} options, but has {count}.")
        if not options or isinstance(answer, TrueFalse):
            return options
        if isinstance(answer, Choice) and answer.ordered:
            return sorted(options, key=lambda option: natural_order(option.text))
        # Each run of `count` variants rotates one shuffle, so every place is right equally often.
        run, turn = divmod(index, count)
        random.Random(f"{self.name} {run}").shuffle(options)
        return options[turn:] + options[:turn]


def natural_order(text: str) -> list[str | float]:
    """A sort key that puts 2 before 10."""
    parts = re.split(r"((?:(?<!\w)-)?[0-9]+(?:\.[0-9]+)?)", text)
    return [float(part) if index % 2 else part for index, part in enumerate(parts)]
