"""Right solutions among everything else that students leave in their files, really graded."""

import csv
import random

import pytest

from autograder.submission.program import Code
from autograder.submission.reading import read_upload
from benchmarks.classes import make_class
from benchmarks.notebooks import as_messy_notebook

NP = "import numpy as np"
SOLVE = "np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)"
HANG = "while True:\n    pass"
DATA = "X = np.ones((4, 2)); y = np.ones(4); lam = 3"


def ridge(*lines, name="fit_ridge", result=SOLVE):
    body = "".join(f"    {line}\n" for line in lines)
    return f"def {name}(X, y, lam):\n{body}    return {result}\n"


def scaled(one):
    """Right only if `one` is 1."""
    return ridge(result=f"({one}) * {SOLVE}")


def indented(code):
    return "".join(f"    {line}\n" for line in code.splitlines())


RIDGE, SOLVER, WRONG = ridge(), ridge(name="solver"), scaled(2)
VIA_SOLVER = ridge(result="solver(X, y, lam)")
ONE = scaled("ONE")
MLE = "def fit_mle(X, y):\n    return np.linalg.pinv(X) @ y\n"
MAIN = 'if __name__ == "__main__":\n'
COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"

# Each is graded as a notebook's cells, and joined up as a script.
GLOBALS = {
    "set later": [NP, ONE, "ONE = 1"],
    "changed later": [NP, "ONE = 5", ONE, "ONE = int(1e0)"],
    "added to later": [NP, "ONE = 5", ONE, "ONE -= 4"],
    "annotated": [NP, "ONE: Undefined = 1", "ONE: float", ONE],
    "unpacked": [NP, "(a, [ONE, *b]) = 0, [1, 2]", ONE],
    "walrus": [NP, "print(ONE := 1)", ONE],
    "walrus in a comprehension": [NP, "[ONE := i for i in range(2)]", ONE],
    "in a for": [NP, "ONE = 0", "for i in range(4):\n    ONE += 0.25", ONE],
    "in a while": [NP, "ONE = 8\nwhile ONE > 1:\n    ONE /= 2", ONE],
    "in an if": [NP, "FAST = False", "if FAST:\n    ONE = 2\nelse:\n    ONE = 1", ONE],
    "in a try": [NP, "try:\n    import cupy\n    ONE = 2\nexcept ImportError:\n    ONE = 1", ONE],
    "in a with": [NP, "with np.errstate(all='ignore'):\n    ONE = np.exp(0)", ONE],
    "in a match": [NP, "match 3:\n    case 3:\n        ONE = 1", ONE],
    "captured by a match": [NP, "match [1]:\n    case [ONE]:\n        pass", ONE],
    "from a value that then changes": [NP, "n = 1", "ONE = n", f"n = 7\n{HANG}", ONE],
    "from a function": [NP, "def f():\n    return n", "n = 1", "ONE = f()", "n = 7", ONE],
    "from an earlier version": [NP, "def f(): return 1", "ONE = f()", "def f(): return 2", ONE],
    "a default argument": [
        NP,
        "n = 1",
        f"def fit_ridge(X, y, lam, one=n):\n    return one * {SOLVE}",
        "n = 50",
    ],
    "a dict's item": [NP, "C = {'a': 2}", scaled("C['a']"), "C['a'] = 1"],
    "a dict's method": [NP, "C = {}", scaled("C['a']"), "C.update(a=1)"],
    "a list in a loop": [NP, "L = []", "for i in (0, 1):\n    L.append(i)", scaled("L[1]")],
    "a list in a comprehension": [NP, "L = []", "[L.append(i) for i in (0, 1)]", scaled("L[1]")],
    "a deleted item": [NP, "L = [2, 1]", "del L[0]", scaled("L[0]")],
    "a popped item": [NP, "L = [2, 1]", "first = L.pop(0)", scaled("L[0]")],
    "through an alias": [NP, "C = {}", "c = C", "c['a'] = 1", scaled("C['a']")],
    "through a parameter": [NP, "C = {}", "def f(c): c['a'] = 1", "f(C)", scaled("C['a']")],
    "through a library": [NP, "A = np.zeros((1, 1))", "np.fill_diagonal(A, 1)", scaled("A[0, 0]")],
    "an attribute": [NP, "class C: a = 2", "C.a = 1", scaled("C.a")],
    "by setattr": [NP, "class C: pass", "setattr(C, 'a', 1)", scaled("C.a")],
    "a function's attribute": [NP, scaled("fit_ridge.one"), "fit_ridge.one = 1"],
    "a library's attribute": [NP, "np.float = float", scaled("np.float(1)")],
    "by a set-up function": [NP, "def init():\n    global ONE\n    ONE = 1", "init()", ONE],
    "by a set-up function's helper": [
        NP,
        "ONE = 2",
        "def put(v):\n    global ONE\n    ONE = v",
        "def init():\n    put(1)",
        ONE,
        "init()",
    ],
    "by a set-up function with data": [
        NP,
        "ONE, n = 2, 1",
        "def put(v):\n    global ONE\n    ONE = v",
        "put(n)",
        ONE,
    ],
    "by globals()": [NP, "ONE = 1", scaled("globals()['ONE']")],
    "named as a built-in": [NP, "iter = 1", "max = 1", scaled("iter * max")],
    "named as an import": [NP, "from math import gamma", "gamma = 1", scaled("gamma")],
    "with a Greek name": [NP, "ϵ = 1", scaled("ϵ")],
    "only under main": [ONE, f"{MAIN}    {NP}\n    ONE = 1\n{indented(HANG)}"],
    "changed under main": [NP, "ONE = 2", ONE, f"{MAIN}    ONE = 1"],
    "spoilt under main": [NP, "ONE = 1", ONE, f"{MAIN}    ONE = 2"],
    "spoilt by scratch": [NP, "eps = 0", scaled("1 + eps"), "eps = np.random.randn(50)"],
    "spoilt by a sweep": [NP, "ONE = 1", ONE, DATA, "for ONE in (2, 3):\n    fit_ridge(X, y, 1)"],
    "spoilt by a prompt": [NP, "ONE = 1", "ONE = int(input())", ONE],
    "spoilt by a crash": [NP, "ONE = 1", ONE, "ONE = np.loadtxt('gone.txt')"],
    "spoilt by an earlier crash": [NP, "ONE = 1", "ONE = np.loadtxt('gone.txt')", ONE],
    "spoilt by a syntax error": [NP, "ONE = 1", ONE, "ONE = = 2"],
    "deleted by scratch": [NP, "ONE = 1", ONE, "del ONE, np, fit_ridge"],
    "used first by scratch": [NP, "while True:\n    ONE = 2", "ONE = 1", ONE],
    "reused for another exercise": [NP, "ONE = 1", ONE, "ONE = 1e-9", MLE],
    "the recursion limit": [
        f"{NP}, sys\nsys.setrecursionlimit(5000)",
        "def down(n): return down(n - 1) if n else 1",
        scaled("down(1500)"),
    ],
}
FUNCTIONS = {
    "a helper that comes later": [NP, VIA_SOLVER, SOLVER],
    "an alias": [NP, SOLVER, "fit_ridge = solver"],
    "an alias of an earlier version": [NP, SOLVER, "fit_ridge = solver", "def solver(): pass"],
    "a lambda": [NP, f"fit_ridge = lambda X, y, lam: {SOLVE}"],
    "a lambda over a wrong one": [NP, WRONG, f"fit_ridge = lambda X, y, lam: {SOLVE}"],
    "a partial": [NP, "import functools", SOLVER, WRONG, "fit_ridge = functools.partial(solver)"],
    "from a factory": [
        NP,
        WRONG,
        f"def make():\n{indented(SOLVER)}    return solver",
        "fit_ridge = make()",
    ],
    "from any call, over a stub": [
        NP,
        SOLVER,
        "def fit_ridge(X, y, lam):\n    pass",
        "fit_ridge = dict(a=solver).get('a')",
    ],
    "from a table": [NP, SOLVER, "T = {'a': solver}", WRONG, "fit_ridge = T['a']"],
    "a method": [NP, f"class M:\n    @staticmethod\n{indented(SOLVER)}", "fit_ridge = M().solver"],
    "a method added later": [
        NP,
        "class M: pass",
        ridge(result="M.f(X, y, lam)"),
        SOLVER,
        "M.f = solver",
    ],
    "a class that extends itself": [
        NP,
        f"class M:\n{indented(SOLVER)}",
        "class M(M): pass",
        ridge(result="M.solver(X, y, lam)"),
    ],
    "a dataclass": [
        f"{NP}\nfrom dataclasses import dataclass\nfrom typing import ClassVar",
        "@dataclass\nclass C:\n    a: ClassVar[list] = []\n    one: float",
        scaled("C(1).one"),
    ],
    "decorated": [NP, "def logged(f):\n    return lambda *a: f(*a)", f"@logged\n{RIDGE}"],
    "decorated by hand": [
        NP,
        "def double(f):\n    return lambda *a: 2 * f(*a)",
        scaled(0.5),
        "fit_ridge = double(fit_ridge)",
    ],
    "registered": [
        NP,
        "T = {}\ndef register(f):\n    T[f.__name__] = f\n    return f",
        f"@register\n{SOLVER}",
        ridge(result="T['solver'](X, y, lam)"),
    ],
    "registered as a subclass": [
        NP,
        "class Base: pass",
        "class Sub(Base): one = 1",
        scaled("Base.__subclasses__()[0].one"),
    ],
    "dispatched": [
        f"{NP}\nfrom functools import singledispatch\nfrom numbers import Real",
        "@singledispatch\ndef one(x): return 2",
        "@one.register\ndef _(x: Real): return 1",
        scaled("one(3)"),
    ],
    "an optional decorator": [
        NP,
        "try:\n    from numba import njit\nexcept ImportError:\n    njit = lambda f: f",
        f"@njit\n{RIDGE}",
    ],
    "inside an if": [NP, f"if True:\n{indented(RIDGE)}    fit_ridge(1, 2, 3)\n    input()"],
    "inside a try": [NP, f"try:\n    fit_ridge(1)\n{indented(RIDGE)}except Exception:\n    pass"],
    "not replaced under if False": [NP, RIDGE, f"if False:\n{indented(WRONG)}"],
    "under main": [NP, MAIN + indented(RIDGE)],
    "not replaced under main": [NP, RIDGE, MAIN + indented(WRONG)],
    "a helper's name, reused": [NP, SOLVER, VIA_SOLVER, "def solver(A, b):\n    return A", MLE],
    "annotated from a missing package": [
        f"{NP}\nimport torch",
        f"def fit_ridge(X: torch.Tensor, y, lam) -> Vector:\n    return {SOLVE}",
    ],
}
IMPORTS = {
    "a star": [
        "from numpy import *\nfrom numpy.linalg import *",
        RIDGE.replace("np.linalg.", ""),
        "import numpy as np",
    ],
    "a star's name, reused": [
        f"{NP}\nfrom numpy.linalg import *",
        RIDGE.replace("np.linalg.", ""),
        "solve = solve(np.eye(2), np.ones(2))",
    ],
    "a later star": [NP, scaled("max(0, 1)"), "from numpy import *\nfrom math import *"],
    "last": [RIDGE, NP],
    "missing and unused": ["import torch, numpy as np, google.colab\nfrom sympy import *", RIDGE],
    "one missing name": [f"{NP}\nfrom numpy import gone, exp", scaled("exp(0)")],
    "after a missing one": [
        f"try:\n    import torch\n    {NP}\nexcept ImportError:\n    exit()",
        RIDGE,
    ],
    "replaced by a missing one": [NP, RIDGE, "import cupy as np"],
    "replaced by scratch": [
        f"{NP}\nfrom numpy.linalg import norm",
        scaled("norm([1.0])"),
        "from statistics import NormalDist as norm",
    ],
    "a module and its function": [f"{NP}, time", ridge("time.time()"), "from time import time"],
    "missing, in the function": [ridge("import torch", NP, "from xgboost import a, b")],
    "optional, in the function": [
        NP,
        ridge("try:", "    import torch", "    lam = 0", "except ImportError:", "    pass"),
    ],
    "a submodule": ["import numpy as np\nimport os.path", scaled("len(os.path.sep)")],
    "over the answer": [
        NP,
        RIDGE,
        "from sklearn.linear_model import ridge_regression as fit_ridge",
    ],
    "from the future": ["from __future__ import annotations, division", NP, RIDGE],
}
SCRATCH = {
    "crashes": [NP, "1 / 0", RIDGE, "assert fit_ridge(1, 2, 3)", "raise KeyboardInterrupt"],
    "hangs": [NP, HANG, RIDGE, "import time\ntime.sleep(1000)"],
    "prompts": [NP, "name = input('Name? ')", RIDGE, "breakpoint()"],
    "exits": ["import os, sys\nsys.exit(1)", NP, RIDGE, "os._exit(1)\nquit()"],
    "plots": [NP, "import matplotlib.pyplot as plt", RIDGE, "plt.plot([1])\nplt.show()"],
    "makes warnings errors": [f"{NP}\nnp.seterr(all='raise')", scaled("1 + 1 / np.exp(1000.0)")],
    "reuses np": [NP, RIDGE, "np = 5", "for np in range(3): pass"],
    "reuses the parameters": [NP, DATA, RIDGE, f"lam = 0\n{HANG}"],
    "reuses sum": [NP, "sum = 0", scaled("sum([1])"), "for i in (1, 2):\n    sum += i"],
    "reuses min": [NP, scaled("min(1, 2)"), "min = np.inf"],
    "reuses the function's name": [NP, RIDGE, DATA, "fit_ridge = fit_ridge(X, y, 1)"],
    "reuses it for a number": [NP, RIDGE, "fit_ridge = 0.3", "for fit_ridge in [1]: pass"],
    "reuses it for a score": [
        NP,
        RIDGE,
        "def score(f):\n    return 1",
        "fit_ridge = score(fit_ridge)",
    ],
    "reuses a helper's name": [NP, SOLVER, VIA_SOLVER, DATA, "solver = solver(X, y, 1)"],
    "reuses a lambda's name": [NP, "one = lambda: 1", scaled("one()"), "one = one()"],
    "runs a helper for ever": [
        f"{NP}\nSEEN = []",
        "def one(n):\n    SEEN.append(n)\n    while n: pass\n    return 1",
        scaled("one(0)"),
        "n = 1\none(n)",
    ],
    "is not Python": [NP, "My answer's below (I hope", RIDGE, "else:", "```", "print 'x'"],
    "closes a bracket": [NP, RIDGE, ")"],
    "is badly indented": [f"{NP}\n  x = 1", f"{RIDGE}  print(fit_ridge)"],
}
INSIDE = {
    "prints": [NP, ridge("print(f'{lam:.2f}', X, sep='', flush=True)")],
    "prints with an effect": [NP, ridge("L = [1, 2]", "print(L.pop())", "lam *= L[-1]")],
    "prints as Python 3.12 can": [NP, ridge("d = {'a': 1}", """print(f"{d["a"]}")""")],
    "takes a median": [NP, ridge("lam = np.median(np.unique([lam, lam]))")],
    "takes a median by a hidden name": [NP, ridge("lam = getattr(np, 'med' + 'ian')([lam])")],
    "grows an argument": [NP, ridge("n = len(y)", "y.resize(n + 1, refcheck=False)", "y = y[:n]")],
    "displays": [NP, ridge("display(X)")],
    "plots": [
        f"{NP}\nimport matplotlib.pyplot as plt",
        ridge("fig, (a, b) = plt.subplots(1, 2)", "a.plot(y)", "plt.show()"),
    ],
    "times a line": [NP, ridge(f"%time w = {SOLVE}", "!echo done", result="w")],
    "continues a line with %": [NP, "!ls", ridge("n = (3", "% 2", "!= 0)", "lam *= n")],
    "no-break spaces": [NP, RIDGE.replace(" ", "\xa0")],
    "invisible marks": [f"\u200b{NP}", "\ufeff" + RIDGE.replace("lam *", "lam\u200b *")],
    "tabs": [NP, RIDGE.replace("    ", "\t")],
    "tabs as four spaces": [NP, ridge("a = 1").replace("    return", "\treturn")],
    "tabs as eight spaces": [NP, ridge("for i in ():", "    a = 1").replace(" " * 8, "\t")],
    "a docstring that looks like code": ["!ls", NP, ridge('"""\ndef f(:\n%time\nimport x\n"""')],
}
MAGICS = {
    "lines": [f"%matplotlib inline\n!pip install a \\\n    b\n{NP}\nfiles = !ls\nnp.eye?", RIDGE],
    "a command with a quote": ["!echo it's (\npip install numpy", NP, RIDGE],
    "a timed cell": [f"%%capture\n{NP}", f"%%time\n{RIDGE}"],
    "a timed line": [NP, "%time ONE = 1", ONE],
    "pylab": ["%pylab inline", RIDGE.replace("np.linalg.", "").replace("np.", "")],
}
NEW_SYNTAX = {
    "a lazy import": ["lazy import numpy as np", RIDGE],
    "lazy names": ["lazy from numpy import eye, linalg, nothing", RIDGE.replace("np.", "")],
    "a lazy import that is missing": ["lazy import cupy", NP, RIDGE],
    "lazy modules": ["__lazy_modules__ = ['numpy']", NP, RIDGE],
    "a lazy import in a loop's solver": [
        "lazy import numpy as np\nlazy import math",
        ridge("for _ in range(200):", "    if lam < 0: math.exp(lam)"),
    ],
    "an alias": [NP, "type One = ONE", "ONE = 1", scaled("One.__value__")],
    "type parameters": [
        NP,
        "def one[T: Missing](x: T) -> T:\n    return x",
        scaled("one(ONE)"),
        "ONE = 1",
    ],
    "a generic class": [NP, "N = 1", "class C[T]:\n    n = N", "N = 2", scaled("C.n")],
    "a generic default": [NP, "n = 1", "def f[T](x=n): return x", "n = 2", scaled("f()")],
    "a template string": [NP, "n = 1", scaled("t'{n}'.values[0]")],
    "a printed template string": [NP, ridge("print(t'{lam}')")],
    "exceptions without brackets": [
        NP,
        "try:\n    1 / 0\nexcept OSError, ArithmeticError:\n    ONE = 1",
        ONE,
    ],
    "unpacking in a comprehension": [NP, "L = [[1]]", "M = [*row for row in L]", scaled("M[0]")],
    "a global in a comprehension": [
        NP,
        "n = 1",
        "L = [n for _ in range(2)]",
        "n = 2",
        scaled("L[0]"),
    ],
    "a global named like a comprehension's variable": [
        NP,
        "n = 1",
        scaled("n * len([n for n in 'a'])"),
    ],
    "the same at the top level": [NP, "n = [1]", "L = [n for n in n]", scaled("L[0]")],
    "a dataclass that names itself": [
        f"{NP}\nfrom dataclasses import dataclass",
        "@dataclass\nclass C:\n    one: int = 1\n    next: C | None = None",
        scaled("C().one"),
    ],
    "a frozen dict": [NP, "C = frozendict(a=1)", scaled("C['a']")],
}
BOTH = {
    f"{group}: {name}": cells
    for group, cases in {
        "global": GLOBALS,
        "function": FUNCTIONS,
        "import": IMPORTS,
        "scratch": SCRATCH,
        "inside": INSIDE,
        "magic": MAGICS,
        "new syntax": NEW_SYNTAX,
    }.items()
    for name, cells in cases.items()
}


def commented(code):
    return "".join(f"# {line}\n" for line in code.splitlines())


OTHERS = {
    "a cell that is switched off": [NP, RIDGE, f"%%script false\n{WRONG}", f"%%timeit\n{WRONG}"],
    "a cell in another language": ["%%bash\nfor f in *; do\n  np=1\ndone", NP, RIDGE],
    "a cell with pasted prompts": [f">>> {NP}\n>>> ONE = 1", ONE],
    "a cell that writes the answer": [f"%%writefile regression.py\n{NP}\n{RIDGE}"],
    "a cell that writes a helper": [
        f"%%writefile lib/tools.py\n{NP}\n",
        f"%%writefile -a lib/tools.py\n{SOLVER}",
        "from lib import tools",
        ridge(result="tools.solver(X, y, lam)"),
    ],
    "Colab's download": (
        '# -*- coding: utf-8 -*-\n"""hw.ipynb\n\nAutomatically generated by Colab.\n"""\n\n'
        "from google.colab import drive\ndrive.mount('/content/drive')\n!pip install x\n\n"
        f'{COLAB}{NP}\n# %matplotlib inline\n\n"""We need\nimport care (and\n"""\n\n'
        f"{COLAB}{commented(f'%%writefile tools.py{chr(10)}one = 1')}\n"
        f"{COLAB}# %%time\n{commented(SOLVER)}\nfrom tools import one\n"
        f"{COLAB}def fit_ridge(X, y, lam):\n    print('%d'\n#         % 1)\n"
        "    return one * solver(X, y, lam)\n"
    ),
    "nbconvert's script": (
        f"{NP}\nget_ipython().run_line_magic('matplotlib', 'inline')\n"
        f"get_ipython().run_cell_magic('time', '', {RIDGE!r})\n"
    ),
    "an editor's cells": f"{NP}\n{RIDGE}\n# %%\n# %%time\n{commented(WRONG)}",
    "a script that is all indented": indented(f"{NP}\n{RIDGE}"),
    "a helper": {"hw.py": f"from tools import solver\n{VIA_SOLVER}", "tools.py": f"{NP}\n{SOLVER}"},
    "a helper's star": {"hw.ipynb": ["from tools import *", RIDGE], "tools.py": f"{NP}\n{HANG}"},
    "a helper that is run": {"hw.ipynb": ["%run ./tools.py", RIDGE], "tools.py": NP},
    "a helper's scratch": {
        "hw.py": "import tools\n" + ridge(result="tools.solver(X, y, lam)"),
        "tools.py": f"{NP}\n{SOLVER}\nwhile True:\n    X = y = lam = 1",
    },
    "a helper's setting": {
        "hw.py": "import tools\ntools.ONE = 1\n" + ridge(result="tools.solver(X, y, lam)"),
        "tools.py": f"{NP}\nONE = 2\n" + ONE.replace("fit_ridge", "solver"),
    },
    "a helper's answer": {
        "hw.ipynb": ["from tools import solver as fit_ridge", MLE],
        "tools.py": f"{NP}\n{SOLVER}",
    },
    "a helper, relatively": {
        "hw.py": f"from .tools import solver\nfrom . import more\n{scaled('more.one')}{NP}",
        "tools.py": SOLVER,
        "more.py": "one = 1",
    },
    "a package": {
        "hw.py": f"from ml import solver\n{VIA_SOLVER}",
        "ml/__init__.py": "from .linear.ridge import *\n__all__ = ['solver']",
        "ml/math.py": "one = 1",
        "ml/linear/base.py": NP,
        "ml/linear/ridge.py": "from .. import math\nfrom .base import np\n"
        + scaled("math.one").replace("fit_ridge", "solver"),
    },
    "a helper by its path": {
        "hw.py": f"import sys\nsys.path.append('src')\nfrom tools import solver\n{VIA_SOLVER}",
        "src/tools.py": f"{NP}\n{SOLVER}",
    },
    "helpers in a circle": {
        "hw.py": f"import a\n{NP}\n{scaled('a.one()')}",
        "a.py": "import b\nn = 1\ndef one(): return b.one()",
        "b.py": "import a\ndef one(): return a.n",
    },
}


def assert_right(result):
    outcome = result["exercises"]["fit_ridge"]
    assert (outcome["status"], result["problem"]) == ("correct", None), outcome


@pytest.mark.parametrize("name", BOTH)
def test_a_right_answer_keeps_its_marks_in_a_notebook_and_in_a_script(grade, name):
    assert_right(grade(BOTH[name]))
    assert_right(grade("\n".join(BOTH[name])))


@pytest.mark.parametrize("name", OTHERS)
def test_a_right_answer_keeps_its_marks_however_it_is_packed(grade, name):
    assert_right(grade(OTHERS[name]))


def test_scratch_that_hangs_and_sets_a_name_in_a_debugging_line_costs_nothing(grade):
    debugging = ridge("if lam < 0:", "    print(w_true)")
    assert_right(grade([NP, "import time\nw_true = time.sleep(1000)", debugging]))


@pytest.mark.parametrize(
    "cells",
    [
        [NP, RIDGE, WRONG],
        [NP, RIDGE, f"fit_ridge = lambda X, y, lam: 2 * {SOLVE}"],
        [NP, SOLVER, VIA_SOLVER, WRONG.replace("fit_ridge", "solver")],
        [NP, "ONE = 1", "ONE = int(2)", ONE],
        [NP, WRONG, f"%%script false\n{RIDGE}", MAIN + indented(RIDGE)],
        [NP, DATA, "def fit_ridge(A, b, penalty):\n    return " + SOLVE],
        [NP, "def halve(f):\n    return lambda *a: f(*a) / 2", f"@halve\n{RIDGE}"],
        [RIDGE],
    ],
)
def test_a_wrong_answer_stays_wrong(grade, cells):
    assert grade(cells)["exercises"]["fit_ridge"]["score"] == 0


def test_the_report_says_which_definition_was_used(grade):
    outcome = grade([NP, WRONG, WRONG, "\n" + RIDGE, "fit_ridge = 3"])["exercises"]["fit_ridge"]
    assert outcome["remarks"] == [
        "`fit_ridge` is defined 3 times. The last definition was used: hw.ipynb, cell 4, line 2."
    ]


def test_the_report_says_which_scratch_was_passed_over(grade):
    outcome = grade([NP, "ONE = 1", ONE, "ONE = 2"])["exercises"]["fit_ridge"]
    assert "marked without hw.ipynb, cell 4, line 1" in outcome["remarks"][0]


@pytest.mark.parametrize(
    ("broken", "line"),
    [
        ("def fit_mle(X, y)\n    return 1", 2),
        ("def fit_mle(X, y):\n    return np.linalg.pinv(X @ y", 3),
        ("def fit_mle(X, y):\n    '''Never closed\n    return 1", 3),
        ("def fit_mle(X, y):\n    print('a)\n    return 1", 3),
        ("def fit_mle(X, y):\n    a = 1\n      return a", 4),
        ("def fit_mle(X, y):\n    return 1\n    a = = 1", 4),
        ("def fit_mle(X, y):\n    # to do", 3),
        ("def fit_mle(X, y):\n    break", 3),
        (" def fit_mle(X, y):\n    return 1", 2),
        ("def fit_mle(X, y):\n    return " + "(" * 500 + ")" * 500, 3),
        ("def fit_mle(X, y):\n    return " + "1+" * 50_000 + "1", 2),
    ],
    ids=range(11),
)
def test_a_syntax_error_costs_only_its_own_function(grade, broken, line):
    result = grade(f"{NP}\n{broken}\n" + ridge("'''Ridge.'''"))
    assert_right(result)
    outcome = result["exercises"]["fit_mle"]
    assert (outcome["status"], outcome["error"]["place"]["line"]) == ("syntax_error", line)


def test_a_syntax_error_in_a_helper_is_named(grade):
    result = grade([NP, SOLVER.replace(":", ""), VIA_SOLVER, MLE])
    outcome = result["exercises"]["fit_ridge"]
    assert outcome["status"] == "syntax_error"
    assert outcome["error"]["place"]["file"] == "hw.ipynb, cell 2"
    assert result["exercises"]["fit_mle"]["status"] == "correct"
    assert "hw.ipynb, cell 2, line 1" in result["remarks"][0]


@pytest.mark.parametrize("name", ["fit_rigde", "Fit_Ridge", "fitRidge", "ridge", "fit_ridge2"])
@pytest.mark.parametrize("stub", ["", "def fit_ridge(X, y, lam):\n    raise NotImplementedError"])
def test_a_misspelt_name_gets_did_you_mean(grade, name, stub):
    outcome = grade([NP, stub, ridge(name=name), MLE])["exercises"]["fit_ridge"]
    assert outcome["score"] == 0
    assert f"Did you mean `{name}`?" in outcome["diagnoses"][0]["message"]


def test_an_exercise_that_was_left_out_gets_no_guess(grade):
    outcome = grade([NP, MLE, "def plot_fit(): return 1"])["exercises"]["fit_ridge"]
    assert (outcome["status"], outcome["diagnoses"]) == ("missing", [])


def test_a_definition_inside_another_is_pointed_out(grade):
    outcome = grade(f"{NP}\n{MLE}{indented(RIDGE)}")["exercises"]["fit_ridge"]
    assert "is defined inside `fit_mle`" in outcome["diagnoses"][0]["message"]


def test_messy_notebooks_earn_what_the_same_code_does_as_scripts(autograder, tmp_path):
    rng = random.Random(0)
    (tmp_path / "class").mkdir()
    sources = make_class(6, buggy=0.5)
    for student, source in sources.items():
        (tmp_path / f"class/{student}.py").write_text(source, "utf-8")
        (tmp_path / f"class/{student}-notebook.ipynb").write_text(as_messy_notebook(source, rng))
    autograder("grade", "regression", tmp_path / "class", "--out", tmp_path / "out", "--jobs", 1)
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    assert [scores[f"{each}-notebook"] for each in sources] == [scores[each] for each in sources]
    assert sum(scores[each] == 60 for each in sources) == 3


def test_ordinary_scratch_is_neither_run_nor_a_reason_to_mark_twice(grader):
    rng = random.Random(0)
    for source in make_class(10, buggy=0).values():
        script, notebook = (
            Code(read_upload("ada", "hw", text.encode(), grader.functions), grader.functions)
            for text in (source, as_messy_notebook(source, rng))
        )
        for name in grader.functions:
            assert notebook.program(name).text == script.program(name).text
            assert not list(notebook.other_programs(name))
