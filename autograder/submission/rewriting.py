"""Takes out of a needed statement the work that cannot affect an answer."""

import ast
import copy

from autograder.sandbox.names import PRINTING

_FORMATTERS = ("str", "repr", "format", "array2string", "array_str", "round", "around")


def without_waste(node: ast.stmt, text: str) -> ast.stmt:
    is_function = isinstance(node, (ast.FunctionDef, ast.ClassDef))
    if not is_function or ("print" not in text and "import" not in text):
        return node
    used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
    rewritten: ast.stmt = _Rewriter(used).visit(copy.deepcopy(node))
    return ast.fix_missing_locations(rewritten)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, used: set[str]) -> None:
        self.used = used

    def visit_Global(self, node: ast.Global) -> ast.AST:
        self.used |= set(node.names)
        return node

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.AST:
        """An unused import costs nothing, even if the package is missing."""
        node.names = [a for a in node.names if (a.asname or a.name.split(".")[0]) in self.used]
        return node if node.names else ast.copy_location(ast.Pass(), node)

    visit_ImportFrom = visit_Import

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """Formatting an array takes longer than a solver's step, so it stops once enough is kept.

        The printed values are still evaluated, in case that has an effect.
        """
        match node.value:
            case ast.Call(ast.Name("print"), arguments, keywords) as call if all(
                each.arg != "file" or ast.unparse(each.value) in ("sys.stdout", "sys.stderr")
                for each in keywords
            ):
                is_kept = ast.Call(ast.Name(PRINTING, ast.Load()), [], [])
                values = [value for argument in arguments for value in _unformatted(argument)]
                node.value = ast.IfExp(is_kept, call, ast.Tuple(values, ast.Load()))
        return node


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
