"""What can be said about a submission from its text alone."""

import re
from collections.abc import Sequence

from autograder.grading.result import Diagnosis, Error, ExerciseResult, Place
from autograder.grading.rubric import Rubric
from autograder.submission.model import Submission
from autograder.submission.parsing import NAME, Broken
from autograder.submission.program import Code, Program
from autograder.submission.statements import Statement

_MAX_LISTED = 3


def problem(submission: Submission, code: Code, functions: Sequence[str]) -> str | None:
    if not any(source.text.strip() for source in submission.sources):
        return "The submission is empty."
    if not any(map(code.definitions, functions)):
        return f"The submission defines none of the exercises: {', '.join(functions)}."
    return None


def skipped_lines(code: Code, functions: Sequence[str]) -> list[str]:
    broken = [_place(each) for each in code.broken() if each.defines.isdisjoint(functions)]
    more = " and elsewhere" * (len(broken) > _MAX_LISTED)
    places = "; ".join(broken[:_MAX_LISTED])
    return [f"Code that is not valid Python was skipped ({places}{more})."] if broken else []


def result(rubric: Rubric, code: Code, program: Program) -> ExerciseResult | None:
    """The result of an exercise that there is no point in running."""
    definitions = code.definitions(rubric.name)
    if not definitions:
        outcome = rubric.result("missing")
        outcome["diagnoses"] += _whereabouts(code, rubric.name, "Nothing is called `{}`.")
    elif isinstance(broken := definitions[-1].code, Broken):
        outcome = rubric.result("syntax_error")
        _set_syntax_error(outcome, program, definitions[-1].file, broken)
    elif definitions[-1].is_stub:
        outcome = rubric.result("not_attempted")
        if all(each.is_stub for each in definitions):
            outcome["diagnoses"] += _whereabouts(code, rubric.name, "`{}` is still empty.")
    else:
        return None
    outcome["remarks"] += choice_of_definition(code, rubric.name)
    return outcome


def _whereabouts(code: Code, name: str, finding: str) -> list[Diagnosis]:
    if outer := code.enclosing(name):
        message = f"`{name}` is defined inside `{outer}`, where nothing can call it. Unindent it."
        return [Diagnosis(id="nested_definition", message=message)]
    if guess := code.near_miss(name):
        message = f"{finding.format(name)} Did you mean `{guess}`? If so, rename it to `{name}`."
        return [Diagnosis(id="misspelt_name", message=message)]
    return []


def choice_of_reading(usual: Program, other: Program) -> str:
    """Says why a submission was marked on one of `Code.other_programs`."""
    left_out = [each for each in usual.statements if each not in other.statements]
    added = [each for each in other.statements if each not in usual.statements]
    how = f"without {_place(left_out[-1])}" if left_out else f"with {_place(added[-1])}"
    return (
        "This function uses a name that other code in your file sets or changes. It was marked "
        f"{how}, which suits it best. A function is safer if it keeps its own constants inside it."
    )


def choice_of_definition(code: Code, name: str) -> list[str]:
    definitions = code.definitions(name)
    if len(definitions) < 2:
        return []
    return [
        f"`{name}` is defined {len(definitions)} times. The last definition was used: "
        f"{_place(definitions[-1])}."
    ]


def blame_syntax_error(outcome: ExerciseResult, program: Program) -> None:
    """A helper with a syntax error is never defined, so using it looks like a NameError."""
    error = outcome["error"]
    undefined = error and re.search(rf"(?:name|attribute) '({NAME})'", error["message"])
    if undefined and (found := program.syntax_error(undefined[1])):
        outcome["status"], outcome["counterexample"] = "syntax_error", None
        _set_syntax_error(outcome, program, found[0].file, found[1])


def _set_syntax_error(outcome: ExerciseResult, program: Program, file: str, broken: Broken) -> None:
    place = Place(file=file, line=broken.line, code=program.line(file, broken.line) or "")
    outcome["error"] = Error(kind="SyntaxError", message=broken.message, place=place)
    message = f"Python cannot read `{broken.name}` at line {broken.line}: {broken.message}."
    outcome["diagnoses"] = [Diagnosis(id="syntax_error", message=message)]


def _place(statement: Statement) -> str:
    return f"{statement.file}, line {statement.line}"
