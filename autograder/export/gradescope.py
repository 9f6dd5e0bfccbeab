"""A Gradescope autograder: a zip of this grader, the course and the assignment's stored cases."""

import io
import shlex
import stat
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.requirements import Requirement

from autograder.cases.store import cases_path, load_cases
from autograder.course.assignment import Assignment
from autograder.course.folder import SETTINGS
from autograder.files import PACKAGE
from autograder.policy import read_policy
from autograder.report.templates import render
from autograder.sandbox.access import importable

_COURSE_FOLDERS = ("assignments", "solutions", "policy")
_SCRIPTS = ("setup.sh", "run_autograder")


def autograder_zip(assignment: Assignment) -> bytes:
    course = assignment.course
    # A mistake in the policy or in `allow` should show now, and not once students hand in.
    read_policy(course, assignment.name, {t.name: t.exercise.points for t in assignment.tasks})
    importable(course.allow)
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    values = {"python": python, "assignment": shlex.quote(assignment.name)}
    files: dict[str, str | bytes] = {
        name: render(f"gradescope/{name}.jinja", **values) + "\n" for name in _SCRIPTS
    }
    files["requirements.txt"] = "".join(f"{line}\n" for line in _requirements(course.allow))
    files |= {name: path.read_bytes() for name, path in _copied(assignment)}
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, or the modes would be ignored
            entry.external_attr = (stat.S_IFREG | (0o755 if name in _SCRIPTS else 0o644)) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()


def _copied(assignment: Assignment) -> Iterator[tuple[str, Path]]:
    course = assignment.course
    for path in _files_in(PACKAGE):
        if path.relative_to(PACKAGE).parts[0] != "bundled":
            yield f"grader/{path.relative_to(PACKAGE.parent).as_posix()}", path
    own = (path for folder in _COURSE_FOLDERS for path in _files_in(course.root / folder))
    for path in [course.root / SETTINGS, *own]:
        yield f"course/{course.name_of(path)}", path
    for task in assignment.tasks:
        load_cases(assignment, task)
        path = cases_path(assignment, task)
        yield f"course/cases/{assignment.name}/{path.name}", path


def _files_in(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("[!.]*") if path.is_file())
    return sorted(path for path in found if "__pycache__" not in path.parts)


def _requirements(allow: tuple[str, ...]) -> Iterator[str]:
    """The versions that are installed here, so that Gradescope gives the same marks."""
    linux = {"extra": "", "sys_platform": "linux"}
    owners = metadata.packages_distributions() if allow else {}
    allowed = [owners.get(name, [name])[0] for name in allow]
    for wanted in map(Requirement, [*(metadata.requires("ml-autograder") or []), *allowed]):
        if wanted.marker is None or wanted.marker.evaluate(linux):
            try:
                yield f"{wanted.name}=={metadata.version(wanted.name).partition('+')[0]}"
            except metadata.PackageNotFoundError:  # it is needed only on Linux
                yield f"{wanted.name}{wanted.specifier}"
