"""What each top-level statement defines, changes and reads."""

import __future__

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from inspect import CO_OPTIMIZED
from types import CodeType

from autograder.submission.bytecode import global_names, nested_code
from autograder.submission.loops import loops_marked
from autograder.submission.parsing import NAME, PARSE_ERRORS, Broken
from autograder.submission.rewriting import nested_statements, remove_waste

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
STAR = "*"  # stands for a name in statements that may bear on any
# Calls that configure the interpreter for the functions that follow.
SETTINGS = ("setrecursionlimit", "getcontext", "setcontext")
_LONG_LINE = 500  # may hold so many statements that each should be searched alone
_REFLECTION = {"globals", "eval", "exec", "__name__"}

Position = tuple[int, int]  # of a cell, and of a statement in it


@dataclass(eq=False)
class Statement:
    file: str
    lines: list[str]  # of its whole source
    node: ast.stmt | Broken
    position: Position = (0, 0)
    is_aside: bool = False  # importing the file would not run it, as under `__main__`

    @property
    def line(self) -> int:
        return self.node.line if isinstance(self.node, Broken) else self.node.lineno

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Those that run at the top level, which leaves out the insides of functions."""
        found: list[ast.AST] = [] if isinstance(self.node, Broken) else [self.node]
        for node in found:
            if not isinstance(node, (*DEFINITIONS, ast.Lambda)):
                found += ast.iter_child_nodes(node)
        return found

    @cached_property
    def imported(self) -> set[str]:
        aliases = (node for node in self.nodes if isinstance(node, ast.alias))
        return {alias.asname or alias.name.partition(".")[0] for alias in aliases}

    @cached_property
    def defines(self) -> set[str]:
        """The names that it binds by `def` or `class`."""
        if isinstance(self.node, Broken):
            return {self.node.name} if self.node.name and self.node.is_definition else set()
        return {node.name for node in self.nodes if isinstance(node, DEFINITIONS)}

    @cached_property
    def binds(self) -> set[str]:
        if isinstance(self.node, Broken):
            return {self.node.name} if self.node.name else set()
        if isinstance(self.node, (*DEFINITIONS, *IMPORTS)):
            return self.imported or self.defines
        loops = (node.target for node in self.nodes if isinstance(node, ast.comprehension))
        private = {name for target in loops for name in ast.walk(target)}
        stored = (n for n in self.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
        captured = {n.name for n in self.nodes if isinstance(n, ast.MatchAs) and n.name}
        return self.imported | self.defines | captured | {n.id for n in stored if n not in private}

    def replaces(self, name: str) -> bool:
        """Whether no earlier value of `name` outlasts it. An import may fail, so does not count."""
        is_certain = isinstance(self.node, (*DEFINITIONS, ast.Assign, ast.AnnAssign, ast.AugAssign))
        return is_certain and name in self.binds and getattr(self.node, "value", True) is not None

    @cached_property
    def calls(self) -> set[str]:
        """The names that it calls at once, or hands a new definition to."""
        called = [node.func for node in self.nodes if isinstance(node, ast.Call)]
        for node in self.nodes:
            called += getattr(node, "decorator_list", []) + getattr(node, "bases", [])
        return set(map(root_name, called)) - {""}

    @cached_property
    def written(self) -> str:
        """Its lines, which it may share with other statements.

        A function's docstring is emptied: it is often the whole statement of the exercise.
        """
        if isinstance(self.node, Broken):
            return f"{self.node.name} = "
        if len(self.lines[self.line - 1]) > _LONG_LINE and not isinstance(self.node, DEFINITIONS):
            return self.text
        first = min(node.lineno for node in [self.node, *getattr(self.node, "decorator_list", [])])
        lines = self.lines[first - 1 : self.node.end_lineno]
        match self.node:
            case ast.FunctionDef(body=[ast.Expr(ast.Constant(str())) as docstring, *_]):
                start, end = docstring.lineno - first, (docstring.end_lineno or 0) - first
                # Columns are counted in bytes.
                before = lines[start].encode()[: docstring.col_offset]
                after = lines[end].encode()[docstring.end_col_offset :]
                blank = b"\n" * (end - start)
                lines[start : end + 1] = [b'"""'.join([before, blank, after]).decode()]
        return "\n".join(lines)

    @cached_property
    def text(self) -> str:
        if isinstance(self.node, Broken):
            return ""
        if isinstance(self.node, DEFINITIONS) and self.node.col_offset == 0:
            return self.written
        try:
            return ast.unparse(self.node)
        except PARSE_ERRORS:
            return ""

    @cached_property
    def _analysed(self) -> list[CodeType]:
        """Its code, and then that of the functions and classes inside it."""
        if isinstance(self.node, IMPORTS):
            return []
        # Annotations are not evaluated, but a decorator such as `dataclass` may look them up.
        code = self._compiled(0) if getattr(self.node, "decorator_list", False) else self.code
        return [] if isinstance(code, Broken) else nested_code(code)

    def _globals_in(self, codes: Iterable[CodeType]) -> set[str]:
        names = {name for code in codes for name in global_names(code)}
        # Python and the sandbox add names of their own, such as `__name__` in every class.
        return {n for n in names if n[:2] != "__" or re.search(rf"(?<!\.){n}", self.text)}

    @cached_property
    def reads_later(self) -> set[str]:
        """The global names that the functions inside it use."""
        names = self._globals_in(self._analysed[1:])
        return names | set(re.findall(NAME, self.text)) if names & _REFLECTION else names

    @cached_property
    def reads_now(self) -> set[str]:
        """The global names that it uses as it runs."""
        if isinstance(self.node, ast.ClassDef):
            return self._globals_in(c for c in self._analysed if not c.co_flags & CO_OPTIMIZED)
        names = self._globals_in(self._analysed[:1])
        return names if isinstance(self.node, ast.FunctionDef) else names | self.reads_later

    @property
    def reads(self) -> set[str]:
        return self.reads_now | self.reads_later

    @cached_property
    def imports(self) -> set[str]:
        """The dotted names of the modules that it may import."""
        if isinstance(self.node, Broken) or "import" not in self.text:
            return set()
        return {name for node in nested_statements(self.runnable) for name in _imported(node)}

    @cached_property
    def runnable(self) -> ast.stmt:
        assert not isinstance(self.node, Broken)
        if isinstance(self.node, DEFINITIONS) and ("print" in self.text or "import" in self.text):
            with suppress(RecursionError):  # compiling it will say so
                remove_waste(self.node)
        return self.node

    @cached_property
    def code(self) -> CodeType | Broken:
        # Annotations are not evaluated, so the libraries that they name are not needed.
        return self._compiled(__future__.annotations.compiler_flag)

    def _compiled(self, flags: int) -> CodeType | Broken:
        if isinstance(self.node, Broken):
            return self.node
        try:
            with warnings.catch_warnings(action="ignore"), loops_marked(self.runnable, self.text):
                module = ast.Module([self.runnable], [])
                code: CodeType = compile(module, self.file, "exec", flags, True, optimize=0)
                return code
        except PARSE_ERRORS as error:
            return Broken.because(error, self.text, self.line)

    @cached_property
    def is_stub(self) -> bool:
        """Whether it is a function whose body is only a docstring, `pass`, `...` or a raise."""
        return isinstance(self.node, DEFINITIONS) and _is_empty(self.node)


def _is_empty(node: ast.stmt) -> bool:
    if isinstance(node, DEFINITIONS):
        borrows = node.decorator_list or getattr(node, "bases", [])
        return not borrows and all(map(_is_empty, node.body))
    match node:
        case ast.Raise(ast.expr() as error):
            return root_name(error).startswith("NotImplemented")
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return False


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


def last_name(node: ast.AST) -> str:
    """`c` for `a.b.c`, and for a call of that."""
    while isinstance(node, ast.Call):
        node = node.func
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")
