import textwrap

import pytest
from click.testing import CliRunner

from autograder.cli import main

STUB = '''
def spread(x, power):
    """Return the mean distance of `x` from its mean, with each distance raised to `power`.

    >>> spread(np.array([1., 5.]), 2)
    4.0
    """
    raise NotImplementedError
'''
SOLUTION = """
import numpy as np
from autograder import exercise, rngs

@exercise
def spread(x, power):
    return float(np.mean(np.abs(x - x.mean()) ** power))

given = rngs().map(lambda rng: (rng.normal(1, 2, 5), int(rng.integers(1, 4))))
spread.compare("the value", points=5, given=given, cases=8)
"""


@pytest.fixture
def verify(tmp_path):
    """Verify a sound exercise after adding code to it, or making (old, new) replacements."""

    def edited(text, changes):
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        return text

    def run(more="", solution=(), stub=(), files=(), arguments=("stats",)):
        course = {
            "course.toml": 'seed = "test"',
            "assignments/stats/spread.py": edited(STUB, stub),
            "solutions/stats/spread.py": edited(SOLUTION, solution) + textwrap.dedent(more),
        }
        for name, text in (course | dict(files)).items():
            if text is not None:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(text, "utf-8")
        argv = ["verify", *arguments, "--course", str(tmp_path)]
        return CliRunner().invoke(main, argv, catch_exceptions=False)

    return run


@pytest.fixture
def fault(verify):
    """The report on a broken exercise, which must make the command fail."""

    def run(*more, **changes):
        result = verify(*more, **changes)
        assert result.exit_code == 1, result.output
        return result.output

    return run
