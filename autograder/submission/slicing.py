"""Picks the top-level statements that a function depends on. The rest is scratch, and never runs."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from autograder.submission.model import Source
from autograder.submission.parsing import Broken, parse
from autograder.submission.statements import DEFINITIONS, IMPORTS, Statement, root_name

STAR = "*"
# Calls that configure the interpreter for the functions that follow, by the name they start with.
_SETTINGS = ("setrecursionlimit", "getcontext")


class Module:
    """Sources that share a namespace: a file, or the cells of a notebook."""

    def __init__(self, sources: Iterable[Source], graded: Collection[str]) -> None:
        self._graded = set(graded)
        self.statements: list[Statement] = []
        for source in sources:
            lines, nodes = parse(source.text)
            self.statements += [
                Statement(source.name, lines, each) for node in nodes for each in self._parts(node)
            ]
        self._order = {statement: index for index, statement in enumerate(self.statements)}

    def _parts(self, node: ast.stmt | Broken) -> list[ast.stmt | Broken]:
        match node:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()])):
                return list(node.orelse)
            case ast.Import(names) if len(names) > 1:  # so that one missing package spoils no other
                return [ast.copy_location(ast.Import([name]), node) for name in names]
            case ast.If() | ast.Try() | ast.With() if Statement("", [], node).defines:
                kept = [each for each in node.body if not self._is_trial(Statement("", [], each))]
                node.body = kept or node.body
        return [node]

    def _is_trial(self, statement: Statement) -> bool:
        """Whether it tries out a graded function."""
        return not statement.defines and not self._graded.isdisjoint(statement.calls)

    @cached_property
    def binders(self) -> dict[str, list[Statement]]:
        """For each name, the statements that give it a value that counts, in order."""
        found: dict[str, list[Statement]] = defaultdict(list)
        defined: set[str] = set()
        is_past_answers = False
        for statement in self.statements:
            for name in statement.binds:
                # Scratch code often reuses a name, as in `mse = mse(y, p)` or `max = 10`.
                is_taken = name in defined or (is_past_answers and name in vars(builtins))
                clobbers = is_taken and name not in statement.defines
                if not (
                    self._is_trial(statement) or (clobbers and not _aliases(statement, defined))
                ):
                    found[name].append(statement)
            defined |= statement.defines
            is_past_answers = is_past_answers or not self._graded.isdisjoint(statement.defines)
        return dict(found)

    @cached_property
    def _changers(self) -> dict[str, list[Statement]]:
        """For each name, the statements that may change its value without binding it."""
        found: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            if not self._is_trial(statement):
                for name in self._changed_by(statement):
                    found[name].append(statement)
        return dict(found)

    def _changed_by(self, statement: Statement) -> set[str]:
        changed, called = self._changes(statement.nodes), set(statement.calls)
        for decorator in getattr(statement.node, "decorator_list", []):
            changed.add(root_name(decorator) if self._is_own(root_name(decorator)) else "")
            called.add(root_name(decorator))
        # A set-up function or a registering decorator changes what its body changes.
        for name in called - self._graded:
            for function in self.binders.get(name, [])[-1:]:
                if isinstance(function.node, DEFINITIONS) and self._graded.isdisjoint(
                    function.reads
                ):
                    changed |= self._changes(ast.walk(function.node)) & function.reads
        return changed

    def _changes(self, nodes: Iterable[ast.AST]) -> set[str]:
        changed = set()
        for node in nodes:
            match node:
                case ast.Global(names):
                    changed.update(names)
                case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                    changed.add(STAR if root_name(node) in _SETTINGS else root_name(node))
                case ast.Expr(ast.Call(ast.Attribute(attr=name) | ast.Name(name))) if (
                    name in _SETTINGS
                ):
                    changed.add(STAR)
                case ast.Expr(ast.Call(ast.Name("setattr"), [target, *_])):
                    changed.add(root_name(target))
                case ast.Expr(ast.Call(ast.Attribute() as method)) if self._is_own(
                    root_name(method)
                ):
                    changed.add(root_name(method))
        return changed

    def _is_own(self, name: str) -> bool:
        """Whether it names a value of the student's, as opposed to a library."""
        return any(not isinstance(each.node, IMPORTS) for each in self.binders.get(name, []))

    def needed(self, names: Iterable[str]) -> list[Statement]:
        chosen: set[Statement] = set()
        pending = [*names, STAR]
        seen = set(pending)
        for name in pending:
            for statement in self._sources_of(name):
                if statement not in chosen:
                    chosen.add(statement)
                    pending += statement.reads - seen
                    seen |= statement.reads
        return sorted(chosen, key=self._order.__getitem__)

    def _sources_of(self, name: str) -> list[Statement]:
        binders = self.binders.get(name, [])
        # An earlier version of a function matters only if it is used before it is replaced.
        if binders and isinstance(binders[-1].node, DEFINITIONS) and name not in self._aliased:
            binders = binders[-1:]
        return binders + self._changers.get(name, [])

    @cached_property
    def _aliased(self) -> set[str]:
        users = (each for each in self.statements if not self._is_trial(each) and each.binds)
        return {name for each in users for name in _names_used_at_once(each)}


def _names_used_at_once(statement: Statement) -> set[str]:
    match statement.node:
        case ast.ClassDef(bases=parts) | ast.FunctionDef(decorator_list=parts):
            return {root_name(part) for part in parts}
    return {node.id for node in statement.nodes if isinstance(node, ast.Name)}


def _aliases(statement: Statement, functions: Collection[str]) -> bool:
    """Whether it assigns a function, as in `f = g`, `f = lambda ...` or `f = cache(f)`."""
    match statement.node:
        case ast.Assign(value=ast.Lambda()):
            return True
        case ast.Assign(value=ast.Name(name) | ast.Call(args=[ast.Name(name), *_])):
            return name in functions
        case ast.Assign(value=ast.Attribute() as attribute):
            return root_name(attribute) in functions
    return False
