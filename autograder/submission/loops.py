"""Marks the loops that only count their passes, so that the sandbox can skip repeated ones."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import takewhile
from typing import Any

from autograder.sandbox.names import SETTLING
from autograder.submission.rewriting import nested_statements

_LONGEST = 20_000  # characters of one function, which each of its loops searches
_ARITHMETIC = (
    *(ast.Constant, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare),
    *(ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.Load),
)


@contextmanager
def loops_marked(node: ast.stmt, text: str) -> Iterator[None]:
    """The tree is changed only for as long as it takes to compile it."""
    originals = {}
    # The caller of a generator sees every pass.
    is_eligible = "range(" in text and "yield" not in text and len(text) <= _LONGEST
    if is_eligible and isinstance(node, ast.FunctionDef):
        for loop in nested_statements(node):
            if isinstance(loop, ast.For) and (marked := _marked(loop, node, text)):
                originals[loop], loop.iter = loop.iter, marked
    try:
        yield
    finally:
        for loop, items in originals.items():
            loop.iter = items


def _marked(loop: ast.For, function: ast.FunctionDef, text: str) -> ast.expr | None:
    """What the loop should run over instead, if it has passes that cannot tell their number."""
    if not isinstance(loop.target, ast.Name):
        return None
    counter = loop.target.id
    # Walking the tree is slow, and the text usually settles it.
    ends = re.findall(rf"\b{re.escape(counter)}\b(\]?)", text)
    if "]" in ends:
        return None
    guards = [] if text.isascii() and len(ends) == 1 else _guards(counter, loop, function)
    if guards is None:
        return None
    has_exit = any(isinstance(s, (ast.Break, ast.Return)) for s in nested_statements(loop))
    at: dict[str, Any] = {"lineno": loop.iter.lineno, "col_offset": 0}
    arguments = [loop.iter, ast.Constant(counter, **at), ast.Constant(has_exit, **at)]
    if guards:
        signature = ast.arguments([], [ast.arg(counter, **at)], None, [], [], None, [])
        arguments.append(ast.Lambda(signature, _joined(ast.Or(), guards), **at))
    return ast.Call(ast.Name(SETTLING, ast.Load(), **at), arguments, [], **at)


def _guards(counter: str, loop: ast.For, function: ast.FunctionDef) -> list[ast.expr] | None:
    """Tests such as `step % 100 == 0`, one of which holds in each pass that reads the counter."""
    guards, is_reassigned = [], False
    pending: list[ast.AST] = [*loop.body]
    for node in pending:
        if isinstance(node, ast.If) and (guard := _guard(counter, node, function)):
            guards.append(guard)
            pending += node.orelse
        elif _reads(node, counter):
            return None
        else:
            is_reassigned = is_reassigned or _bound_name(node) == counter
            pending += ast.iter_child_nodes(node)
    return None if guards and is_reassigned else guards


def _guard(counter: str, branch: ast.If, function: ast.FunctionDef) -> ast.expr | None:
    """As much of the test as can be worked out ahead, if the branch reads the counter."""
    inside = (node for part in [branch.test, *branch.body] for node in ast.walk(part))
    if not any(_reads(node, counter) for node in inside):
        return None
    known = {counter, *_fixed_parameters(function)}

    def is_known(test: ast.expr) -> bool:
        return all(
            node.id in known if isinstance(node, ast.Name) else isinstance(node, _ARITHMETIC)
            for node in ast.walk(test)
        )

    match branch.test:
        case ast.BoolOp(ast.And(), tests):
            pass
        case test:
            tests = [test]
    leading = list(takewhile(is_known, tests))
    return _joined(ast.And(), leading) if leading else None


@lru_cache(maxsize=1)
def _fixed_parameters(function: ast.FunctionDef) -> set[str]:
    parameters = {each.arg for each in function.args.args + function.args.kwonlyargs}
    return parameters.difference(map(_bound_name, ast.walk(function)))


def _reads(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load)


def _bound_name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    return getattr(node, "asname", None) or getattr(node, "name", None)


def _joined(operator: ast.boolop, tests: list[ast.expr]) -> ast.expr:
    return ast.copy_location(ast.BoolOp(operator, tests), tests[0]) if tests[1:] else tests[0]
