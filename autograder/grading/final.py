"""From the grader's result to the one that counts."""

from datetime import datetime

from autograder.grading.result import AppliedPolicy, Result
from autograder.people import Person
from autograder.policy import Policy


def with_policy(result: Result, policy: Policy) -> Result:
    """A copy whose `score` has overrides and lateness applied. Exercises keep the grader's."""
    graded = {name: each["score"] for name, each in result["exercises"].items()}
    scores = {name: score or 0 for name, score in graded.items()}
    at = result["submitted_at"]
    who = Person(result["student"], result["name"], result["ids"])
    mark = policy.mark(who, scores, datetime.fromisoformat(at) if at else None)
    unmarked = {name for name, score in graded.items() if score is None}
    is_settled = "" in mark.overridden or unmarked <= set(mark.overridden)
    final = result.copy()
    final["score"] = mark.score if is_settled else None
    final["raw_score"] = None if unmarked else sum(scores.values())
    final["policy"] = AppliedPolicy(
        scores=dict(mark.scores),
        late_penalty=mark.late_penalty,
        days_late=mark.days_late,
        overridden=list(mark.overridden),
        notes=list(mark.notes),
        time_unknown=mark.time_unknown,
        has_deadline=policy.deadline is not None,
    )
    return final


def final_scores(result: Result) -> dict[str, float | None]:
    """By exercise, with overrides. None where the grader failed."""
    scores = {name: each["score"] for name, each in result["exercises"].items()}
    if policy := result.get("policy"):
        scores |= {name: policy["scores"][name] for name in policy["overridden"] if name in scores}
    return scores
