"""What can be said about a submission from its text alone."""

import re
from collections.abc import Sequence

from autograder.grading.result import Diagnosis, Error, ExerciseResult, Place
from autograder.grading.rubric import Rubric
from autograder.submission.model import Submission
from autograder.submission.parsing import Broken
from autograder.submission.program import Code, Program, is_stub

_MAX_LISTED = 3


def problem(submission: Submission, code: Code, functions: Sequence[str]) -> str | None:
    if not any(source.text.strip() for source in submission.sources):
        return "The submission is empty."
    if not any(map(code.definitions, functions)):
        return f"The submission defines none of the exercises: {', '.join(functions)}."
    return None


def skipped_lines(code: Code, functions: Sequence[str]) -> list[str]:
    broken = [
        f"{each.file}, line {each.line}"
        for each in code.statements
        if isinstance(each.node, Broken) and each.node.name not in functions
    ]
    more = " and elsewhere" * (len(broken) > _MAX_LISTED)
    places = "; ".join(broken[:_MAX_LISTED])
    return [f"Code that is not valid Python was skipped ({places}{more})."] if broken else []


def result(rubric: Rubric, code: Code, program: Program) -> ExerciseResult | None:
    """The result of an exercise that there is no point in running."""
    definitions = code.definitions(rubric.name)
    if not definitions:
        outcome = rubric.result("missing")
        if guess := code.near_miss(rubric.name):
            message = f"Nothing is called `{rubric.name}`. Did you mean `{guess}` to be? Rename it."
            outcome["diagnoses"].append(Diagnosis(id="misspelt_name", message=message))
    elif isinstance(broken := definitions[-1].code, Broken):
        outcome = rubric.result("syntax_error")
        _set_syntax_error(outcome, program, definitions[-1].file, broken)
    elif is_stub(definitions[-1]):
        outcome = rubric.result("not_attempted")
    else:
        return None
    outcome["remarks"] += choice_of_definition(code, rubric.name)
    return outcome


def choice_of_definition(code: Code, name: str) -> list[str]:
    definitions = code.definitions(name)
    if len(definitions) < 2:
        return []
    last = definitions[-1]
    return [
        f"`{name}` is defined {len(definitions)} times. The last definition was used: "
        f"{last.file}, line {last.line}."
    ]


def blame_syntax_error(outcome: ExerciseResult, program: Program) -> None:
    """A helper with a syntax error is never defined, so using it looks like a NameError."""
    error = outcome["error"]
    undefined = error and re.search(r"(?:name|attribute) '(\w+)'", error["message"])
    if undefined and (found := program.syntax_error(undefined[1])):
        outcome["status"], outcome["counterexample"] = "syntax_error", None
        _set_syntax_error(outcome, program, found[0].file, found[1])


def _set_syntax_error(outcome: ExerciseResult, program: Program, file: str, broken: Broken) -> None:
    place = Place(file=file, line=broken.line, code=program.line(file, broken.line) or "")
    outcome["error"] = Error(kind="SyntaxError", message=broken.message, place=place)
    message = f"Python cannot read `{broken.name}` at line {broken.line}: {broken.message}."
    outcome["diagnoses"] = [Diagnosis(id="syntax_error", message=message)]
