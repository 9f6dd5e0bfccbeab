"""Wrong solutions must lose points, and known ones must be told by name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from autograder.course.exercise import Known
from autograder.diagnosis.evidence import judge
from autograder.grading.result import ExerciseResult
from autograder.grading.subjects import Trusted
from autograder.sandbox.outcomes import Crash
from autograder.verdict.criteria import Case, quietly
from autograder.verdict.plain import dumps, plain
from autograder.verify.bench import Bench, OutOfTime, brief, cpu_limit


def faults_of_fixed_answer(bench: Bench) -> Iterator[str]:
    answer = bench.scored[0][1].expected
    if not any(judge(bench.exercise, suite, case, answer).faults for suite, case in bench.scored):
        yield (
            f"{bench.place}: always answering {brief(answer)} earns full marks. Vary the cases, or "
            "tighten the criteria."
        )


def faults_of_mistakes(bench: Bench) -> Iterator[str]:
    for known in bench.exercise.mistakes:
        if fault := _misnamed(bench, known, Trusted(bench.exercise, known.function)):
            yield f"{bench.place}: the mistake {known.id} {fault}"


def faults_of_misreadings(bench: Bench) -> Iterator[str]:
    for known in bench.exercise.misreadings:
        misreader = _misreader(bench, known)
        if isinstance(misreader, str):
            yield f"{bench.place}: the misreading {known.id} {misreader}"
        elif fault := _misnamed(bench, known, misreader):
            yield f"{bench.place}: the misreading {known.id} {fault}"


def faults_of_symptoms(bench: Bench) -> Iterator[str]:
    for known in bench.exercise.symptoms:
        opinions = set()
        for _, case in bench.scored:
            try:
                with quietly():
                    opinion = known.function(case.expected, case.expected, *case.arguments)
            except Exception:  # which diagnosis, too, takes for "no"
                opinion = False
            if opinion is not None:
                opinions.add(bool(opinion))
        if opinions == {True}:
            yield (
                f"{bench.place}: the symptom {known.id} is true of every right answer, so any "
                "wrong solution could be given its hint. Narrow it."
            )


def _misnamed(bench: Bench, known: Known, subject: Trusted) -> str | None:
    rubric = bench.rubric
    try:
        with cpu_limit(3 * bench.exercise.limits.seconds):
            trials = rubric.examine(lambda each: subject.run([c.arguments for c in each.cases]))
            result = rubric.marks(trials)
            if result["status"] == "correct":
                return "earns full marks. Add a regime in which it is wrong, or remove it."
            rubric.add_feedback(result, trials, subject)
    except OutOfTime:
        return "is too slow to be tried on every wrong submission. Make it quicker, or remove it."
    if known.id in _names(result):
        return None
    if all(trial.crash for trial in trials) and (crash := trials[0].crash):
        return (
            f"raises {crash.kind} ({brief(crash.message)}) on every case, so no answer can match "
            "it. Mend it, or write it as a misreading."
        )
    if named := _names(result):
        return (
            f"is reported as {' and '.join(named)}. Add a regime that tells them apart, or remove "
            "one."
        )
    return (
        "loses points but is not recognised: its answers do not repeat, or too few are finite. "
        "Make it steadier, or write it as a symptom."
    )


def _names(result: ExerciseResult) -> list[str]:
    return [diagnosis["id"] for diagnosis in result["diagnoses"]]


@dataclass
class _Answering(Trusted):
    """A solution that is called with a case's own arguments, without the exercise's `call`."""

    def call(self, *arguments: Any) -> Any:
        try:
            return plain(self.solution(*plain(arguments)))
        except Exception as error:
            return Crash(type(error).__name__, str(error))


def _misreader(bench: Bench, known: Known) -> Trusted | str:
    """A solution that has this misreading, or why none could be made.

    The adapter only says how to undo one. Most undo themselves, as a transpose or a swap does.
    """
    exercise, cases = bench.exercise, bench.scored + bench.examples
    wanted: dict[bytes, Any] = {}

    def adapted_reference(*arguments: Any) -> Any:
        return known.function(lambda *adapted: exercise.answer(adapted), *arguments)

    def by_rote(*arguments: Any) -> Any:
        """Right if it is called as the adapter calls it. Any other call is a KeyError."""
        return plain(wanted[dumps(plain(arguments))])

    def adapt(solution: Callable[..., Any], case: Case) -> Any:
        adapted = _Answering(exercise, lambda *arguments: known.function(solution, *arguments))
        return adapted.call(*case.arguments)

    def is_cured(solution: Callable[..., Any]) -> bool:
        return not any(judge(exercise, i, case, adapt(solution, case)).faults for i, case in cases)

    with quietly():
        if is_cured(adapted_reference):
            return _Answering(exercise, adapted_reference)
        for _, case in cases:
            learn = _recorder(wanted, case.expected)
            if isinstance(crash := adapt(learn, case), Crash):
                return f"raises {crash.kind} ({brief(crash.message)}) {bench.where(case)}. Mend it."
        if is_cured(by_rote):
            return _Answering(exercise, by_rote)
    return (
        "cannot be tried, since it changes the student's answer in a way that does not undo "
        "itself. Write the wrong solution as a mistake."
    )


def _recorder(wanted: dict[bytes, Any], answer: Any) -> Callable[..., Any]:
    return lambda *arguments: plain(wanted.setdefault(dumps(plain(arguments)), answer))
