"""Diagnoses from the form of the answers: nothing returned, too much returned, the wrong shape."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from autograder.diagnosis.evidence import Evidence, Trial
from autograder.grading.result import Diagnosis
from autograder.verdict.criteria import is_finite, is_zero, leaves, norm
from autograder.verdict.forms import WrongForm, conform, contrast
from autograder.verdict.plain import dumps

Rearrangement = tuple[Diagnosis, Callable[[Any], Any]]


def fits(got: Any, trial: Trial) -> bool:
    with contextlib.suppress(WrongForm):
        conform(got, trial.case.expected)
        return True
    return False


def rearranged(evidence: Evidence) -> tuple[list[Diagnosis], Evidence]:
    """If the answer is in there but badly packed, say so, and go on with it unpacked."""
    answered = [trial for trial in evidence.trials if not trial.crash]
    packs = [trial for trial in answered if isinstance(trial.got, (tuple, list, dict))]
    if not packs or len(packs) < len(answered) or len({len(trial.got) for trial in packs}) > 1:
        return [], evidence
    best: tuple[list[Diagnosis], Evidence] = [], evidence
    was_misfit = not all(fits(trial.got, trial) for trial in packs)
    for diagnosis, unpack in _rearrangements(packs[0].got, packs[0].case.expected):
        trials = [
            t if t.crash else evidence.rejudge(t, unpack(_values(t.got))) for t in evidence.trials
        ]
        unpacked = replace(evidence, trials=trials)
        if not unpacked.failures:
            return [diagnosis], unpacked
        if was_misfit and not best[0] and all(t.crash or fits(t.got, t) for t in trials):
            best = [diagnosis], unpacked
    return best


def _values(got: Any) -> list[Any]:
    return list(got.values() if isinstance(got, dict) else got)


def _rearrangements(got: Any, want: Any) -> list[Rearrangement]:
    wanted = len(want) if isinstance(want, tuple) else 1
    found: list[Rearrangement] = []

    def taking(start: int) -> Callable[[Any], Any]:
        return lambda values: values[start] if wanted == 1 else values[start : start + wanted]

    if isinstance(got, dict) and not isinstance(want, dict):
        message = "You return a dictionary. Return the values themselves, as the statement says."
        name = "returns_dictionary"
    else:
        asked = "only one is" if wanted == 1 else f"only {wanted} are"
        message = (
            f"You return {len(got)} values, as in `return answer, extra`, but {asked} asked for. "
            "Some library functions, such as `lstsq`, also return extras along with the answer."
        )
        name = "extra_return_value"
    if len(got) > wanted or isinstance(got, dict):
        diagnosis = Diagnosis(id=name, message=message)
        found += [(diagnosis, taking(start)) for start in range(min(len(got) - wanted + 1, 5))]
    elif len(got) == wanted > 1:
        message = "You return the values in the opposite order to the one asked for."
        found.append((Diagnosis(id="values_in_wrong_order", message=message), lambda v: v[::-1]))
    return found


def empty_answer(failures: Sequence[Trial], printed: bool) -> list[Diagnosis]:
    """Answers that say nothing about the method."""
    if all(trial.got is None for trial in failures):
        advice = "Printing a result does not return it." if printed else "Is a `return` missing?"
        return [Diagnosis(id="returns_none", message=f"Your function returns `None`. {advice}")]
    return []


def constant_answer(evidence: Evidence) -> list[Diagnosis]:
    answers = {dumps(trial.got) for trial in evidence.answered}
    if len(answers) > 1 or len(evidence.answered) < max(5, len(evidence.trials) - 1):
        return []
    message = "You return the same answer whatever the arguments are. Compute it from them."
    return [Diagnosis(id="constant_answer", message=message)]


def malformed(evidence: Evidence, example: Trial | None) -> list[Diagnosis]:
    """What all the wrong answers share, when no cause has been found."""
    answered = [trial for trial in evidence.failures if not trial.crash]
    if not answered:
        return []
    if example and not example.crash and not fits(example.got, example):
        if sum(fits(trial.got, trial) for trial in answered) <= len(answered) / 4:
            got, want = contrast(example.got, example.case.expected)
            message = f"Your answer has the wrong form: in the example it is {got}, not {want}."
            return [Diagnosis(id="wrong_form", message=message)]
    elif not any(is_finite(trial.got) for trial in answered):
        message = (
            "Your wrong answers all hold NaN or infinity. That comes from dividing by zero, from "
            "the logarithm of zero, from the mean of nothing, or from an iteration that blows up."
        )
        return [Diagnosis(id="not_finite", message=message)]
    elif all(map(blows_up, answered)):
        message = (
            "Where your answer is wrong, it blows up. That comes from a step that is too large for "
            "the data, or from dividing by something that is zero but for rounding."
        )
        return [Diagnosis(id="blows_up", message=message)]
    elif len(answered) > 2 and all(is_zero(trial.got) for trial in answered):
        return [Diagnosis(id="all_zero", message="Wherever your answer is wrong, it is all zero.")]
    return []


def blows_up(trial: Trial) -> bool:
    got, want = (sum(map(norm, leaves(each))) for each in (trial.got, trial.case.expected))
    return not got <= 1e6 * want
