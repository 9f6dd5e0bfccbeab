"""Which of a student's attempts counts, and for how much. The policy is applied on reading."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from autograder.course.assignment import Assignment
from autograder.grading.final import with_policy
from autograder.grading.result import FORMAT, ExerciseResult, Result, Status
from autograder.portal import accounts, submissions
from autograder.portal.accounts import Account
from autograder.portal.catalogue import Offer, edition
from autograder.portal.database import Database
from autograder.portal.submissions import Attempt
from autograder.report.summary import Summary, summarise

_INTERNAL = ("behaviour", "fingerprint")
_DIED = (
    "The grading process ended each time it tried this. That is not your fault, and no mark has "
    "been given. Tell your instructor."
)


@dataclass(frozen=True)
class Standing:
    account: Account
    attempts: Sequence[Attempt]
    scores: Mapping[int, float | None]  # by the id of each graded attempt
    counts: Attempt | None
    summary: Summary | None  # None if nothing has been graded or overridden


@dataclass(frozen=True)
class Unsettled:
    """Why a class's marks may yet change."""

    waiting: int
    outdated: int  # graded before the assignment was last edited
    faults: int

    def __bool__(self) -> bool:
        return bool(self.waiting or self.outdated or self.faults)


def unsettled(offer: Offer, attempts: Sequence[Attempt]) -> Unsettled:
    current = (None, edition(offer.assignment))
    return Unsettled(
        sum(each.result is None for each in attempts),
        sum(each.edition not in current for each in attempts),
        sum(bool(each.is_fault) for each in attempts),
    )


class Marks:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[tuple[str, int, bool], tuple[object, Standing]] = {}

    def result(self, offer: Offer, account: Account, attempt: Attempt | None) -> Result:
        """With the policy applied. Without an attempt, only overrides earn anything."""
        if attempt:
            result = submissions.result_of(self._db, attempt)
        else:
            result = blank_result(offer.assignment, "missing")
            result["problem"] = "Nothing was handed in."
        result["student"], result["name"] = account.student, account.name
        result["ids"] = {**account.ids, "roster": account.student}
        return with_policy(result, offer.policy)

    def of_student(self, offer: Offer, account: Account) -> Standing:
        return self._standing(offer, account, submissions.of_student(self._db, account, offer.name))

    def of_class(
        self, offer: Offer, attempts: Iterable[Attempt], preview: bool = False
    ) -> list[Standing]:
        theirs = defaultdict(list)
        for attempt in attempts:
            theirs[attempt.account].append(attempt)
        everyone = accounts.students(self._db)
        return [self._standing(offer, each, theirs[each.id], preview) for each in everyone]

    def _standing(
        self, offer: Offer, account: Account, attempts: list[Attempt], preview: bool = False
    ) -> Standing:
        policy, key = offer.policy, (offer.name, account.id, preview)
        overrides = policy.overrides_for(account) if policy.overrides else {}
        deadline = policy.deadline_for(account) if policy.extensions else policy.deadline
        basis = (account, attempts, overrides, deadline, policy.zone, offer.assignment)
        if (known := self._known.get(key)) and known[0] == basis:
            return known[1]
        graded = {each: self.result(offer, account, each) for each in attempts if each.result}
        # The best mark counts, and of equal ones the latest. Any mark beats a fault of the grader.
        counts = max(reversed(graded), key=lambda each: _rank(graded[each]), default=None)
        summary = None
        if counts or overrides:
            summary = summarise(graded[counts] if counts else self.result(offer, account, None))
        scores = {attempt.id: result["score"] for attempt, result in graded.items()}
        standing = Standing(account, attempts, scores, counts, summary)
        self._known[key] = (basis, standing)
        return standing


def _rank(result: Result) -> float:
    return -1 if result["score"] is None else result["score"]


def as_seen_by(viewer: Account, result: Result) -> Result:
    """A student gets nothing that is computed from the scored cases, beyond the marks."""
    if viewer.role == "instructor":
        return result
    exercises = {
        name: {key: value for key, value in each.items() if key not in _INTERNAL}
        for name, each in result["exercises"].items()
    }
    return cast(Result, {**result, "exercises": exercises})


def blank_result(assignment: Assignment, status: Status) -> Result:
    """For when no code was run: nothing was handed in, or the grading process died."""
    score = None if status == "grader_fault" else 0
    exercises = {
        task.name: ExerciseResult(
            status=status,
            score=score,
            max_score=task.exercise.points,
            cases=0,
            criteria=[],
            diagnoses=[],
            counterexample=None,
            error=None,
            remarks=[_DIED] * (score is None),
            behaviour=None,
            fingerprint="",
        )
        for task in assignment.tasks
    }
    return Result(
        format=FORMAT,
        student="",
        assignment=assignment.name,
        score=score,
        max_score=assignment.points,
        problem=None,
        remarks=[],
        name=None,
        ids={},
        submitted_at=None,
        marked_late=False,
        exercises=exercises,
    )
