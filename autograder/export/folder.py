"""A graded class, read back from the folder that `autograder grade` wrote."""

import json
from pathlib import Path

from autograder.course.folder import Course
from autograder.errors import UserError
from autograder.export.graded import Graded, assignment_of, from_result
from autograder.grading.final import with_policy
from autograder.grading.output import GRADES, report_name, result_name
from autograder.grading.result import FORMAT, Result
from autograder.policy import read_policy


def read_graded(folder: Path, course: Course) -> list[Graded]:
    if folder.name == "results" and not (folder / "results").is_dir():
        folder = folder.parent
    if (folder / ".autograder" / "staging").exists() and not (folder / GRADES).exists():
        raise UserError(f"Grading into {folder} was interrupted. Run `autograder grade` again.")
    results, graded = [], []
    for path in sorted(folder.glob(result_name("[!.]*"))):
        try:
            result = json.loads(path.read_bytes())
            if result["format"] > FORMAT:
                raise UserError(f"{path} is from a newer ml-autograder. Upgrade to export it.")
            graded.append(from_result(result, (folder / report_name(path.stem)).read_bytes))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise UserError(f"{path} is damaged. Run `autograder grade` again.") from error
        results.append(result)
    if not graded:
        raise UserError(f"{folder} has no results. Give the --out folder of `autograder grade`.")
    # The bundled course is what is found outside any course, so it says nothing about these marks.
    if assignment_of(graded) in course.assignment_names() and not course.is_bundled:
        _refuse_overtaken(results, course)
    return graded


def _refuse_overtaken(results: list[Result], course: Course) -> None:
    points = {name: each["max_score"] for name, each in results[0]["exercises"].items()}
    policy = read_policy(course, results[0]["assignment"], points)
    for result in results:
        if with_policy(result, policy)["score"] != result["score"]:
            raise UserError(
                f"The files in {course.root / 'policy'} now give {result['student']} another "
                "mark. Run `autograder grade` again first."
            )
