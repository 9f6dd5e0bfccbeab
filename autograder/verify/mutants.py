"""Mutants: the reference with one small edit, of the kinds that diagnosis undoes for students."""

import ast
import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from autograder.course.folder import read_text
from autograder.diagnosis import typos
from autograder.diagnosis.edits import Edit, edits_of
from autograder.diagnosis.evidence import Trial
from autograder.verify.bench import Bench, Cases, OutOfTime, brief, cpu_limit, memory_limit

MAX_MUTANTS = 600
_SLOWDOWN, _LEAST_SECONDS = 5, 0.2  # beyond both, an edit is taken to have made a loop endless
_CONTEXT = 20  # characters kept before the first difference


@dataclass
class Mutation:
    tried: int = 0
    survivors: list[str] = field(default_factory=list)  # right on every stored case
    faults: list[str] = field(default_factory=list)  # full marks, yet wrong on an example


def mutate(bench: Bench) -> Mutation:
    found = Mutation()
    seconds = max(_LEAST_SECONDS, _SLOWDOWN * sum(bench.seconds(bench.exercise.reference)))
    for edit, mutant in _mutants(bench):
        found.tried += 1
        if _failure(bench, mutant, bench.scored, seconds):
            continue
        change = f"{bench.place}, line {edit.node.lineno}: {_before_and_after(edit)}"
        if isinstance(failure := _failure(bench, mutant, bench.examples, seconds), Trial):
            found.faults.append(
                f"{change} earns full marks, yet is wrong {bench.where(failure.case)}. Add a "
                "regime with such cases to `given`."
            )
        else:
            found.survivors.append(change)
    return found


def _failure(
    bench: Bench, mutant: Callable[..., Any], cases: Cases, seconds: float
) -> Trial | bool:
    """The first case that it fails, or else whether it ran out of time."""
    try:
        with cpu_limit(seconds), memory_limit(bench.exercise.limits.memory_mb):
            for suite, case in cases:
                if (trial := bench.trial(mutant, suite, case)).faults:
                    return trial
    except OutOfTime:
        return True
    return False


def _before_and_after(edit: Edit) -> str:
    nodes = edit.node, edit.replacement()
    texts = [ast.unparse(node).replace("__import__('numpy')", "np") for node in nodes]
    same = next((at for at, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), 0)
    start = max(0, same - _CONTEXT)
    return " → ".join(f"`{'…' * bool(start)}{brief(text[start:], 60)}`" for text in texts)


def _mutants(bench: Bench) -> Iterator[tuple[Edit, Callable[..., Any]]]:
    name, path = bench.exercise.name, bench.task.path
    tree = _definitions_needed(ast.parse(read_text(path)), name)
    edits = list(edits_of([tree], [*typos.SLIPS, *typos.GUESSES]))
    seen = {ast.dump(tree)}
    for edit in edits[:MAX_MUTANTS]:
        # deepcopy takes what is already in its memo for the copy, which makes the substitution.
        edited = copy.deepcopy(tree, {id(edit.node): edit.replacement()})
        if (key := ast.dump(edited)) in seen:
            continue
        seen.add(key)
        names = dict(vars(bench.module))
        try:
            exec(compile(ast.fix_missing_locations(edited), path, "exec"), names)
        except Exception:
            continue  # not a program, so no student's either
        yield edit, names[name]


def _definitions_needed(module: ast.Module, name: str) -> ast.Module:
    """The reference without its decorator, and the helpers in its file that it reaches."""
    defined = {n.name: n for n in module.body if isinstance(n, (ast.FunctionDef, ast.ClassDef))}
    needed = [defined[name]] if name in defined else []
    for definition in needed:
        if definition.name == name:
            definition.decorator_list = []
        used = {node.id for node in ast.walk(definition) if isinstance(node, ast.Name)}
        needed += [d for n, d in defined.items() if n in used and d not in needed]
    return ast.Module([node for node in module.body if node in needed], [])
