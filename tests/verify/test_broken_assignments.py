"""Each kind of unsound assignment is refused, for its own reason."""

import sys

import pytest

PLACE = "solutions/stats/spread.py"
BODY = "    return float(np.mean(np.abs(x - x.mean()) ** power))"


def test_a_sound_assignment_passes(verify):
    result = verify('''
        @spread.alternative
        def by_norm(x, power):
            return np.linalg.norm(x - x.mean(), power) ** power / len(x)

        @spread.mistake
        def sums(x, power):
            """A sum."""
            return len(x) * spread(x, power)

        @spread.misreading
        def power_first(student, x, power):
            """The other order."""
            return student(power, x)
    ''')
    assert result.exit_code == 0, result.output
    assert "spread: 8 cases, 2 right solutions, 2 known mistakes" in result.output
    assert "the stubs score 0 of 5" in result.output


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ("spread(x, power) * 1.01", "fails 'the value' for x=["),
        ("spread(x, power) * (1 + 3e-7)", "passes 'the value' only narrowly"),
        ("x[99]", "raises IndexError"),
    ],
)
def test_an_alternative_must_pass_with_margin(fault, answer, complaint):
    report = fault(f"@spread.alternative\ndef other(x, power):\n    return {answer}")
    assert f"{PLACE}: the alternative other {complaint}" in report


def test_an_alternative_must_finish(fault):
    endless = "@spread.alternative\ndef other(x, power):\n    while True: pass"
    report = fault(endless, solution=[("@exercise", "@exercise(seconds=0.2)")])
    assert "the alternative other does not finish in 0.2 s" in report


def test_a_reference_must_finish(fault):
    changes = [("@exercise", "@exercise(seconds=0.2)"), (BODY, "    while True: pass")]
    assert f"{PLACE}: the reference does not finish in 0.2 s for" in fault(solution=changes)


def test_a_right_solution_must_leave_time_for_slower_code(fault):
    busy = """
        import time

        @spread.alternative
        def slow(x, power):
            end = time.process_time() + 0.025
            while time.process_time() < end: pass
            return spread(x, power)
    """
    report = fault(busy, solution=[("@exercise", "@exercise(seconds=0.5)")])
    assert "the alternative slow uses" in report
    assert "leaves no room for slower code" in report


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_reference_must_fit_in_memory(fault):
    changes = [("@exercise", "@exercise(memory_mb=50)"), (BODY, f"    np.empty(10**8)\n{BODY}")]
    assert "the reference runs out of memory" in fault(solution=changes)


def test_a_reference_must_not_depend_on_rounding(fault):
    report = fault(solution=[("rng.normal(1, 2, 5)", "rng.normal(1e11, 1, 5)")])
    assert f"{PLACE}: the reference depends on rounding" in report


def test_a_reference_must_repeat(fault):
    report = fault(solution=[(BODY, BODY + " + np.random.default_rng().random()")])
    assert f"{PLACE}: the reference fails 'the value'" in report


def test_the_statement_must_be_true(fault):
    report = fault(stub=[("    4.0", "    2.0")])
    assert "assignments/stats/spread.py: the statement shows" in report
    assert "as 2.0, but the reference gives 4.0" in report


def test_a_stub_must_not_score(fault):
    lenient = """
        @spread.criterion("not negative", points=1, given=given)
        def is_not_negative(got, want, x, power):
            return got >= 0
    """
    report = fault(lenient, stub=[("raise NotImplementedError", "return len(x) * power")])
    assert "the untouched stub earns 1 points, for 'not negative'" in report


def test_a_fixed_answer_must_not_earn_full_marks(fault):
    assert "always answering" in fault(solution=[("cases=8", "cases=8, rtol=1e6")])


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ("spread(x[:5], power)", "earns full marks. Add a regime"),
        ("5 * spread(x, power)", "is reported as sums. Add a regime that tells them apart"),
        ("x.sum(axis=3)", "raises AxisError"),
    ],
)
def test_a_mistake_must_be_caught_under_its_own_name(fault, answer, complaint):
    report = fault(f'''
        @spread.mistake
        def sums(x, power):
            """A sum."""
            return len(x) * spread(x, power)

        @spread.mistake
        def second(x, power):
            """Another."""
            return {answer}
    ''')
    assert f"{PLACE}: the mistake second {complaint}" in report
    assert "1 fault to put right" in report


def test_a_misreading_must_be_wrong(fault):
    report = fault('''
        @spread.misreading
        def backwards(student, x, power):
            """Reversed."""
            return student(x[::-1], power)
    ''')
    assert "the misreading backwards earns full marks" in report


def test_a_symptom_must_not_fit_every_answer(fault):
    report = fault('''
        @spread.symptom
        def too_large(got, want, x, power):
            """Too large."""
            return got >= want
    ''')
    assert "the symptom too_large is true of every right answer" in report


EVEN_POWERS = ("int(rng.integers(1, 4))", "int(rng.choice([2, 4]))")


@pytest.mark.parametrize(("changes", "survives"), [([EVEN_POWERS], True), ([], False)])
def test_a_missing_regime_shows_as_a_survivor(verify, changes, survives):
    result = verify(solution=changes, arguments=["stats", "--survivors"])
    assert result.exit_code == 0, result.output
    without_abs = f"survivor: {PLACE}, line 7: `np.abs(x - x.mean())` → `x - x.mean()`"
    assert (without_abs in result.output) == survives


def test_a_mutant_that_is_wrong_on_an_example_is_a_fault(fault):
    odd = "examples=rngs().map(lambda rng: (rng.normal(size=3), 1)), cases=8"
    report = fault(solution=[EVEN_POWERS, ("cases=8", odd)])
    assert "→ `x - x.mean()` earns full marks, yet is wrong for x=" in report


def test_quizzes_are_verified_alone(verify):
    result = verify(stub=[("    4.0", "    2.0")], arguments=["quizzes"])
    assert "nothing to verify" in result.output
    assert "spread" not in result.output
