"""Which global names a statement uses, now and when its functions are called."""

import ast

import pytest

from autograder.submission.statements import Statement

MANY = [f"n{number}" for number in range(300)]


@pytest.mark.parametrize(
    ("source", "now", "later"),
    [
        ("def f(x, a=b):\n    y = x.shape\n    return g(y).T", "b", "g"),
        ("def f(x):\n    return lambda: [x + c for _ in x]", "", "c"),
        ("def f():\n    global n\n    n = 1", "", "n"),
        ("def f(x: Array) -> Array:\n    for _ in range(9):\n        print(x)", "", "print range"),
        ("def f():\n    class C:\n        a = b", "", "b"),
        ("class C(B):\n    def f(self):\n        return g.__name__", "B", "g"),
        ("total += [k for k in items]", "total items", ""),
        ("f = lambda: g", "g", "g"),
        (f"def f():\n    return {', '.join(MANY)}", "", " ".join(MANY)),
        (f"def f(x):\n    return x.{'.'.join(MANY)}, last", "", "last"),
        ("def f(a, a):\n    return g", "", ""),
    ],
    ids=range(11),
)
def test_only_globals_count(source, now, later):
    statement = Statement("a.py", source.split("\n"), ast.parse(source).body[0])
    assert (statement.reads_now, statement.reads_later) == (set(now.split()), set(later.split()))


def test_a_decorator_may_need_the_annotations():
    source = "@dataclass\nclass C:\n    n: ClassVar[int] = 1"
    assert "ClassVar" in Statement("a.py", source.split("\n"), ast.parse(source).body[0]).reads
