"""Marks the loops that only count their passes, so that the sandbox can skip repeated ones."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from autograder.sandbox.names import SETTLING
from autograder.submission.rewriting import nested_statements


@contextmanager
def loops_marked(node: ast.stmt, text: str) -> Iterator[None]:
    """The tree is changed only for as long as it takes to compile it."""
    # The caller of a generator sees every pass.
    is_eligible = isinstance(node, ast.FunctionDef) and "range(" in text and "yield" not in text
    loops = [
        (each, each.target.id, each.iter)
        for each in (nested_statements(node) if is_eligible else ())
        if isinstance(each, ast.For)
        and isinstance(each.target, ast.Name)
        and not _is_read(each.target.id, each, node, text)
    ]
    for loop, name, items in loops:
        place: dict[str, Any] = {"lineno": items.lineno, "col_offset": 0}
        has_exit = any(isinstance(s, (ast.Break, ast.Return)) for s in nested_statements(loop))
        arguments = [
            items,
            ast.Constant(name, None, **place),
            ast.Constant(has_exit, None, **place),
        ]
        loop.iter = ast.Call(ast.Name(SETTLING, ast.Load(), **place), arguments, [], **place)
    try:
        yield
    finally:
        for loop, _, items in loops:
            loop.iter = items


def _is_read(counter: str, loop: ast.For, function: ast.stmt, text: str) -> bool:
    """Walking a whole function is slow, and the text or the loop alone usually settles it."""
    if text.isascii() and len(re.findall(rf"\b{counter}\b", text)) == 1:
        return False
    return any(
        isinstance(each, ast.Name) and each.id == counter and isinstance(each.ctx, ast.Load)
        for each in chain(ast.walk(loop), ast.walk(function))
    )
