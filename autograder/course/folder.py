"""A course's folder: its settings, and the import of its Python files."""

import hashlib
import importlib
import sys
import tomllib
import traceback
import zlib
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.errors import AuthorError, UserError
from autograder.files import BUNDLED

FORMAT = 1
SETTINGS = "course.toml"
_PREFIX = "autograder_course_"


class _ByContent(SourceFileLoader):
    """Bytecode that is checked by time misses an edit of the same size within the same second."""

    def path_stats(self, path: str) -> dict[str, int]:
        source = self.get_data(path)
        return {"mtime": zlib.crc32(source), "size": len(source)}


class _CourseFinder:
    @staticmethod
    def find_spec(name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(_PREFIX) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _ByContent(name, spec.loader.path)
        return spec


@dataclass(frozen=True)
class Course:
    root: Path
    seed: str
    allow: tuple[str, ...]

    @property
    def is_bundled(self) -> bool:
        return self.root == BUNDLED

    @property
    def package(self) -> str:
        """The name under which `solutions/` is imported, so that two courses never collide."""
        return _PREFIX + hashlib.sha256(bytes(self.root)).hexdigest()[:12]

    def assignment_names(self) -> list[str]:
        stubs = self.root.glob("assignments/*/[!_.]*.py")
        return sorted({stub.parent.name for stub in stubs})

    def name_of(self, path: Path) -> str:
        """A file's name as error messages give it."""
        return path.relative_to(self.root).as_posix()

    def import_file(self, path: Path) -> ModuleType:
        """Import a file under `solutions/`. Such files reach each other by relative imports."""
        if self.package not in sys.modules:
            if _CourseFinder not in sys.meta_path:
                sys.meta_path.insert(0, _CourseFinder)
            spec = ModuleSpec(self.package, None, is_package=True)
            spec.submodule_search_locations = [str(self.root / "solutions")]
            sys.modules[self.package] = module_from_spec(spec)
        parts = path.relative_to(self.root / "solutions").with_suffix("").parts
        try:
            return importlib.import_module(".".join([self.package, *parts]))
        except Exception as error:
            raise self.author_error(error, path) from error

    def author_error(self, error: Exception, path: Path, doing: str = "") -> AuthorError:
        """Restate an exception at the last line of the course's own code that it went through."""
        places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
        place = self.name_of(path)
        for file, line in places:
            if Path(file).is_relative_to(self.root / "solutions"):
                place = f"{self.name_of(Path(file))}, line {line}"
        kind = "" if isinstance(error, AuthorError) else f"{type(error).__name__}: "
        return AuthorError(f"{place}: {doing}{kind}{error}")


def read_text(path: Path) -> str:
    """One of the instructor's own text files."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise UserError(f"{path}: this is not UTF-8 text. Save it again as UTF-8.") from error


def read_toml(path: Path, keys: dict[str, type]) -> dict[str, Any]:
    """A settings file whose top-level keys and their types are among `keys`."""
    try:
        settings = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise AuthorError(f"{path}: {error}. Text needs straight double quotes.") from error
    for key, value in settings.items():
        if key not in keys:
            raise AuthorError(f"{path}: unknown setting {key!r}. Use one of: {', '.join(keys)}.")
        if not isinstance(value, keys[key]):
            raise AuthorError(f"{path}: {key} = {value!r} should be a {keys[key].__name__}.")
    return settings


def find_course(folder: Path | None = None) -> Course:
    """The course in `folder`; without one, the current folder's, else the bundled course."""
    if folder is None:
        here = Path.cwd()
        has_folders = (here / "assignments").is_dir() and (here / "solutions").is_dir()
        folder = here if has_folders or (here / SETTINGS).exists() else BUNDLED
    path = folder.resolve() / SETTINGS
    if not path.is_file():
        raise UserError(f"{folder} has no {SETTINGS}. Start a course with `autograder init DIR`.")
    settings = read_toml(path, {"format": int, "seed": str, "allow": list})
    if settings.get("format", FORMAT) > FORMAT:
        raise UserError(f"{path} is from a newer ml-autograder. Upgrade to use this course.")
    if not settings.get("seed"):
        raise AuthorError(f'{path}: the seed is missing. Add seed = "some long secret text".')
    return Course(path.parent, settings["seed"], tuple(map(str, settings.get("allow", []))))
