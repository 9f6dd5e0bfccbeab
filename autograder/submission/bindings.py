"""Which statements give a name its value, and which of those are only scratch."""

import ast
import builtins
from collections.abc import Collection, Container, Iterable

from autograder.submission.cells import Cells
from autograder.submission.memory import remembered
from autograder.submission.rewriting import nested_statements
from autograder.submission.statements import (
    DEFINITIONS,
    IMPORTS,
    STAR,
    Statement,
    last_name,
    root_name,
)

# Library functions that return a function or a module.
_WRAPPERS = {
    *("partial", "cache", "lru_cache", "wraps", "singledispatch", "staticmethod", "getattr"),
    *("vectorize", "frompyfunc", "errstate", "jit", "njit", "import_module", "__import__"),
}
_NUMBERS = {"inf", "nan", "pi", "e", "eps", "max", "min", "maxsize"}
_MOST_STEPS = 8  # along a chain of aliases or of calls


class Bindings:
    def __init__(self, cells: Cells, graded: Collection[str], helpers: Container[str]) -> None:
        self._cells, self._graded, self._helpers = cells, set(graded), helpers

    @remembered
    def all(self, name: str) -> list[Statement]:
        """Every statement that binds the name, in order, but for an import that is repeated."""
        found: list[Statement] = []
        for statement in self._cells.find(name):
            if name in statement.binds and not (found and _repeats(statement, found[-1])):
                found.append(statement)
        return found

    @remembered
    def meant(self, name: str) -> list[Statement]:
        """Those that are meant for the graded functions, or else whichever there are."""
        binders = self._without_clobbers(name)
        solid = [statement for statement in binders if not self.is_scratch(statement)]
        return binders if all(statement.is_stub for statement in solid) else solid

    @remembered
    def is_scratch(self, statement: Statement) -> bool:
        """Whether it is set aside, prompts, or tries out a graded function."""
        if statement.is_aside or statement.defines or statement.imported:
            return statement.is_aside
        return any(self._is_trial(name, _MOST_STEPS) for name in statement.calls)

    @remembered
    def _is_trial(self, name: str, steps: int) -> bool:
        if name in self._graded or name == "input":
            return True
        if not steps or not self._cells.has(name):
            return False
        own = (each for each in self.all(name) if name in each.defines)
        return any(self._is_trial(read, steps - 1) for each in own for read in each.reads_later)

    def _without_clobbers(self, name: str) -> list[Statement]:
        """Scratch code often reuses a function's name, as in `mse = mse(y, p)` or `max = 10`."""
        binders = self.all(name)
        if not binders:
            return binders
        functions = [each for each in binders if self._binds_function(each, name, _MOST_STEPS)]
        written = [each for each in functions if name not in each.imported]
        if name in self._graded:
            if any(not each.is_stub for each in written):
                # As `from sklearn.metrics import r2_score` would, to compare results.
                return [each for each in functions if each in written or self.is_local(each)]
            others = (each for each in binders if not self.is_scratch(each))
            kept = {*functions, *(each for each in others if each.calls)}
            return [each for each in binders if each in kept]
        is_called = self._cells.has(f"{name}(")
        if functions:
            is_in_use = written or is_called or self._cells.has(f"{name}.(")
            return functions if is_in_use and not self._is_object(name, functions) else binders
        is_given = name in vars(builtins) or self.all(STAR)
        return [] if is_called and is_given else binders

    def _is_object(self, name: str, binders: list[Statement]) -> bool:
        """Whether it was assigned something that is never called, such as a table of functions."""
        is_assigned = not any(name in each.defines | each.imported for each in binders)
        return is_assigned and not self._cells.has(f"{name}(")

    def is_local(self, statement: Statement) -> bool:
        return any(module in self._helpers for module in statement.imports)

    def _binds_function(self, statement: Statement, name: str, steps: int) -> bool:
        """Modules count too."""
        if name in statement.defines or name in statement.imported:
            return True
        assignments = (n for n in statement.nodes if isinstance(n, (ast.Assign, ast.AnnAssign)))
        return any(self._gives_function(value, steps) for value in _values(assignments, name))

    @remembered
    def _is_function(self, name: str, steps: int) -> bool:
        binders = self.all(name) if steps else []
        is_builtin = not binders and callable(vars(builtins).get(name))
        return is_builtin or any(self._binds_function(each, name, steps - 1) for each in binders)

    def _gives_function(self, value: ast.expr | None, steps: int) -> bool:
        """Or something that holds one."""
        match value:
            case ast.Lambda():
                return True
            case ast.Name(name):
                return self._is_function(name, steps)
            case ast.Attribute(whole, part) if part not in _NUMBERS:
                return self._gives_function(whole, steps - 1) if steps else False
            case ast.Subscript(whole):
                return self._gives_function(whole, steps - 1) if steps else False
            case ast.IfExp(_, first, second):
                return steps > 0 and any(
                    self._gives_function(v, steps - 1) for v in (first, second)
                )
            case ast.Dict(values=parts) | ast.List(parts) | ast.Tuple(parts):
                return any(self._gives_function(part, steps) for part in parts)
            case ast.Call(function):
                name = last_name(function)
                own = self.all(name) if name == root_name(function) else []
                return name in _WRAPPERS or any(_makes_function(each) for each in own)
        return False


def _repeats(statement: Statement, earlier: Statement) -> bool:
    is_import = isinstance(statement.node, IMPORTS) and STAR not in statement.binds
    return is_import and not earlier.is_aside and statement.text == earlier.text


def _values(assignments: Iterable[ast.Assign | ast.AnnAssign], name: str) -> list[ast.expr | None]:
    found = []
    for each in assignments:
        for target in each.targets if isinstance(each, ast.Assign) else [each.target]:
            parts = target.elts if isinstance(target, (ast.Tuple, ast.List)) else [target]
            if any(isinstance(part, ast.Name) and part.id == name for part in parts):
                found.append(each.value)
    return found


def _makes_function(definition: Statement) -> bool:
    if not isinstance(definition.node, ast.FunctionDef):
        return isinstance(definition.node, ast.ClassDef)
    inside = list(nested_statements(definition.node))
    functions = {each.name for each in inside if isinstance(each, DEFINITIONS)}
    for value in (each.value for each in inside if isinstance(each, ast.Return) and each.value):
        is_named = isinstance(value, ast.Name) and value.id in functions
        if is_named or isinstance(value, ast.Lambda) or last_name(value) in _WRAPPERS:
            return True
    return False
