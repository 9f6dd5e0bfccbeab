"""A crash is explained in the student's own names, whatever characters they hold."""

import pytest

from autograder.diagnosis.crashes import explain
from autograder.sandbox.limits import Limits
from autograder.sandbox.outcomes import Crash
from autograder.submission.model import Source, Submission
from autograder.submission.program import Code

HAT = "β\u0302"
SOURCE = f"def f(X):\n    {HAT}_old = X[0]\n    return X @ {HAT}_old"


@pytest.mark.parametrize(
    ("kind", "message", "said"),
    [
        ("NameError", f"name '{HAT}_odl' is not defined", f"Did you mean `{HAT}_old`?"),
        ("UnboundLocalError", f"cannot access local variable '{HAT}'", f"`{HAT}` is used before"),
        ("AttributeError", f"'Model' object has no attribute '{HAT}'", f"there is no `{HAT}`"),
        (
            "ValueError",
            "operands could not be broadcast together with shapes (3,) (2,)",
            f"`{HAT}_old` has shape (2,)",
        ),
    ],
)
def test_a_name_with_a_hat_is_read_whole(kind, message, said):
    program = Code(Submission("ada", sources=(Source("a.py", SOURCE),)), ["f"]).program("f")
    crash = Crash(kind, message, "a.py", 3, {f"{HAT}_old": (2,)})
    assert said in explain(crash, program, Limits())["message"]
