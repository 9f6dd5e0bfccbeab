"""Picks the top-level statements that a function depends on. The rest never runs."""

import ast
import builtins
import sys
from bisect import bisect_left
from collections.abc import Collection, Container, Iterable, Sequence
from enum import Enum, auto
from operator import attrgetter

from autograder.submission.bindings import Bindings
from autograder.submission.cells import Cells
from autograder.submission.changes import Changers, find_changers
from autograder.submission.memory import remembered
from autograder.submission.model import Source
from autograder.submission.statements import STAR, Position, Statement

_END: Position = (sys.maxsize, 0)
_MOST_LOOK_UPS = 100_000  # far beyond any coursework; it keeps the time linear
_BUILT_IN = vars(builtins).keys() - {"display"}
_position = attrgetter("position")
# Notebooks have it without an import.
_DISPLAY = Statement("", [], ast.parse("from IPython.display import display").body[0], (-1, 0))


class Reading(Enum):
    """Where a name has several values, the text alone cannot tell which one the student meant."""

    USUAL = auto()  # the last that is not plainly scratch
    AS_DEFINED = auto()  # the one that a self-check straight after the exercise saw
    AS_RUN = auto()  # the last, as when the whole file has been run
    BARE = auto()  # none that has to be computed, in case only a debugging line names it


class Module:
    def __init__(
        self,
        sources: Sequence[Source],
        graded: Collection[str],
        helpers: Container[str] = (),
        package: str = "",
    ) -> None:
        self._graded = graded
        self.cells = Cells(sources, package, set(graded))
        self.bindings = Bindings(self.cells, graded, helpers)

    @remembered
    def _changers(self, name: str) -> Changers:
        return find_changers(name, self.cells, self.bindings, self._graded)

    @remembered
    def _history(self, name: str, reading: Reading) -> list[Statement]:
        """The statements that bind or change a name, in order."""
        if name in _BUILT_IN and not self.cells.has(name):
            return []
        bindings, changers = self.bindings, self._changers(name)
        binders = bindings.meant(name)
        if name == "display" and not binders:
            return [_DISPLAY]
        if reading is Reading.AS_RUN and name not in self._graded:
            every = binders if name in vars(builtins) else bindings.all(name)
            return sorted({*every, *changers}, key=_position)
        if reading is Reading.BARE and name not in self._graded and all(map(_computes, binders)):
            return []
        is_scratch = all(map(bindings.is_scratch, binders))
        sure = (s for s in changers if changers[s] and (is_scratch or not bindings.is_scratch(s)))
        return sorted({*binders, *sure}, key=_position)

    def needed(self, names: Iterable[str], exercise: str, reading: Reading) -> list[Statement]:
        """What has to run, in order, for these names to have their values."""
        chosen: set[Statement] = set()
        walked: set[tuple[str, Statement]] = set()
        pending = [(name, _END) for name in {*names, STAR}]
        seen = set(pending)
        for name, at in pending:
            history = self._history(name, reading)
            end = bisect_left(history, at, key=_position)
            if at == _END and reading is Reading.AS_DEFINED:
                end = self._end_as_defined(name, history, exercise)
            for statement in (history[index] for index in reversed(range(end))):
                # A function that is called while the file runs needs its globals by then.
                early = statement.reads_later if len(seen) < _MOST_LOOK_UPS else ()
                wanted = {(read, at) for read in early}
                if statement not in chosen:
                    chosen.add(statement)
                    wanted |= {(read, statement.position) for read in statement.reads_now}
                    wanted |= {(read, _END) for read in statement.reads_later}
                pending += wanted - seen
                seen |= wanted
                may_fail = reading is Reading.AS_RUN and not statement.defines
                if (statement.replaces(name) and not may_fail) or (name, statement) in walked:
                    break
                walked.add((name, statement))
        return sorted(chosen, key=_position)

    def _end_as_defined(self, name: str, history: list[Statement], exercise: str) -> int:
        definitions = self.bindings.meant(exercise)
        if name in self._graded or not definitions or not history:
            return len(history)
        end = bisect_left(history, definitions[-1].position, key=_position)
        end = end if name == STAR else max(1, end)
        # A later function with the same parameters is a new version, and the last one counts.
        last = _parameters(history[-1])
        return len(history) if last and last == _parameters(history[end - 1]) else end


def _computes(statement: Statement) -> bool:
    is_loop = isinstance(statement.node, (ast.For, ast.While))
    return is_loop or bool(statement.calls and not (statement.defines or statement.imported))


def _parameters(statement: Statement) -> list[str]:
    node = statement.node
    return [each.arg for each in node.args.args] if isinstance(node, ast.FunctionDef) else []
