"""The authors' API: a reference, the criteria it is judged by, and its known mistakes."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar, Union, overload

from numpy.typing import NDArray

from autograder.errors import AuthorError
from autograder.sandbox.limits import Limits
from autograder.verdict.criteria import Criterion
from autograder.verdict.plain import plain

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Array = NDArray[Any]
Function = Callable[..., Any]
# Given a function that makes the strategy, grading need not import Hypothesis.
Strategy = Union["SearchStrategy[Any]", Callable[[], "SearchStrategy[Any]"]]
Regimes = Mapping[str, Strategy]
Given = Strategy | Regimes
P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Function)


@dataclass(frozen=True)
class Suite:
    """Where the cases of one or more criteria come from."""

    given: Given
    examples: Given | None
    cases: int


@dataclass(frozen=True)
class Known:
    """A catalogue entry: a function, and the hint in its docstring."""

    id: str
    message: str
    function: Function


class Exercise(Generic[P, R]):
    """A reference solution, which can still be called as a function."""

    def __init__(
        self,
        reference: Callable[P, R],
        limits: Limits,
        uses: Sequence["Exercise[..., Any]"],
        call: Function | None,
        resembles: Callable[..., bool] | None,
        first_look: int,
    ) -> None:
        self.name = reference.__name__
        self.reference = reference
        self.limits, self.uses, self.call, self.resembles = limits, tuple(uses), call, resembles
        self.first_look = first_look
        self.parameters = parameters_of(call)[1:] if call else parameters_of(reference)
        self.suites: list[Suite] = []
        self.criteria: list[Criterion] = []
        self.alternatives: list[Function] = []
        self.mistakes: list[Known] = []
        self.misreadings: list[Known] = []
        self.symptoms: list[Known] = []
        self._stand_ins: ContextVar[tuple[Function, ...]] = ContextVar(self.name, default=())

    def compare(
        self,
        name: str,
        *,
        points: float,
        given: Given,
        examples: Given | None = None,
        cases: int = 40,
        part: int | None = None,
        after: str | None = None,
        rtol: float = 1e-6,
        scale: Callable[..., float] | float | None = None,
    ) -> None:
        """Award `points` if the answer agrees with the reference's on every case."""
        suite = self._suite(Suite(given, examples, cases))
        self._add(Criterion(name, points, suite, part, after, rtol, scale))

    def criterion(
        self,
        name: str,
        *,
        points: float,
        given: Given,
        examples: Given | None = None,
        cases: int = 40,
        part: int | None = None,
        after: str | None = None,
        any_form: bool = False,
    ) -> Callable[[F], F]:
        """Award `points` if `check(got, want, *arguments)` returns True on every case."""

        def register(check: F) -> F:
            self._expect_parameters(check, "got", "want")
            suite = self._suite(Suite(given, examples, cases))
            self._add(Criterion(name, points, suite, part, after, check=check, any_form=any_form))
            return check

        return register

    def alternative(self, solution: F) -> F:
        """Another right solution, which `autograder verify` requires to pass with margin."""
        self.alternatives.append(solution)
        return solution

    def mistake(self, solution: F) -> F:
        """A wrong solution, recognised when the student's answers match it on every case."""
        self.mistakes.append(_known(solution))
        return solution

    def misreading(self, adapter: F) -> F:
        """`adapter(student, *arguments)`, recognised when this way of calling passes."""
        self._expect_parameters(adapter, "student")
        self.misreadings.append(_known(adapter))
        return adapter

    def symptom(self, holds: F) -> F:
        """`holds(got, want, *arguments)`, true of every wrong answer. None abstains on a case."""
        self._expect_parameters(holds, "got", "want")
        self.symptoms.append(_known(holds))
        return holds

    @property
    def points(self) -> float:
        return sum(criterion.points for criterion in self.criteria)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        stand_ins = self._stand_ins.get()
        if not stand_ins:
            return self.reference(*args, **kwargs)
        with self.standing_in(*stand_ins[1:]):
            result: R = stand_ins[0](*args, **kwargs)
        return result

    @contextmanager
    def standing_in(self, *solutions: Function) -> Iterator[None]:
        """Send calls of this exercise to the first solution, its own calls to the next, and so on.

        This is how two mistakes that each call the exercise combine into a double mistake.
        """
        token = self._stand_ins.set(solutions)
        try:
            yield
        finally:
            self._stand_ins.reset(token)

    def answer(self, arguments: Sequence[Any], solution: Function | None = None) -> Any:
        """What a trusted solution, by default this exercise, gives for a case, as plain data."""
        solve: Function = solution or self
        copies = plain(arguments)
        return plain(self.call(solve, *copies) if self.call else solve(*copies))

    def _suite(self, suite: Suite) -> int:
        for index, existing in enumerate(self.suites):
            if existing.given is suite.given:
                return index
        for strategy in [*regimes(suite.given).values(), *regimes(suite.examples).values()]:
            if not (inspect.isfunction(strategy) and not strategy.__code__.co_argcount):
                search_strategy(strategy)
        _expect_positive(int, cases=suite.cases)
        if not regimes(suite.given):
            raise AuthorError(f"given={suite.given!r} has no regime. Add one.")
        self.suites.append(suite)
        return len(self.suites) - 1

    def _add(self, criterion: Criterion) -> None:
        names = [earlier.name for earlier in self.criteria]
        if criterion.name in names:
            raise AuthorError(f"two criteria are called {criterion.name!r}. Rename one.")
        if criterion.after is not None and criterion.after not in names:
            raise AuthorError(f"after={criterion.after!r} is none of the criteria above: {names}.")
        _expect_positive(float, points=criterion.points, rtol=criterion.rtol)
        self.criteria.append(criterion)

    def _expect_parameters(self, function: Function, *first: str) -> None:
        wanted = (*first, *self.parameters)
        try:
            inspect.signature(function).bind(*wanted)
        except TypeError:
            has, needs = ", ".join(parameters_of(function)), ", ".join(wanted)
            raise AuthorError(f"{function.__name__} takes ({has}). Give it ({needs}).") from None


def parameters_of(function: Function) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


def regimes(given: Given | None) -> Regimes:
    if given is None:
        return {}
    return given if isinstance(given, Mapping) else {"": given}


def search_strategy(value: object) -> "SearchStrategy[Any]":
    from hypothesis.strategies import SearchStrategy

    if not isinstance(value, SearchStrategy):
        raise AuthorError(f"{value!r} is not a Hypothesis strategy. Call or wrap it.")
    return value


def _expect_positive(kind: type[float], **options: Any) -> None:
    for name, value in options.items():
        if not (isinstance(value, (int, kind)) and value > 0):
            number = "whole number" if kind is int else "number"
            raise AuthorError(f"{name}={value!r} must be a {number} above zero.")


def _known(function: Function) -> Known:
    if not function.__doc__:
        raise AuthorError(f"{function.__name__} has no docstring. Write the student's hint there.")
    return Known(function.__name__, " ".join(function.__doc__.split()), function)


@overload
def exercise(reference: Callable[P, R], /) -> Exercise[P, R]: ...
@overload
def exercise(
    *,
    seconds: float = ...,
    memory_mb: int = ...,
    uses: Sequence[Exercise[..., Any]] = ...,
    call: Function | None = ...,
    resembles: Callable[..., bool] | None = ...,
    first_look: int = ...,
) -> Callable[[Callable[P, R]], Exercise[P, R]]: ...
def exercise(
    reference: Function | None = None,
    /,
    *,
    seconds: float = Limits.seconds,
    memory_mb: int = Limits.memory_mb,
    uses: Sequence[Exercise[..., Any]] = (),
    call: Function | None = None,
    resembles: Callable[..., bool] | None = None,
    first_look: int = 0,
) -> Any:
    """Make a function or class the reference of the exercise with its name.

    `uses` lists exercises that a student's solution may call, for follow-through marks.
    `call(student, *arguments)` runs in the sandbox in place of one plain call.
    `resembles(a, b, *arguments)` says whether two answers are the same, for matching mistakes.
    `first_look` cases are run first, and the rest are skipped if these already lose every point.
    """
    _expect_positive(float, seconds=seconds)
    _expect_positive(int, memory_mb=memory_mb, first_look=first_look or 1)
    for used in uses:
        if not isinstance(used, Exercise):
            raise AuthorError(f"uses holds {used!r}. Import that exercise and list it, unquoted.")

    def define(function: Function) -> Exercise[..., Any]:
        return Exercise(function, Limits(seconds, memory_mb), uses, call, resembles, first_look)

    return define(reference) if reference else define
