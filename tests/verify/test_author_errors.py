"""An author's slip gets the file, the value at fault and the remedy. A traceback fails the test."""

import pytest

SOLUTION, STUB = "solutions/stats/spread.py", "assignments/stats/spread.py"
COMPARE = 'spread.compare("the value", points=5, given=given, cases=8)'
CRITERION = '@spread.criterion("odd", points=1, given=given)\ndef check'


def assert_says(report, place, *words):
    lines = [line for line in report.splitlines() if place in line]
    assert any(all(word in line for word in words) for line in lines), report


@pytest.mark.parametrize(
    ("old", "new", "value", "remedy"),
    [
        ("(x, power):", "(x, p):", "takes (x, p) but the stub takes (x, power)", "Rename one"),
        ("@exercise\n", "", "'function' object has no attribute 'compare'", "line 9"),
        (COMPARE, "", "nothing earns points", "Add spread.compare"),
        (COMPARE, f"{COMPARE}\n{COMPARE}", "'the value'", "Rename one"),
        ("points=5", "points='5'", "points='5'", "a number above zero"),
        ("cases=8", "after='first'", "after='first'", "none of the criteria above"),
        ("cases=8", "part=1", "part=1, but the reference gives a single number", "Return a tuple"),
        ("cases=8", "cases=8.5", "cases=8.5", "a whole number above zero"),
        ("cases=8", "rtol='1e-3'", "rtol='1e-3'", "a number above zero"),
        ("@exercise", "@exercise(seconds=0)", "seconds=0", "a number above zero"),
        ("@exercise", "@exercise(first_look=-2)", "first_look=-2", "a whole number above zero"),
        ("given=given", "given=[1, 2]", "[1, 2]", "Call or wrap it"),
        (", int(rng.integers(1, 4))", "", "a strategy drew array(", "Draw a tuple (x, power)"),
        ("rng.normal(1, 2, 5), int(rng.integers(1, 4))", "np.ones(2), 1", "distinct", "Widen it"),
        ("return float", "float", "the reference gives None", "must be finite"),
        ("x.mean())", "x.mean()) / 0", "the reference gives", "narrow the strategy"),
        ("x.mean()", "x.maen()", "no attribute 'maen'", "line 7"),
        ("def spread(x, power):", "def spread(x, power)", "SyntaxError", "line 6"),
        ("import numpy as np", "import nunpy as np", "No module named 'nunpy'", "line 2"),
        ("@exercise", "@exercise(uses=['mean'])", "uses holds 'mean'", "Import that exercise"),
        ("@exercise", "@exercise(call=lambda f, x, p: f(x, p))", "<lambda>", "top-level `def`s"),
    ],
)
def test_slips_in_a_solution(fault, old, new, value, remedy):
    assert_says(fault(solution=[(old, new)]), SOLUTION, value, remedy)


@pytest.mark.parametrize(
    ("more", "value", "remedy"),
    [
        ("@spread.mistake\ndef zero(x, power): return 0", "zero has no docstring", "hint there"),
        (f"{CRITERION}(got, want): pass", "takes (got, want)", "Give it (got, want, x, power)"),
        (f"{CRITERION}(got, want, x, power): pass", "check returned None", "Return True, False"),
        (f"{CRITERION}(got, want, x, power): return y", "name 'y' is not defined", "line 12"),
    ],
)
def test_slips_in_hints_and_criteria(fault, more, value, remedy):
    assert_says(fault(more), SOLUTION, value, remedy)


def test_a_stub_under_another_name(fault):
    report = fault(stub=[("def spread", "def spraed")])
    assert_says(report, STUB, "does not define spread", "Name the file after its stub")


def test_a_stub_without_a_statement(fault):
    report = fault(files={STUB: "def spread(x, power): ..."})
    assert_says(report, STUB, "spread has no docstring", "Write the statement there")


def test_a_missing_solution(fault):
    assert_says(fault(files={SOLUTION: None}), "stats/spread.py", "missing", "Write the reference")


def test_an_order_that_lists_no_exercise(fault):
    settings = "assignments/stats/assignment.toml"
    report = fault(files={settings: 'order = ["mean"]'})
    assert_says(report, settings, "'mean'", "Add mean.py or remove it")


def test_an_unknown_assignment(fault):
    assert "There is no assignment 'stat'. This course has: stats." in fault(arguments=["stat"])
