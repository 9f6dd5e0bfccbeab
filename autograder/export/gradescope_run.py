"""What `run_autograder` runs: grades the submission in Gradescope's folders."""

import json
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.course.assignment import load_assignment
from autograder.course.folder import find_course
from autograder.errors import UserError
from autograder.export.comments import comment_on
from autograder.files import write_atomically
from autograder.grading.final import final_scores, with_policy
from autograder.grading.grader import Grader
from autograder.grading.result import Result
from autograder.policy import Policy, read_policy
from autograder.report.templates import points
from autograder.sandbox.host import Sandbox
from autograder.submission.model import Entry, HandIn
from autograder.submission.reading import read_hand_in

_SPARE_USER = 61_734  # in a range that Debian and Ubuntu give to no account


def run(root: Path, name: str) -> None:
    started = time.monotonic()
    course = find_course(root / "source" / "course")
    assignment = load_assignment(course, name)
    policy = read_policy(course, name, {t.name: t.exercise.points for t in assignment.tasks})
    path = root / "submission_metadata.json"
    about = json.loads(path.read_bytes()) if path.exists() else {}
    private = [root / folder for folder in ("source", "submission", "results")]
    with Grader(assignment, confined=False) as grader:
        grader.sandbox = Sandbox(course.allow, private, spare_user=_SPARE_USER)
        hand_in = HandIn("", (Entry("", "folder", root / "submission"),))
        result = grader.grade(read_hand_in(hand_in, grader.functions))
    if result["score"] is None:
        # With no results, Gradescope shows a failure of the autograder. A test would count as zero.
        unmarked = (each for each in result["exercises"].values() if each["score"] is None)
        raise UserError(" ".join(next(unmarked)["remarks"]))
    result = max(_for_each_member(result, policy, about), key=lambda each: each["score"] or 0)
    results = _results(result) | {"execution_time": round(time.monotonic() - started, 1)}
    write_atomically(root / "results" / "results.json", json.dumps(results, allow_nan=False))


def _for_each_member(result: Result, policy: Policy, about: dict[str, Any]) -> Iterator[Result]:
    """A group has one mark, so an extension or override for any member can decide it."""
    for user in about.get("users") or [{}]:
        ids = {
            key: str(user[at]) for key, at in [("email", "email"), ("sis", "sid")] if user.get(at)
        }
        own = result.copy()
        own["name"], own["ids"], own["submitted_at"] = (
            user.get("name"),
            ids,
            about.get("created_at"),
        )
        yield with_policy(own, _extended(policy, _due(about), _due(user)))


def _due(holder: dict[str, Any]) -> datetime | None:
    text = (holder.get("assignment") or {}).get("due_date")
    return datetime.fromisoformat(text) if text else None


def _extended(policy: Policy, usual: datetime | None, own: datetime | None) -> Policy:
    """An extension that was granted in Gradescope counts as well."""
    deadline = policy.deadline
    if not (deadline and usual and own and own > max(usual, deadline.due)):
        return policy
    closes = deadline.closes and max(deadline.closes, own)
    return replace(policy, deadline=replace(deadline, due=own, closes=closes))


def _results(result: Result) -> dict[str, Any]:
    scores = final_scores(result)
    total = f"{points(result['score'])} of {points(result['max_score'])} points."
    notes = [total, result["problem"], *result["policy"]["notes"], *result["remarks"]]
    return {
        "score": result["score"],
        "output": "\n".join(filter(None, notes)),
        # Feedback quotes the student's own code, so it must never be read as HTML.
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text"),
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": [
            {
                "name": name,
                "number": str(number),
                "score": scores[name],
                "max_score": exercise["max_score"],
                "status": "passed" if (scores[name] or 0) >= exercise["max_score"] else "failed",
                "output": comment_on(exercise),
            }
            for number, (name, exercise) in enumerate(result["exercises"].items(), 1)
        ],
    }


if __name__ == "__main__":
    os.umask(0o077)
    try:
        run(Path(sys.argv[1]), sys.argv[2])
    except UserError as error:
        sys.exit(f"No mark was given. {error}")
