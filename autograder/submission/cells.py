"""Finds statements by the names in them, so that most scratch cells need never be parsed."""

import ast
import copy
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from autograder.submission import magics
from autograder.submission.model import Source
from autograder.submission.parsing import DOTTED_NAME, NAME, Broken, parse
from autograder.submission.rewriting import make_imports_absolute
from autograder.submission.statements import (
    DEFINITIONS,
    IMPORTS,
    SETTINGS,
    STAR,
    Statement,
    last_name,
)

_USE = re.compile(rf"{DOTTED_NAME}\(?")
_DEFINED = re.compile(rf"(?:def|class)\s+({NAME})")
_BEARS_ON_ANY = re.compile("|".join([r"import\s*\*", "%run", "%pylab", *SETTINGS]))
_MOST_NESTED_CELLS = 3

Item = TypeVar("Item")


class Cell:
    """One source, which is parsed when it is first needed."""

    def __init__(
        self, source: Source, number: int, package: str, graded: set[str], depth: int = 0
    ) -> None:
        self.source, self._number, self._depth = source, number, depth
        self._package, self._graded = package, graded
        self.inner: list[Cell] = []  # those that a notebook exported as a script holds as strings
        self.is_run = magics.is_run(source.text)

    @cached_property
    def statements(self) -> list[Statement]:
        lines, nodes = parse(self.source.text)
        is_relative = re.search(r"from\s*\.", self.source.text)
        found: list[Statement] = []
        for node in nodes:
            if is_relative and not isinstance(node, Broken):
                make_imports_absolute(node, self._package)
            found += self._parts(Statement(self.source.name, lines, node, is_aside=not self.is_run))
        for index, statement in enumerate(found):
            statement.position = (self._number, index)
        return found

    def _parts(self, whole: Statement) -> Iterator[Statement]:
        def parts(nodes: Iterable[ast.stmt], is_aside: bool = whole.is_aside) -> list[Statement]:
            each = (Statement(whole.file, whole.lines, node, is_aside=is_aside) for node in nodes)
            return [part for statement in each for part in self._parts(statement)]

        match node := whole.node:
            case ast.If(ast.Compare(left, [ast.Eq()], [right])) if "__name__" in (
                getattr(side, "id", None) for side in (left, right)
            ):
                yield from parts(node.body, is_aside=True) + parts(node.orelse)
            case ast.Import(names) | ast.ImportFrom(names=names) if len(names) > 1:
                # One that is missing spoils no other.
                for alias in names:
                    single = copy.copy(node)
                    single.names = [alias]
                    yield from parts([single])
            case ast.If(body=body) | ast.Try(body=body) | ast.With(body=body) if any(
                isinstance(each, (*DEFINITIONS, *IMPORTS)) for each in body
            ):
                if isinstance(node, ast.Try):  # nor those that follow it here
                    yield from parts(each for each in body[1:] if isinstance(each, IMPORTS))
                node.body = [each for each in body if not self._is_scratch(each)]
                yield whole
            case ast.Expr(
                ast.Call(
                    ast.Attribute(attr="run_cell_magic"),
                    [ast.Constant(str(magic)), ast.Constant(str(line)), ast.Constant(str(body))],
                )
            ) if self._depth < _MOST_NESTED_CELLS:
                name = f"{whole.file}, cell at line {whole.line}"
                source = Source(name, f"%%{magic} {line}\n{body}")
                cell = Cell(source, self._number, self._package, self._graded, self._depth + 1)
                self.inner.append(cell)
                yield from cell.statements
            case _:
                yield whole

    def _is_scratch(self, node: ast.stmt) -> bool:
        """Whether a line among definitions only tries out a graded function, or waits."""
        statement = Statement("", [], node)
        waits = any(last_name(each) in ("input", "sleep", "exit") for each in statement.nodes)
        is_trial = not self._graded.isdisjoint(statement.calls)
        return (is_trial or waits) and not (statement.defines or statement.imported)

    @cached_property
    def index(self) -> dict[str, list[Statement]]:
        return _index((statement, statement.written) for statement in self.statements)


class Cells:
    """Sources that share a namespace: a file, or the cells of a notebook.

    A use is looked up as it is written: `f(` for a call, `f.(` for a call of any method, and `f`
    for anything else, which takes in every way to give the name a value.
    """

    def __init__(self, sources: Sequence[Source], package: str, graded: set[str]) -> None:
        self._cells = [Cell(each, number, package, graded) for number, each in enumerate(sources)]

    @cached_property
    def _index(self) -> dict[str, list[Cell]]:
        return _index((cell, cell.source.text) for cell in self._cells)

    def _holding(self, use: str) -> list[Cell]:
        return self._cells if len(self._cells) == 1 else self._index.get(use, [])

    def has(self, use: str) -> bool:
        return use in (self._cells[0].index if len(self._cells) == 1 else self._index)

    def find(self, *uses: str) -> list[Statement]:
        """Those that may have any of these uses, in order."""
        found = {s for use in uses for cell in self._holding(use) for s in cell.index.get(use, ())}
        return sorted(found, key=lambda statement: statement.position)

    def matching(self, pattern: str) -> list[Statement]:
        """Every statement of the cells whose text has this pattern."""
        cells = (cell for cell in self._cells if re.search(pattern, cell.source.text))
        return [statement for cell in cells for statement in cell.statements]

    def parsed(self) -> list[Statement]:
        """Every statement of the cells that have been needed so far."""
        cells = (cell for cell in self._cells if "statements" in vars(cell))
        return [statement for cell in cells for statement in cell.statements]

    def written_modules(self) -> dict[str, Source]:
        """What `%%writefile` saves, by the name that imports it."""
        if len(self._cells) == 1:
            self._cells[0].statements  # noqa: B018 (parsing finds its inner cells)
        modules: dict[str, Source] = {}
        for cell in (each for outer in self._cells for each in [outer, *outer.inner]):
            if not cell.is_run and (name := magics.written_module(cell.source.text)):
                text = magics.cell_body(cell.source.text)
                if name in modules and re.match(r"\s*%%\w+ .*-a\b", cell.source.text):
                    text = modules[name].text + text
                modules[name] = Source(cell.source.name, text)
        return modules


def _index(texts: Iterable[tuple[Item, str]]) -> dict[str, list[Item]]:
    index = defaultdict(list)
    for item, text in texts:
        for use in _uses(text):
            index[use].append(item)
    return index


def _uses(text: str) -> set[str]:
    if not text.isascii():  # Python reads names so, and `parse` drops what has no width
        text = "".join(c for c in unicodedata.normalize("NFKC", text) if c.isprintable() or c < "!")
    uses = set(_DEFINED.findall(text))
    for use in set(_USE.findall(text)):
        name, dot, rest = use.partition(".")
        uses.add(f"{name}.(" if dot and rest.endswith("(") else name)
    if _BEARS_ON_ANY.search(text):
        uses.add(STAR)
    return uses
