"""The form of `results/<student>.json`. docs/results.md describes each field."""

from typing import Any, Literal, NotRequired, TypedDict

FORMAT = 1

Status = Literal[
    "correct",
    "wrong",
    "error",
    "timeout",
    "off_limits",
    "syntax_error",
    "not_attempted",
    "missing",
    "grader_fault",
]


class Diagnosis(TypedDict):
    id: str
    message: str


class Place(TypedDict):
    file: str
    line: int
    code: str


class Error(TypedDict):
    kind: str
    message: str
    place: Place | None


class Counterexample(TypedDict):
    arguments: dict[str, Any]
    expected: Any
    got: Any
    reason: str
    regime: str
    snippet: str
    printed: str


class CriterionResult(TypedDict):
    name: str
    score: float
    max_score: float


class ExerciseResult(TypedDict):
    status: Status
    score: float | None  # None after a fault of the grader
    max_score: float
    cases: int
    criteria: list[CriterionResult]
    diagnoses: list[Diagnosis]
    counterexample: Counterexample | None
    error: Error | None
    remarks: list[str]
    behaviour: str | None  # equal for wrong solutions that answer alike
    fingerprint: str  # of all that this result depends on


class AppliedPolicy(TypedDict):
    scores: dict[str, float]  # by exercise, after overrides and before the late penalty
    late_penalty: float
    days_late: int
    overridden: list[str]  # exercises, and "" for the total
    notes: list[str]
    time_unknown: bool
    has_deadline: bool


class Result(TypedDict):
    format: int
    student: str
    assignment: str
    score: float | None
    max_score: float
    problem: str | None
    remarks: list[str]
    name: str | None
    ids: dict[str, str]
    submitted_at: str | None
    marked_late: bool
    exercises: dict[str, ExerciseResult]
    raw_score: NotRequired[float | None]
    policy: NotRequired[AppliedPolicy]
