"""An exercise's feedback as plain text, for systems that cannot show the report."""

import re
import textwrap

from autograder.grading.result import ExerciseResult
from autograder.report.values import side_by_side

_CASE = "A case to try:"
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
        lines += [_CASE, case["snippet"].strip(), f"Expected: {expected}"]
        if not error:
            lines.append(f"Yours: {got}")
    return "\n".join(lines)


def as_markdown(comments: list[str]) -> str:
    """A student's text, which a comment may quote, must not become a tag, a link or a picture."""
    prose, heading, case = "\n".join(comments).partition(f"\n{_CASE}\n")
    lines = [re.sub(r"<(?=[^\s=\d])|\](?=[(:])", r"\g<0> ", each) for each in prose.split("\n")]
    return "\n\n".join(filter(None, [*lines, heading.strip(), textwrap.indent(case, "    ")]))
