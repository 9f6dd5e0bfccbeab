"""An author's function as source text that runs alone, in the sandbox or in a self-check."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Callable, Iterator
from functools import cache
from types import CodeType, ModuleType
from typing import Any

from autograder.errors import AuthorError


@cache
def portable_source(function: Callable[..., Any]) -> str:
    """The function with the imports, constants and helpers that it needs, itself last."""
    found: dict[str, str] = {}
    _collect(function.__name__, function, function, found)
    imports_first = sorted(found.values(), key=lambda text: not text.startswith("import "))
    return "\n\n".join(imports_first) + "\n"


def _collect(name: str, value: Any, root: Callable[..., Any], found: dict[str, str]) -> None:
    if name in found:
        return
    if isinstance(value, ModuleType) and value.__name__ in ("numpy", "math", "itertools"):
        found[name] = f"import {value.__name__}" + f" as {name}" * (name != value.__name__)
    elif type(value) in (bool, int, float, str):
        found[name] = f"{name} = {value!r}"
    elif (
        inspect.isfunction(value) and value.__name__ == name != "<lambda>" and not value.__closure__
    ):
        found[name] = ""
        source = _bare_source(value)
        for used in _global_names(compile(source, name, "exec")):
            if used in value.__globals__:
                # Unlike a look-up in the dict, evaluating the name carries out a lazy import.
                _collect(used, eval(used, value.__globals__), root, found)
        del found[name]
        found[name] = source
    else:
        raise AuthorError(
            f"{root.__name__} goes to students, so it can use only NumPy, math, itertools, simple "
            f"constants and top-level `def`s, and never a reference. It uses {name}."
        )


def _bare_source(function: Callable[..., Any]) -> str:
    """Without decorators, annotations or comments, which may mention what students must not see."""
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    for node in ast.walk(definition):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    assert isinstance(definition, ast.FunctionDef)
    definition.decorator_list = []
    return ast.unparse(definition)


def _global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _global_names(instruction.argval)
