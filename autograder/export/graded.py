"""A graded class as the exports see it, and the matching of it to a gradebook's students."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from autograder.errors import UserError
from autograder.export.comments import comment_on
from autograder.grading.final import final_scores
from autograder.grading.result import Result
from autograder.people import Someone, match

Report = Callable[[], str | bytes]  # makes or reads the student's page


@dataclass(frozen=True)
class ExerciseMark:
    score: float  # with any override, and before the late penalty
    max_score: float
    feedback: str


@dataclass(frozen=True)
class Graded:
    student: str
    assignment: str
    score: float
    max_score: float
    exercises: Mapping[str, ExerciseMark]
    name: str | None = None
    ids: Mapping[str, str] = field(default_factory=dict)
    submitted_at: datetime | None = None
    problem: str | None = None
    grader_failed: bool = False
    share_lost: float | None = None  # to lateness; None where the course's policy cannot say
    overridden: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    report: Report | None = None

    def out_of(self, points: float | None) -> float:
        return self.score * points / self.max_score if points and self.max_score else self.score


def from_result(result: Result, report: Report | None = None) -> Graded:
    scores, policy, at = final_scores(result), result.get("policy"), result["submitted_at"]
    share_lost = None
    if policy and policy["has_deadline"] and not policy["time_unknown"]:
        penalty = policy["late_penalty"]
        share_lost = penalty and penalty / sum(policy["scores"].values())
    return Graded(
        student=result["student"],
        assignment=result["assignment"],
        score=float(result["score"] or 0),
        max_score=float(result["max_score"]),
        exercises={
            name: ExerciseMark(float(scores[name] or 0), float(each["max_score"]), comment_on(each))
            for name, each in result["exercises"].items()
        },
        name=result["name"],
        ids=dict(result["ids"]),
        submitted_at=datetime.fromisoformat(at) if at else None,
        problem=result["problem"],
        grader_failed=result["score"] is None,
        share_lost=share_lost,
        overridden=tuple(policy["overridden"]) if policy else (),
        notes=tuple(policy["notes"]) if policy else (),
        report=report,
    )


def assignment_of(graded: Sequence[Graded]) -> str:
    names = sorted({each.assignment for each in graded})
    if not names:
        raise UserError("Nothing has been graded yet.")
    if len(names) > 1:
        raise UserError(f"These results mix {' and '.join(names)}. Grade each into its own folder.")
    return names[0]


@dataclass
class Outcome:
    """What an export did, and everything about it that the instructor should look at."""

    destination: str = ""
    written: int = 0
    scaled: str = ""
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def summary(self) -> str:
        scaled = f", scaled {self.scaled}" if self.scaled else ""
        return (
            f"Wrote {self.written} mark{'s' * (self.written != 1)} to {self.destination}{scaled}."
        )

    def note(self, heading: str, who: Someone, detail: str = "") -> None:
        label = f"{who.student} ({who.name})" if who.name else who.student
        self.lists[heading].append(f"{label}: {detail}" if detail else label)

    def accepts(self, graded: Graded, has_mark: bool) -> bool:
        """A zero that is no judgement of the work never replaces a mark."""
        if "" not in graded.overridden:
            if graded.grader_failed:
                self.note("Left alone, because the grader failed", graded)
                return False
            if graded.problem and not graded.overridden:
                kept = "Kept their mark" if has_mark else "Given 0"
                self.note(f"{kept}, because there was nothing to grade", graded, graded.problem)
                return not has_mark
        return True


def pair_up(
    graded: Sequence[Graded], people: Sequence[Someone], outcome: Outcome
) -> dict[int, Graded]:
    """Results by their index in `people`, matched on ids and never on names."""
    claims = defaultdict(list)
    for each, index in zip(graded, match(graded, people), strict=True):
        if index is None:
            outcome.note("Graded, but not found in the gradebook", each)
        else:
            claims[index].append(each)
    for index, person in enumerate(people):
        if index not in claims:
            outcome.note("In the gradebook with no result, so left alone", person)
        elif len(claims[index]) > 1:
            rivals = ", ".join(each.student for each in claims[index])
            outcome.note("Left alone, because several results are theirs", person, rivals)
    if not claims:
        raise UserError(
            f"None of the graded students, such as {graded[0].student}, is in this gradebook. "
            "Check that it is the right one, or grade with --roster to link ids to students."
        )
    return {index: group[0] for index, group in claims.items() if len(group) == 1}
