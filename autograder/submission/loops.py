"""Marks the loops that only count their passes, so that the sandbox can skip repeated ones."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from autograder.sandbox.names import SETTLING


@contextmanager
def loops_marked(node: ast.stmt, text: str) -> Iterator[None]:
    """The tree is changed only for as long as it takes to compile it."""
    is_worth_a_look = isinstance(node, ast.FunctionDef) and "range(" in text
    loops = _counting(node) if is_worth_a_look else []
    for loop, name, items in loops:
        place: dict[str, Any] = {"lineno": items.lineno, "col_offset": 0}
        arguments = [items, ast.Constant(name, None, **place)]
        loop.iter = ast.Call(ast.Name(SETTLING, ast.Load(), **place), arguments, [], **place)
    try:
        yield
    finally:
        for loop, _, items in loops:
            loop.iter = items


def _counting(function: ast.stmt) -> list[tuple[ast.For, str, ast.expr]]:
    """Each loop whose variable nothing reads, with that variable and what it runs over."""
    nodes: list[ast.AST] = [function]
    loops, read = [], set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                read.add(name)
            case ast.For(ast.Name(name)):
                loops.append((node, name))
            case ast.Yield() | ast.YieldFrom():
                return []  # its caller sees every pass
        nodes += ast.iter_child_nodes(node)
    return [(loop, name, loop.iter) for loop, name in loops if name not in read]
