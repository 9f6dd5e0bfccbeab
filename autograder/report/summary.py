"""The little of a result that a view of the whole class needs."""

from typing import NamedTuple

from autograder.grading.final import final_scores
from autograder.grading.result import Result, Status
from autograder.report.templates import points


class ExerciseSummary(NamedTuple):
    status: Status
    score: float | None  # with overrides
    max_score: float
    met: dict[str, bool]  # by criterion
    diagnoses: dict[str, str]  # messages by id
    behaviour: str | None


class Summary(NamedTuple):
    student: str
    name: str | None
    score: float | None
    max_score: float
    problem: str | None
    submitted_at: str | None
    late_penalty: float
    time_unknown: bool
    exercises: dict[str, ExerciseSummary]

    def change_from(self, before: Summary) -> str | None:
        """How the marks differ from earlier ones, if they do."""
        old = {name: each.score for name, each in before.exercises.items()}
        parts = [
            f"{name} {points(old.get(name))} → {points(each.score)}"
            for name, each in self.exercises.items()
            if old.get(name) != each.score
        ]
        if not parts and before.score == self.score:
            return None
        detail = f" ({', '.join(parts)})" if parts else ""
        return f"{self.student}: {points(before.score)} → {points(self.score)}{detail}"


def summarise(result: Result) -> Summary:
    scores, policy = final_scores(result), result.get("policy")
    exercises = {
        name: ExerciseSummary(
            each["status"],
            scores[name],
            each["max_score"],
            {criterion["name"]: criterion["score"] > 0 for criterion in each["criteria"]},
            {diagnosis["id"]: diagnosis["message"] for diagnosis in each["diagnoses"]},
            each.get("behaviour"),
        )
        for name, each in result["exercises"].items()
    }
    return Summary(
        result["student"],
        result["name"],
        result["score"],
        result["max_score"],
        result["problem"],
        result["submitted_at"],
        policy["late_penalty"] if policy else 0,
        policy["time_unknown"] if policy else False,
        exercises,
    )
