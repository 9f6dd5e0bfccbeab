"""Diagnoses that come from one small edit of the student's code making its failures pass."""

from collections.abc import Iterable, Sequence
from itertools import islice

from autograder.course.portable import portable_source
from autograder.diagnosis.edits import Edit, Finder, edits_of
from autograder.diagnosis.evidence import Evidence, Trial
from autograder.diagnosis.examples import Examples
from autograder.diagnosis.variants import SCREENING_DRIVER, Variants
from autograder.grading.result import Diagnosis
from autograder.submission.parsing import Broken
from autograder.submission.program import Program

MAX_TRIED, MAX_SCREENED = 40, 500
_SCREENS, _FINALISTS = 3, 4


def variants_of(program: Program, finders: Iterable[Finder], most: int) -> Variants:
    trees = [s.runnable for s in program.statements if not isinstance(s.code, Broken)]
    return Variants(program, list(islice(edits_of(trees, finders), most)))


def repair(examples: Examples, finders: Sequence[Finder]) -> list[Diagnosis]:
    """Try each of a few edits in full."""
    program = examples.evidence.subject.program
    if program is None:
        return []
    variants = variants_of(program, finders, MAX_TRIED)
    return _first_that_mends(examples, variants, variants.numbered)


def repair_by_screening(examples: Examples, finders: Sequence[Finder]) -> list[Diagnosis]:
    """Narrow down many edits on a few small cases first."""
    evidence, program = examples.evidence, examples.evidence.subject.program
    if program is None:
        return []
    variants = variants_of(program, finders, MAX_SCREENED)
    numbers = list(variants.numbered)
    if not numbers:
        return []
    subject = evidence.subject.edited(variants.all(), _driver(evidence))
    for trial in examples.easiest_failures(_SCREENS):
        inputs = [(number, *trial.case.arguments) for number in numbers]
        answers = subject.run(inputs).answers if numbers else []
        results = zip(numbers, answers, strict=True)
        numbers = [number for number, got in results if not evidence.rejudge(trial, got).faults]
    return _first_that_mends(examples, variants, numbers[:_FINALISTS])


def _driver(evidence: Evidence) -> str:
    if call := evidence.exercise.call:
        inner = f"{call.__name__}(student, *arguments)"
        return portable_source(call) + SCREENING_DRIVER.format(call=inner)
    return SCREENING_DRIVER.format(call="student(*arguments)")


def _first_that_mends(
    examples: Examples, variants: Variants, numbers: Iterable[int]
) -> list[Diagnosis]:
    evidence, cases = examples.evidence, examples.confirming()
    stages: list[list[Trial]] = [cases[:1], cases[1:], examples.others()]
    for number in numbers:
        subject = evidence.subject.edited(variants.only(number))
        turns = (turn for stage in stages for turn, _ in evidence.in_turns(stage, subject))
        if not any(trial.faults for turn in turns for trial in turn):
            return [_diagnosis(variants.numbered[number])]
    return []


def _diagnosis(edit: Edit) -> Diagnosis:
    message = (
        f"Look at line {edit.node.lineno}: {edit.description}. With that one thing put right, "
        "the failures go away."
    )
    return Diagnosis(id=edit.id, message=message)
