"""The students' side of an assignment: stubs, whose docstrings are the statements."""

import ast
from dataclasses import dataclass
from pathlib import Path

from autograder.course.folder import Course, read_text, read_toml
from autograder.errors import AuthorError, UserError


@dataclass(frozen=True)
class Stub:
    name: str
    path: Path
    source: str  # the whole file
    statement: str  # Markdown
    parameters: tuple[str, ...]  # of the function, or of the class's constructor


@dataclass(frozen=True)
class Outline:
    name: str
    title: str
    introduction: str  # Markdown
    stubs: tuple[Stub, ...]


def read_outline(course: Course, name: str) -> Outline:
    """An assignment as students see it. This reads nothing under `solutions/`."""
    names = course.assignment_names()
    if name not in names:
        raise UserError(f"There is no assignment {name!r}. This course has: {', '.join(names)}.")
    folder = course.root / "assignments" / name
    path = folder / "assignment.toml"
    keys: dict[str, type] = {"title": str, "introduction": str, "order": list}
    settings = read_toml(path, keys) if path.exists() else {}
    stubs = {file.stem: _read_stub(course, file) for file in sorted(folder.glob("[!_.]*.py"))}
    order = [str(entry) for entry in settings.get("order", [])]
    for entry in order:
        if entry not in stubs:
            place = course.name_of(path)
            raise AuthorError(f"{place}: order lists {entry!r}. Add {entry}.py or remove it.")
    ordered = tuple(stubs[entry] for entry in dict.fromkeys([*order, *stubs]))
    return Outline(name, settings.get("title", name), settings.get("introduction", ""), ordered)


def _read_stub(course: Course, path: Path) -> Stub:
    source, place = read_text(path), course.name_of(path)
    try:
        body = ast.parse(source).body
    except SyntaxError as error:
        raise AuthorError(f"{place}, line {error.lineno}: {error.msg}") from error
    definitions = {n.name: n for n in body if isinstance(n, (ast.FunctionDef, ast.ClassDef))}
    definition = definitions.get(path.stem)
    if definition is None:
        raise AuthorError(f"{place}: it does not define {path.stem}. Name the file after its stub.")
    statement = ast.get_docstring(definition)
    if not statement:
        raise AuthorError(f"{place}: {path.stem} has no docstring. Write the statement there.")
    return Stub(path.stem, path, source, statement, _parameters(definition))


def _parameters(definition: ast.FunctionDef | ast.ClassDef) -> tuple[str, ...]:
    if isinstance(definition, ast.FunctionDef):
        return tuple(each.arg for each in definition.args.args + definition.args.kwonlyargs)
    methods = {n.name: n for n in definition.body if isinstance(n, ast.FunctionDef)}
    return _parameters(methods["__init__"])[1:] if "__init__" in methods else ()
