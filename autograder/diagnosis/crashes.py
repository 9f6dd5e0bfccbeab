"""A crash in plain words, at the student's own line."""

import difflib
import re
from collections.abc import Collection

from autograder.grading.result import Diagnosis, Error, Place
from autograder.sandbox import limits
from autograder.sandbox.limits import Limits
from autograder.sandbox.outcomes import Crash
from autograder.submission.parsing import NAME
from autograder.submission.program import Program

_ABOUT_SHAPES = re.compile("shape|dimension|index_out|square|split")
# By the exception's name and message; the first match wins. `{0}` is a group of the match.
_EXPLANATIONS = [
    ("unfinished", r"^NotImplementedError", "it reaches code that you have not written yet."),
    (
        "wrong_parameters",
        r"^TypeError: .*(missing \d+ required|positional arguments? but|unexpected keyword)",
        "a function is called with arguments that do not match its parameters. Keep the "
        "signatures of the stubs, and give any extra parameter a default.",
    ),
    (
        "no_constructor",
        rf"^TypeError: ({NAME})\(\) takes no arguments",
        "`{0}` has no constructor. Its name is `__init__`, with two underscores on each side.",
    ),
    (
        "no_root_in_interval",
        r"must have different signs",
        "the function has the same sign at both ends of the interval that you search, so the "
        "interval may hold no root.",
    ),
    (
        "outside_domain",
        r"math domain error",
        "it takes the logarithm of zero, or the logarithm or root of a negative number.",
    ),
    (
        "old_random_method",
        r"Generator' object has no attribute '(randn?|randint|seed)'",
        "a `Generator` has no `{0}`. It has `standard_normal`, `random` and `integers`, and is "
        "already seeded.",
    ),
    (
        "unset_variable",
        rf"^UnboundLocalError: .*'({NAME})'",
        "`{0}` is used before it has a value. The loop or branch that sets it did not run.",
    ),
    (
        "missing_package",
        r"^ModuleNotFoundError: No module named '([\w.]+)'",
        "`{0}` is not available. If it is a file of your own, hand it in too.",
    ),
    (
        "needs_square_matrix",
        r"must be square|[Ee]xpected square|at least two-dimensional|must be two-dim",
        "this operation needs a two-dimensional array (a square one, to invert or solve), and "
        "gets something else.",
    ),
    (
        "singular_matrix",
        r"^LinAlgError: .*([Ss]ingular|positive definite)",
        "the matrix that you invert or factorise is singular, so it has no inverse.",
    ),
    (
        "not_finite",
        r"^LinAlgError: .*converge|infs or NaNs",
        "the matrix holds NaN or infinity, usually from an earlier division by zero.",
    ),
    (
        "array_as_condition",
        r"truth value of an array",
        "an array is used where Python needs one true or false, as in `if` or the built-in `max`. "
        "`np.maximum`, `np.where`, `.any()` and `.all()` work on whole arrays.",
    ),
    (
        "shapes_do_not_multiply",
        r"matmul:|not aligned|mismatch in its core dimension|[Ii]ncompatible (dim|shape)",
        "the shapes do not fit. In a matrix product or linear system, the inner sizes must agree.",
    ),
    (
        "shapes_do_not_broadcast",
        r"broadcast together with shapes (\(\S*\)) (\(\S*\))",
        "arrays of shapes {0} and {1} are combined entry by entry, as `+`, `-` and `*` do. That "
        "neither multiplies matrices nor joins arrays, and it needs shapes that match.",
    ),
    (
        "shapes_do_not_broadcast",
        r"broadcast",
        "arrays of different shapes are combined entry by entry.",
    ),
    (
        "shapes_do_not_join",
        r"all the input array|at least one array to|inhomogeneous|element with a sequence",
        "pieces of different shapes cannot be put into one array.",
    ),
    (
        "uneven_split",
        r"equal division|cannot reshape",
        "the array cannot be cut or reshaped into equal pieces of that size.",
    ),
    (
        "fraction_as_index",
        r"interpreted as an integer|indices must be|only integers|used as indices",
        "an index or a size must be an integer. `/` always gives a float, as does an empty array; "
        "`//` keeps integers whole.",
    ),
    (
        "wrong_dimensions",
        r"too many indices|tuple index out of range|^AxisError|"
        r"to scalar|scalar variable|0-d|unsized",
        "an array has a different number of dimensions than this line assumes.",
    ),
    ("index_out_of_range", r"^IndexError", "an index does not fit the array or list."),
    (
        "integer_arithmetic",
        r"Cannot cast ufunc|negative integer powers",
        "an integer array cannot hold the fractions that this produces. Create it as floats.",
    ),
    (
        "wrong_number_of_values",
        r"values to unpack|cannot unpack",
        "the number of names on the left differs from the number of values on the right.",
    ),
    (
        "uses_none",
        r"'NoneType'",
        "a value is `None`. It may come from a function with no `return`, or from a method that "
        "works in place.",
    ),
    (
        "not_a_function",
        r"'([\w.]+)' object is not callable",
        "something that is not a function is followed by round brackets. Look for a missing "
        "operator, or a variable that has taken a function's name.",
    ),
    (
        "not_called",
        r"'(builtin_function_or_method|method|function)'",
        "a function is used as if it were its result. It needs round brackets.",
    ),
    (
        "caret_for_power",
        r"bitwise_xor|for \^",
        "`^` is exclusive or in Python. A power is written `**`.",
    ),
    (
        "tuple_for_array",
        r"'(tuple|list|\w+Result)'|multiply sequence",
        "a Python list or tuple is used as if it were an array. Some functions, such as `lstsq` "
        "and `eig`, return several values at once.",
    ),
    (
        "shape_needs_brackets",
        r"Cannot interpret .* as a data type",
        "a shape is one tuple, as in `np.zeros((2, 3))`.",
    ),
    ("no_such_attribute", rf"has no attribute '({NAME})'", "there is no `{0}` on that object."),
    ("division_by_zero", r"^ZeroDivisionError", "it divides by zero."),
    ("endless_recursion", r"^RecursionError", "a function keeps calling itself."),
    ("asks_for_input", r"^EOFError", "it waits for typed input. Use the arguments instead."),
    ("exits", r"^SystemExit", "it exits the program. Hand back the answer with `return`."),
    ("own_check_fails", r"^AssertionError", "your own `assert` rejects a valid input."),
    (
        "no_access",
        r"^(PermissionError|FileNotFoundError)",
        "it needs a file, a process or the network. During grading your function has only its "
        "arguments.",
    ),
]


def error_of(crash: Crash, program: Program | None) -> Error:
    code = program.line(crash.file, crash.line) if program else None
    place = None if code is None else Place(file=crash.file, line=crash.line, code=code)
    return Error(kind=crash.kind, message=crash.message, place=place)


def explain(crash: Crash, program: Program | None, allowed: Limits) -> Diagnosis:
    place = error_of(crash, program)["place"]
    if crash.is_stop:
        stopped = f" It was on line {crash.line} when it was stopped." if place else ""
        return Diagnosis(id=crash.kind.replace(" ", "_"), message=_limit(crash, allowed) + stopped)
    name, reason = _reason(crash, program, place["code"] if place else "")
    words = set(re.findall(NAME, place["code"])) if place else set()
    shapes = [
        f"`{each}` has shape {shape}" for each, shape in crash.shapes.items() if each in words
    ]
    message = f"Your code stops on line {crash.line}: " if place else "Your code stops: "
    there = (
        f" In the example, {', '.join(shapes)}." if shapes and _ABOUT_SHAPES.search(name) else ""
    )
    return Diagnosis(id=name, message=message + reason + there)


def may_have_an_earlier_cause(explained: Collection[Diagnosis]) -> bool:
    """Where shapes clash is often not where they went wrong."""
    return any(_ABOUT_SHAPES.search(each["id"]) for each in explained)


def _reason(crash: Crash, program: Program | None, code: str) -> tuple[str, str]:
    text = f"{crash.kind}: {crash.message}"
    if crash.kind == "OffLimits":
        library = f"`{crash.message}`" if crash.message else "scikit-learn or statsmodels"
        return "off_limits", (
            f"it hands work to {library}, which is off limits in graded functions, because the "
            "point is to write this yourself. NumPy and SciPy are fine."
        )
    if match := re.match(rf"NameError: name '({NAME})'", text):
        known = [*filter(str.isidentifier, re.findall(NAME, program.text if program else ""))]
        return "undefined_name", _undefined(match[1], known, code)
    if code.startswith("raise ") and crash.kind != "NotImplementedError":
        return "own_check_fails", "your own `raise` rejects a valid input."
    for name, pattern, explanation in _EXPLANATIONS:
        if match := re.search(pattern, text):
            return name, explanation.format(*match.groups())
    return "crash", f"it raises `{crash.kind}`."


def _undefined(name: str, known: Collection[str], code: str) -> str:
    if name in ("np", "numpy", "scipy", "math", "pd"):
        return f"`{name}` is not defined. The `import` that gives it this name is missing."
    others = sorted(set(known) - {name})
    close = [each for each in others if each.lower() == name.lower()]
    close += [each for each in others if len(each) > 2 and name.startswith(each)]
    close += difflib.get_close_matches(name, others, n=1, cutoff=0.7)
    guess = "Is it a parameter under another name?"
    if f"{name}(" in code:
        guess = "Define or import it in the file that you hand in."
    guess = f"Did you mean `{close[0]}`?" if close else guess
    return f"`{name}` is not defined. {guess}"


def _limit(crash: Crash, allowed: Limits) -> str:
    return {
        limits.TIME: f"Your code ran out of time: it may use {allowed.seconds_per_call:g} s of CPU "
        f"for one case and {allowed.seconds:g} s for all of them. Look for a loop that never ends, "
        "or work that is repeated without need.",
        limits.ASLEEP: f"Your code slept or waited for more than {limits.IDLE_SECONDS} s.",
        limits.MEMORY: f"Your code asked for more than {allowed.memory_mb} MB of memory. Look for "
        "an array or list that is far larger than the data.",
        limits.ANSWER: "Your answer is far too large to be the one asked for.",
        limits.RESOURCES: "Your code started too many threads, or wrote too much to files.",
        limits.ENDED: f"Your code ended its own process before answering: {crash.message}.",
    }[crash.kind]
