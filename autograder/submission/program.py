"""The part of a submission that one exercise runs."""

import ast
import difflib
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from types import CodeType

from autograder.sandbox.names import MAIN
from autograder.submission.bytecode import nested_code
from autograder.submission.memory import remembered
from autograder.submission.model import Submission
from autograder.submission.parsing import Broken
from autograder.submission.slicing import Module, Reading
from autograder.submission.statements import STAR, Statement

_MAY_BE_RANDOM = (
    *("rand", "rng", "shuffle", "sample", "permut", "choice"),
    *("scipy", "sklearn", "import *"),
)
_IMPORTS_MASKED_ARRAYS = (".ma.", "unique", "1d(", "isin(", "median", "percentile", "quantile")


def may_be_random(source: str) -> bool:
    return any(word in source for word in _MAY_BE_RANDOM)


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

    @cached_property
    def is_random(self) -> bool:
        """Seeding takes as long as many a call, so other code is seeded once at most."""
        return may_be_random(self.text)

    @cached_property
    def imports(self) -> set[str]:
        names = {name for statement in self.statements for name in statement.imports}
        if "scipy" in names:  # `import scipy` gives access to its subpackages too
            names |= {f"scipy.{word}" for word in re.findall(r"(?<!np)\.(\w+)\.", self.text)}
        if any(word in self.text for word in _IMPORTS_MASKED_ARRAYS):
            names.add("numpy.ma")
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
        self._helpers, self._graded = dict(submission.helpers), graded
        self._main = Module(submission.sources, graded, self._helpers)
        self._helpers |= self._main.cells.written_modules()
        self._modules = {MAIN: self._main}

    def _module(self, name: str) -> Module:
        if name not in self._modules:
            source = self._helpers[name]
            package = name if source.name.endswith("__init__.py") else name.rpartition(".")[0]
            self._modules[name] = Module([source], self._graded, self._helpers, package)
        return self._modules[name]

    @remembered
    def definitions(self, name: str) -> list[Statement]:
        """Every statement that defines `name`, in order. The last is the one that counts."""
        return list(self._definitions(name, MAIN, visited={MAIN}))

    def _definitions(self, name: str, within: str, visited: set[str]) -> Iterator[Statement]:
        bindings = self._module(within).bindings
        binders = {*bindings.meant(name), *bindings.meant(STAR)}
        for statement in sorted(binders, key=lambda each: each.position):
            found = []
            match statement.node:
                case ast.ImportFrom(str(origin), [alias]) if origin in self._helpers:
                    if origin not in visited:
                        own_name = name if alias.name == STAR else alias.name
                        found = list(self._definitions(own_name, origin, visited | {origin}))
                    visited.add(origin)
            yield from found or [statement] * (name in statement.binds)

    def broken(self) -> list[Statement]:
        """What is not valid Python, among the cells that could bear on an answer."""
        for name in self._graded:
            self.program(name)
        statements = self._main.cells.parsed()
        return [each for each in statements if isinstance(each.node, Broken) and not each.is_aside]

    def near_miss(self, name: str) -> str | None:
        """A function that has been written, and whose name is probably meant to be `name`."""
        written = self._main.cells.matching(r"def|class|lambda")
        found = {
            each
            for statement in written
            if not statement.is_stub
            for each in (statement.binds if "= lambda" in statement.written else statement.defines)
        }
        names = {each.lower(): each for each in sorted(found.difference(self._graded))}
        close = difflib.get_close_matches(name.lower(), list(names), n=1, cutoff=0.65)
        return names[close[0]] if close else None

    def enclosing(self, name: str) -> str | None:
        """The function or class inside which `name` is defined."""
        for statement in self._main.cells.find(name):
            if statement.defines and re.search(rf"\n\s+(def|class) {name}\b", statement.written):
                return min(statement.defines)
        return None

    @remembered
    def program(self, name: str) -> Program:
        return self._program(name, Reading.USUAL)

    def other_programs(self, name: str) -> Iterator[Program]:
        """What else the student may have meant to run. Few submissions leave any doubt."""
        programs = [self.program(name)]
        for reading in list(Reading)[1:]:
            if (program := self._program(name, reading)) not in programs:
                programs.append(program)
                yield program

    def _program(self, name: str, reading: Reading) -> Program:
        main = {MAIN: self._main.needed([name], name, reading)}
        program = Program(name, main)
        while imported := sorted((program.imports - {MAIN}).intersection(self._helpers)):
            # A helper's names may be reached as attributes, or through a star.
            names = {name, *(each for s in program.statements for each in _names_in(s.code))}
            packages: dict[str, list[Statement]] = {
                n.rsplit(".", cut)[0]: [] for n in imported for cut in range(n.count(".") + 1)
            }
            helpers = {each: self._module(each).needed(names, name, reading) for each in imported}
            grown = Program(name, packages | helpers | main)
            if grown == program:
                break
            program = grown
        return program


def _names_in(code: CodeType | Broken) -> Iterator[str]:
    """The globals, attributes and strings of compiled code."""
    for each in nested_code(code) if isinstance(code, CodeType) else ():
        yield from each.co_names
        yield from (constant for constant in each.co_consts if isinstance(constant, str))
