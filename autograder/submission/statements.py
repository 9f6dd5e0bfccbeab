"""What each top-level statement defines, changes and reads."""

import __future__

import ast
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from types import CodeType

from autograder.submission.loops import loops_marked
from autograder.submission.parsing import PARSE_ERRORS, Broken
from autograder.submission.rewriting import without_waste

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_OWN_SCOPE = (*DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(eq=False)
class Statement:
    file: str
    lines: list[str]  # of its whole source
    node: ast.stmt | Broken

    @property
    def line(self) -> int:
        return self.node.line if isinstance(self.node, Broken) else self.node.lineno

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Those that run at the top level, which leaves out the insides of functions."""
        found: list[ast.AST] = [] if isinstance(self.node, Broken) else [self.node]
        for node in found:
            if not isinstance(node, _OWN_SCOPE):
                found += ast.iter_child_nodes(node)
        return found

    @cached_property
    def defines(self) -> set[str]:
        """The names that it binds by `def`, `class` or `import`."""
        if isinstance(self.node, Broken):
            return {self.node.name} if self.node.name and self.node.is_definition else set()
        if isinstance(self.node, (ast.Expr, ast.Assign)):
            return set()
        aliases = [node for node in self.nodes if isinstance(node, ast.alias)]
        names = {alias.asname or alias.name.partition(".")[0] for alias in aliases}
        return names | {node.name for node in self.nodes if isinstance(node, DEFINITIONS)}

    @cached_property
    def binds(self) -> set[str]:
        if isinstance(self.node, Broken):
            return {self.node.name} if self.node.name else set()
        if isinstance(self.node, ast.Expr):
            return set()
        stored = (n for n in self.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
        return self.defines | {node.id for node in stored}

    @cached_property
    def calls(self) -> set[str]:
        called = (node.func for node in self.nodes if isinstance(node, ast.Call))
        return {function.id for function in called if isinstance(function, ast.Name)}

    @cached_property
    def text(self) -> str:
        if isinstance(self.node, Broken):
            return ""
        if isinstance(self.node, DEFINITIONS) and self.node.col_offset == 0:
            first = min(node.lineno for node in [self.node, *self.node.decorator_list])
            return "\n".join(self.lines[first - 1 : self.node.end_lineno])
        try:
            return ast.unparse(self.node)
        except PARSE_ERRORS:
            return ""

    @cached_property
    def reads(self) -> set[str]:
        """The global names that it, or any function inside it, uses."""
        try:
            with warnings.catch_warnings(action="ignore"):
                source = f"from __future__ import annotations\n{self.text}"
                tables = [symtable.symtable(source, "", "exec")]
        except PARSE_ERRORS:
            return set()
        for table in tables:
            tables += table.get_children()
        return {
            symbol.get_name()
            for table in tables
            for symbol in table.get_symbols()
            if symbol.is_global() and (symbol.is_referenced() or table is not tables[0])
        }

    @cached_property
    def imports(self) -> set[str]:
        """The dotted names of the modules that it may import."""
        if isinstance(self.node, Broken) or "import" not in self.text:
            return set()
        return {name for node in ast.walk(self.runnable) for name in _imported(node)}

    @cached_property
    def runnable(self) -> ast.stmt:
        assert not isinstance(self.node, Broken)
        return without_waste(self.node, self.text)

    @cached_property
    def code(self) -> CodeType | Broken:
        if isinstance(self.node, Broken):
            return self.node
        # Annotations are not evaluated, so the libraries that they name are not needed.
        flags = __future__.annotations.compiler_flag
        try:
            with warnings.catch_warnings(action="ignore"), loops_marked(self.runnable, self.text):
                module = ast.Module([self.runnable], [])
                return compile(module, self.file, "exec", flags, dont_inherit=True, optimize=0)
        except PARSE_ERRORS as error:
            return Broken.because(error, self.text, self.line)


def _imported(node: ast.AST) -> Iterator[str]:
    if isinstance(node, IMPORTS):
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) and node.module else ""
        for alias in node.names:
            parts = f"{prefix}{alias.name}".split(".")
            yield from (".".join(parts[: end + 1]) for end in range(len(parts)))


def root_name(node: ast.AST) -> str:
    """`a` for `a.b[0].c`, and for a call of that."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
