"""An exercise's feedback as plain text, for systems that cannot show the report."""

from autograder.grading.result import ExerciseResult
from autograder.report.values import side_by_side

_WITHOUT_DETAIL = {
    "correct": "Correct.",
    "not_attempted": "Not attempted.",
    "missing": "Not found.",
}


def comment_on(exercise: ExerciseResult) -> str:
    unmet = [each["name"] for each in exercise["criteria"] if each["score"] < each["max_score"]]
    lines = [_WITHOUT_DETAIL.get(exercise["status"]) or f"Not met: {'; '.join(unmet)}."]
    lines += [diagnosis["message"] for diagnosis in exercise["diagnoses"]]
    if error := exercise["error"]:
        place = error["place"]
        where = f" ({place['file']}, line {place['line']})" if place else ""
        lines.append(f"{error['kind']}: {error['message']}{where}")
    lines += exercise["remarks"]
    if case := exercise["counterexample"]:
        expected, got = side_by_side(case["expected"], case["got"])
        lines += ["A case to try:", case["snippet"].strip(), f"Expected: {expected}"]
        if not error:
            lines.append(f"Yours: {got}")
    return "\n".join(lines)
