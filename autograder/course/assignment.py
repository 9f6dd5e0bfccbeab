"""An assignment with both of its sides: each stub joined to its reference."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from autograder.course.exercise import Exercise, parameters_of
from autograder.course.folder import Course, read_text
from autograder.course.portable import portable_source
from autograder.course.stubs import Outline, Stub, read_outline
from autograder.errors import AuthorError

# Parsing each file for its imports would add a tenth to the time for one submission.
_RELATIVE_IMPORT = re.compile(r"\bfrom +(\.+)([\w.]*) +import *(\([^)]*\)|(?:\\\n|.)*)")


@dataclass(frozen=True, eq=False)
class Task:
    stub: Stub
    exercise: Exercise[..., Any]
    path: Path  # of the solution file
    fingerprint: str  # changes with the seed, that file, or any course file that it imports

    @property
    def name(self) -> str:
        return self.stub.name


@dataclass(frozen=True, eq=False)
class Assignment:
    course: Course
    outline: Outline
    tasks: tuple[Task, ...]

    @property
    def name(self) -> str:
        return self.outline.name

    @property
    def points(self) -> float:
        return sum(task.exercise.points for task in self.tasks)


def load_assignment(course: Course, name: str) -> Assignment:
    outline = read_outline(course, name)
    folder = course.root / "solutions" / name
    if not folder.is_dir():
        folder = folder.with_name(name.replace("-", "_"))  # so that other files can import it
    tasks = tuple(_load_task(course, stub, folder / stub.path.name) for stub in outline.stubs)
    return Assignment(course, outline, tasks)


def _load_task(course: Course, stub: Stub, path: Path) -> Task:
    place = course.name_of(path)
    if not path.is_file():
        raise AuthorError(f"{place} is missing. Write the reference for {stub.name} there.")
    exercise = getattr(course.import_file(path), stub.name, None)
    if not isinstance(exercise, Exercise):
        raise AuthorError(f"{place}: it has no exercise {stub.name}. Define it, under @exercise.")
    parameters = parameters_of(exercise.reference)
    if parameters != stub.parameters:
        raise AuthorError(
            f"{place}: the reference takes ({', '.join(parameters)}) but the stub takes "
            f"({', '.join(stub.parameters)}). Rename one."
        )
    if not exercise.criteria:
        raise AuthorError(f"{place}: nothing earns points. Add {stub.name}.compare(...).")
    if exercise.call:
        try:
            portable_source(exercise.call)
        except AuthorError as error:
            raise course.author_error(error, path) from error
    return Task(stub, exercise, path, _fingerprint(course, path))


def _fingerprint(course: Course, path: Path) -> str:
    files = [path]
    for file in files:
        files += [each for each in _imported_files(file, read_text(file)) if each not in files]
    digest = hashlib.sha256(repr([course.seed, *map(read_text, files)]).encode())
    for data in sorted(path.parent.glob("data/**/[!.]*")):
        if data.is_file():
            digest.update(data.read_bytes())
    return digest.hexdigest()[:20]


@cache
def _imported_files(path: Path, source: str) -> list[Path]:
    candidates = []
    for dots, origin, names in _RELATIVE_IMPORT.findall(source):
        base = path.parents[len(dots) - 1].joinpath(*origin.split("."))
        for module in [base, *(base / name for name in re.findall(r"\w+", names))]:
            candidates += [module.with_suffix(".py"), module / "__init__.py"]
    return [file for file in candidates if file.is_file()]
