"""Checks one exercise on its public cases, as the grader would on the hidden ones."""

import sys
import textwrap
from collections.abc import Collection

from autograder.export.comments import comment_on
from autograder.grading.attempts import plan_jobs, run_jobs
from autograder.grading.result import Diagnosis, ExerciseResult
from autograder.handout.inside.running import LocalSession
from autograder.handout.inside.stored import PublicRubric
from autograder.sandbox.inside.stand_ins import OFF_LIMITS, PLOTTING
from autograder.submission.program import Code


def examine(
    rubric: PublicRubric, code: Code, session: LocalSession, available: Collection[str]
) -> ExerciseResult:
    """`available` are the packages that the grader has, beyond the standard library."""
    done: dict[str, ExerciseResult] = {}
    # See `Session` in substitutes.py.
    run_jobs(plan_jobs([rubric], code, done), code, done, session)  # type: ignore[arg-type]
    result, program = done[rubric.name], code.program(rubric.name)
    for name in filter(program.uses, rubric.uses) if result["counterexample"] else ():
        result["remarks"].append(f"It calls your `{name}`, so see that that passes first.")
    known = {*sys.stdlib_module_names, *available, *PLOTTING, *OFF_LIMITS, *program.modules}
    for name in sorted({each.partition(".")[0] for each in program.imports} - known):
        message = f"The grader does not have `{name}`, unless it is a file that you hand in too."
        result["diagnoses"].append(Diagnosis(id="missing_package", message=message))
    return result


def report(rubric: PublicRubric, result: ExerciseResult) -> str:
    headline, _, details = comment_on(result).partition("\n")
    if result["status"] == "correct":
        headline = f"{rubric.cases} public cases." if rubric.cases else "No public cases."
    unchecked = "".join(f"\nChecked only by the grader: {name}." for name in rubric.unchecked)
    body = textwrap.indent(f"{details}{unchecked}".strip(), " " * 6)
    verdict = "PASS" if result["status"] == "correct" else "FAIL"
    return f"{verdict}  {rubric.name}: {headline}\n{body}".rstrip()
