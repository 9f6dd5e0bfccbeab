"""Skipping the repeated passes of a loop must change no answer."""

import ast
import builtins
import sys
from pathlib import Path

import numpy as np
import pytest

from autograder.sandbox.inside.settling import settling
from autograder.sandbox.names import PRINTING, SETTLING
from autograder.submission.statements import Statement

SAMPLES = Path(__file__).parents[1] / "samples"
LOOP = """import numpy as np
{before}
def f(every=100, quiet=0, held=[]):
    x = 0
    for i in range(1001):
        {body}
    return {result}
"""


def as_written(source):
    exec(source, namespace := {})
    return namespace


def with_skipping(source):
    namespace = {"__builtins__": vars(builtins) | {SETTLING: settling, PRINTING: bool}}
    for node in ast.parse(source).body:
        exec(Statement("a.py", source.splitlines(), node).code, namespace)
    return namespace


@pytest.mark.parametrize(
    ("before", "body", "result"),
    [
        ("", "x = 1 - x", "x"),
        ("", "x = (x + 1) % 3", "x"),
        ("", "x = (x + 1) % 7", "x"),
        ("", "x = i > 900", "x"),
        ("", "x = 1", "i"),
        ("", "if i == 700: x = 1", "x"),
        ("", "if i % every == 7: x += i", "x"),
        ("", "if i % every == 7 and x < 2000: x += i", "x"),
        ("", "if x < 2000 and i % every == 7: x += i", "x"),
        ("", "if i > 900 or x: x += 1", "x"),
        ("", "if quiet: x = i\n        else: x = i > 900 or x", "x"),
        ("", "if not quiet: x = i > 900 and x + 1", "x"),
        ("", "i += 50\n        if i % every == 0: x += 1", "x"),
        ("", "quiet = 1 - quiet\n        if quiet: x += i == 600", "x"),
        ("", "held[:] = [1][len(held):]\n        if held: x += i == 600", "x"),
        ("", "if i == 700: break", "i"),
        ("", "i += 1; x = 1", "i"),
        ("", "if x:\n            if i % quiet: x = 1", "x"),
        ("", "x = [lambda: i][0]() > 900 and x + 1", "x"),
        ("import weakref\ngone = weakref.proxy(set())", "x = gone is None", "x"),
        ("n = [0]", "n[0] += 1", "n"),
        ("n = np.zeros(1)\ndef g():\n    n[0] += 1", "g()", "n[0]"),
        ("n = 0\ndef g():\n    global n\n    n += 1", "g()", "n"),
        ("def g(n=[0]):\n    n[0] += 1\n    return n[0] > 900", "x = g()", "x"),
        ("def g():\n    g.n += 1\ng.n = 0", "g()", "g.n"),
        ("n = iter(range(2000))", "x = next(n) > 900", "x"),
        ("n = list(range(2000))", "x = n.pop() < 1100", "x"),
        ("class C:\n    n = 0", "C.n += 1", "C.n"),
        ("np.random.seed(0)", "x += np.random.rand() > 0.995", "x"),
        ("from numpy.random import seed, normal as z\nseed(0)", "x += z() > 2.6", "x"),
        ("n = np.zeros(2)\nv = n[:1]", "v.base[1] += 1", "v.base[1]"),
    ],
)
def test_state_is_never_overlooked(before, body, result):
    source = LOOP.format(before=before, body=body, result=result)
    assert with_skipping(source)["f"]() == as_written(source)["f"]()


def test_a_counter_that_a_closure_reads_is_part_of_the_state():
    source = LOOP.format(before="", body="x += late()", result="x")
    source = source.replace("    for", "    late = lambda: i > 900\n    for")
    assert with_skipping(source)["f"]() == 100


@pytest.mark.parametrize(
    "progress",
    [
        "",
        "if quiet: print(i)",
        "if (i + 1) % 500 == 0: print(f'{i}: {x}')",
        "if not quiet and i % (5 * every) == 0 and x: print(i)",
    ],
)
def test_a_settled_loop_is_cut_short(progress):
    body = f"x = abs(x - 1)\n        {progress}"
    namespace = with_skipping(LOOP.format(before="", body=body, result="x, i"))
    calls = []
    sys.setprofile(lambda frame, event, function: calls.append(function))
    try:
        assert namespace["f"]() == (1, 1000)
    finally:
        sys.setprofile(None)
    assert 0 < calls.count(abs) < 400


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("fit_lasso/*.py")), ids=lambda path: path.stem)
def test_a_solver_gives_the_same_bits(path):
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=(3, 3)), rng.normal(size=3)

    def outcome(load):
        try:
            return np.array(load(path.read_text())["fit_lasso"](X.copy(), y.copy(), 0.1)).tobytes()
        except ValueError as error:
            return str(error)

    assert outcome(with_skipping) == outcome(as_written)
