"""Code that draws random numbers gets the same ones in every run, from any warm parent."""

from tests.sandbox.support import TRIPLE, make_course, results_in, write

DRAWS = {
    "standard": ("import random", "random.random()"),
    "generator": ("import random", "random.Random().gauss()"),
    "statistics": ("from statistics import NormalDist", "NormalDist().samples(1)[0]"),
    "numpy": ("import numpy as np", "np.random.normal()"),
    "numpy generator": ("from numpy.random import default_rng as make", "make().normal()"),
    "scipy": ("from scipy.stats import norm", "norm.rvs()"),
    "pandas": ("import pandas as pd", "pd.Series(range(10**5)).sample().iloc[0] + 0.5"),
}


def test_two_runs_show_the_same_draws(autograder, tmp_path):
    course, students = make_course(tmp_path / "course"), tmp_path / "class"
    for name, (line, draw) in DRAWS.items():
        write(students / f"{name}.py", f"{line}\ndef double(x):\n    return {draw}\n{TRIPLE}")

    def shown(out):
        autograder("grade", "times", students, "--out", tmp_path / out, "--course", course)
        results = results_in(tmp_path / out)
        return [results[name]["exercises"]["double"]["counterexample"]["got"] for name in DRAWS]

    first = shown("first")
    assert all(isinstance(draw, float) for draw in first)
    assert shown("second") == first
