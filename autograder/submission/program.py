"""The part of a submission that one exercise runs."""

import ast
import difflib
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from types import CodeType

from autograder.sandbox.names import MAIN
from autograder.submission.model import Submission
from autograder.submission.parsing import Broken
from autograder.submission.slicing import STAR, Module
from autograder.submission.statements import DEFINITIONS, IMPORTS, Statement

_WORD = re.compile(r"\w+")
_MAY_BE_RANDOM = re.compile(r"rand|rng|shuffle|sample|permut|choice|scipy|sklearn|import \*")


@dataclass(frozen=True)
class Program:
    name: str
    modules: dict[str, list[Statement]]  # by importable name; MAIN is the student's own file

    @cached_property
    def statements(self) -> list[Statement]:
        return [statement for module in self.modules.values() for statement in module]

    @cached_property
    def text(self) -> str:
        return "\n".join(statement.text for statement in self.statements)

    @property
    def is_random(self) -> bool:
        """Seeding takes as long as many a call, so code that cannot use it is seeded only once."""
        return bool(_MAY_BE_RANDOM.search(self.text))

    @property
    def imports(self) -> set[str]:
        names = {name for statement in self.statements for name in statement.imports}
        if "scipy" in names:  # `import scipy` gives access to its subpackages too
            names |= {f"scipy.{word}" for word in re.findall(r"(?<!np)\.(\w+)\.", self.text)}
        return names

    def uses(self, name: str) -> bool:
        return any(name in statement.binds for statement in self.statements)

    def syntax_error(self, name: str) -> tuple[Statement, Broken] | None:
        """The error in the last statement that binds `name`, if it has one."""
        last = [statement for statement in self.statements if name in statement.binds][-1:]
        return next(((s, s.code) for s in last if isinstance(s.code, Broken)), None)

    def steps(self) -> dict[str, list[tuple[CodeType, tuple[str, ...]]]]:
        return {
            name: [(s.code, tuple(s.binds)) for s in module if isinstance(s.code, CodeType)]
            for name, module in self.modules.items()
        }

    def line(self, file: str, number: int) -> str | None:
        lines = next((each.lines for each in self.statements if each.file == file), [])
        return lines[number - 1].strip()[:200] if 0 < number <= len(lines) else None


class Code:
    """All of a submission's code. Helper modules are parsed only if they are imported."""

    def __init__(self, submission: Submission, graded: Collection[str]) -> None:
        self._helpers, self._graded = submission.helpers, graded
        self._modules = {MAIN: Module(submission.sources, graded)}
        self.statements = self._modules[MAIN].statements

    def _module(self, name: str) -> Module:
        if name not in self._modules:
            self._modules[name] = Module([self._helpers[name]], self._graded)
        return self._modules[name]

    def definitions(self, name: str) -> list[Statement]:
        """Every statement that defines `name`, in order. The last is the one that counts."""
        return list(self._definitions(name, MAIN, visited={MAIN}))

    def _definitions(self, name: str, within: str, visited: set[str]) -> Iterator[Statement]:
        module = self._module(within)
        binders = {*module.binders.get(name, []), *module.binders.get(STAR, [])}
        for statement in (each for each in module.statements if each in binders):
            origin = statement.node.module if isinstance(statement.node, ast.ImportFrom) else None
            found = []
            if origin and origin in self._helpers and origin not in visited:
                visited.add(origin)
                found = list(self._definitions(name, origin, visited))
            yield from found or [statement] * (name in statement.binds)

    def near_miss(self, name: str) -> str | None:
        """A function whose name is probably a misspelling of `name`."""
        defined = (s.defines for s in self.statements if not isinstance(s.node, IMPORTS))
        names = {each.lower(): each for group in defined for each in group - set(self._graded)}
        close = difflib.get_close_matches(name.lower(), sorted(names), n=1, cutoff=0.65)
        return names[close[0]] if close else None

    def program(self, name: str) -> Program:
        program = Program(name, {MAIN: self._modules[MAIN].needed([name])})
        while imported := sorted(self._imported_helpers(program)):
            # A helper's names may be reached as attributes, so any word of the importer counts.
            words = {name, *_WORD.findall(program.text)}
            packages = {
                n.rsplit(".", cut)[0]: [] for n in imported for cut in range(n.count(".") + 1)
            }
            modules = packages | {each: self._module(each).needed(words) for each in imported}
            if {**modules, MAIN: program.modules[MAIN]} == program.modules:
                break
            program = Program(name, {**modules, MAIN: program.modules[MAIN]})
        return program

    def _imported_helpers(self, program: Program) -> set[str]:
        if not self._helpers:
            return set()
        names = program.imports
        packages = {name.rpartition(".")[0] for name in program.modules}
        relative = {f"{package}.{name}" for package in packages for name in names}
        return (names | relative).intersection(self._helpers) - {MAIN}


def is_stub(statement: Statement) -> bool:
    """Whether a function's body is only a docstring, `pass`, `...` or a raise."""

    def is_empty(node: ast.stmt) -> bool:
        if isinstance(node, DEFINITIONS):
            borrows = node.decorator_list or getattr(node, "bases", [])
            return not borrows and all(map(is_empty, node.body))
        is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        is_unwritten = isinstance(node, ast.Raise) and "NotImplemented" in ast.unparse(node)
        return is_constant or is_unwritten or isinstance(node, ast.Pass)

    return isinstance(statement.node, DEFINITIONS) and is_empty(statement.node)
