"""Running only a slice must never lose what running the whole file gives."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.sandbox.names import MAIN, SETTLING
from autograder.submission.model import Source, Submission
from autograder.submission.program import Code

START = (
    "a = b = c = 1\nL, M = [1], [2]\nD = {}\ndef g(): return 1\ndef h(): return 2\nclass K: v = 1"
)
ANSWER = "def f():\n    return {p}, {q}(), {l}, D, K.v"
FORMS = [
    "{p} = {n}",
    "{p} = {r} + {n}",
    "{p} += {r}",
    "{p}, {r} = {r}, {n}",
    "{p} = {q}()",
    "{p} = len({l})",
    "for {p} in range({n}): {r} += 1",
    "if {r} > 2: {p} = {n}",
    "try:\n    {p} = {l}[{n}]\nexcept IndexError:\n    {r} = 0",
    "def {q}(): return {p} + {n}",
    "def {q}(x={p}): return x",
    "{q} = lambda: {p}",
    "g = h",
    "def put():\n    global {p}\n    {p} = {r} + {n}",
    "def put(): {l}.append({p})",
    "put()",
    "{l}.append({p})",
    "{l} += [{p}]",
    "{l} = [{p} + i for i in range({n})]",
    "L = M",
    "{p} = {l}.pop()",
    "D[{n}] = {p}",
    "K.v = {p}",
    "class K: v = {p}",
    "if __name__ == '__main__': {p} = {n}",
]
numbers = st.sampled_from("abc")
statements = st.builds(
    str.format,
    st.sampled_from([*FORMS, ANSWER]),
    p=numbers,
    r=numbers,
    q=st.sampled_from("gh"),
    l=st.sampled_from("LM"),
    n=st.integers(0, 4),
)


def answer_after(steps):
    namespace = {"__name__": "__main__", SETTLING: lambda items, _: items}
    for step in steps:
        with suppress(Exception):
            exec(step, namespace)
    with suppress(Exception):
        return namespace["f"]()


@settings(max_examples=300)
@given(st.lists(statements, max_size=12))
def test_some_reading_answers_as_the_whole_notebook_does(cells):
    cells = [START, ANSWER.format(p="a", q="g", l="L"), *cells]
    code = Code(Submission("", tuple(Source(str(n), c) for n, c in enumerate(cells))), ["f"])
    programs = [code.program("f"), *code.other_programs("f")]
    answers = [answer_after(step for step, _ in each.steps()[MAIN]) for each in programs]
    assert answer_after(cells) in answers


@pytest.mark.parametrize(
    "function",
    [
        'def f():\n    r"""At random.\n\n    $‖w‖ \\le θ$"""\n    return a',
        "def f(θ='é'): 'At random ‖w‖.'; return a",
        'def f():\n\t("At "\n\t """random\n""") ; return a',
        '@(lambda g: g)\ndef f():\n    "At " \\\n    "random" # note\n    return a',
    ],
)
def test_a_docstring_is_passed_over_and_the_code_around_it_is_not(function):
    program = Code(Submission("", (Source("", f"a = 7\n{function}"),)), ["f"]).program("f")
    assert answer_after(step for step, _ in program.steps()[MAIN]) == 7
    assert not program.is_random
    assert program.text.count("\n") == function.count("\n") + 1


@pytest.mark.parametrize("name", ["β\u0302", "x\u0304_2", "a·b", "ﬁt", "मान", "℘", "a\u200cb"])
@pytest.mark.parametrize("binding", ["{} = lambda: 7", "def {}(): return 7"])
def test_a_name_may_hold_any_character_that_python_allows(name, binding):
    cells = [binding.format(name), f"def f(): return {name}()"]
    code = Code(Submission("", tuple(Source("", cell) for cell in cells)), ["f"])
    assert answer_after(step for step, _ in code.program("f").steps()[MAIN]) == 7
