"""Fits a needed statement to the sandbox, and takes out work that cannot affect an answer."""

import ast
from collections.abc import Iterator

from autograder.sandbox.names import PRINTING

_FORMATTERS = ("str", "repr", "format", "array2string", "array_str", "round", "around")
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


def nested_statements(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk` without the expressions, which are most of a tree."""
    found = [node]
    for each in found:
        yield each
        for field in _BLOCKS:
            found += getattr(each, field, ())


def make_imports_absolute(node: ast.stmt, package: str) -> None:
    """The sandbox knows a student's modules by name only, so `from . import` would lead nowhere."""
    steps = package.split(".") if package else []
    for each in nested_statements(node):
        if isinstance(each, ast.ImportFrom) and each.level:
            kept = steps[: max(0, len(steps) + 1 - each.level)]
            each.module, each.level = ".".join([*kept, *filter(None, [each.module])]), 0
            if not each.module:
                each.__class__ = ast.Import  # type: ignore[assignment]


def remove_waste(definition: ast.stmt) -> None:
    nested = list(nested_statements(definition))
    for each in nested:
        if isinstance(each, ast.Expr):
            _print_only_while_kept(each)
    if any(isinstance(each, (ast.Import, ast.ImportFrom)) for each in nested):
        used = {each.id for each in ast.walk(definition) if isinstance(each, ast.Name)}
        used |= {name for each in nested if isinstance(each, ast.Global) for name in each.names}
        # In a class an import makes an attribute, and under `try` its failure has a meaning.
        for each in nested:
            if isinstance(each, (ast.FunctionDef, ast.If, ast.For, ast.While, ast.With)):
                each.body = [_without_unused_import(line, used) for line in each.body]


def _without_unused_import(node: ast.stmt, used: set[str]) -> ast.stmt:
    """An unused import costs nothing, even if the package is missing."""
    if not isinstance(node, (ast.Import, ast.ImportFrom)):
        return node
    node.names = [a for a in node.names if (a.asname or a.name.split(".")[0]) in used]
    return node if node.names else ast.copy_location(ast.Pass(), node)


def _print_only_while_kept(node: ast.Expr) -> None:
    """Formatting an array takes longer than a solver's step, so it stops once enough is kept.

    The printed values are still evaluated, in case that has an effect.
    """
    match node.value:
        case ast.Call(ast.Name("print"), arguments, keywords) as call if all(
            each.arg != "file" or ast.unparse(each.value) in ("sys.stdout", "sys.stderr")
            for each in keywords
        ):
            is_kept = ast.Call(ast.Name(PRINTING, ast.Load()), [], [])
            values = ast.Tuple([v for each in arguments for v in _unformatted(each)], ast.Load())
            node.value = ast.IfExp(is_kept, call, values)
            for new in (node.value, is_kept, is_kept.func, values):
                ast.copy_location(new, call)


def _unformatted(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.JoinedStr(parts):
            pass
        case ast.FormattedValue(value):
            parts = [value]
        case ast.BinOp(left, ast.Add() | ast.Mod(), right):
            parts = [left, right]
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Constant() | ast.Name("np"), name)) if (
            name in _FORMATTERS
        ):
            parts = [*node.args, *(keyword.value for keyword in node.keywords)]
        case _:
            return [node]
    return [value for part in parts for value in _unformatted(part)]
