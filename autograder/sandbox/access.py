"""What students' code may import and read."""

import importlib.util
import os
import re
import sys
import sysconfig
from collections.abc import Collection, Iterator
from pathlib import Path
lazy from importlib import metadata

lazy from packaging.requirements import Requirement
lazy from packaging.utils import canonicalize_name

from autograder.errors import UserError
from autograder.files import PACKAGE
from autograder.sandbox import kernel

# The course's libraries with what they import. Plotting is replaced: see `stand_ins.py`.
_LIBRARIES = ("numpy", "scipy", "pandas", "dateutil", "pytz", "tzdata", "six", "tqdm")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom")


def importable(allow: Collection[str]) -> dict[str, str]:
    """The third-party modules that may be imported, each with the folder that it is found in."""
    found = {}
    for name in {*_LIBRARIES, *_modules_of(allow)} - {PACKAGE.name}:
        spec = importlib.util.find_spec(name) if name.isidentifier() else None
        if spec and spec.origin:
            found[name] = str(Path(spec.origin).parents[bool(spec.submodule_search_locations)])
    return found


def _modules_of(distributions: Collection[str]) -> set[str]:
    """The top-level modules of these distributions and of all that they require."""
    if not distributions:
        return set()
    owners = metadata.packages_distributions()
    wanted = [canonicalize_name(owners.get(name, [name])[0]) for name in distributions]
    for name in wanted:
        try:
            requirements = map(Requirement, metadata.requires(name) or [])
        except metadata.PackageNotFoundError:
            raise UserError(
                f"course.toml allows {name!r}, which is not installed. Run `pip install {name}`."
            ) from None
        needed = (r.name for r in requirements if not r.marker or r.marker.evaluate({"extra": ""}))
        wanted += [each for each in map(canonicalize_name, needed) if each not in wanted]
    return {m for m, names in owners.items() if canonicalize_name(names[0]) in wanted}


def file_rights(modules: dict[str, str], private: Collection[Path]) -> dict[str, int]:
    """Landlock's rights by path: Python, the allowed packages and the system's libraries."""
    standard = Path(sysconfig.get_path("stdlib")).resolve()
    system = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", f"{sys.base_prefix}/lib"]
    roots = {standard, *(Path(folder).resolve() for folder in system)}
    # Any site-packages may hold this package, and with it the bundled solutions.
    installed = [p for root in roots for p in root.glob("python*/*-packages")]
    secrets = {path.resolve() for path in [PACKAGE, *private, *installed]}
    for name, folder in modules.items():
        pattern = re.compile(rf"{name}(\..*)?|.*\.libs")
        roots |= {Path(folder, n).resolve() for n in os.listdir(folder) if pattern.fullmatch(n)}  # noqa: PTH208
    rights = {str(path): kernel.READ for root in roots for path in _around(secrets, root)}
    rights.setdefault(str(standard), kernel.READ_DIR)
    return rights | dict.fromkeys(_SYSTEM_FILES, kernel.READ) | {os.devnull: kernel.OWN}


def _around(secrets: set[Path], path: Path) -> Iterator[Path]:
    """The fewest paths that cover `path` and leave out the secrets beneath it."""
    beneath = {secret for secret in secrets if f"{secret}/".startswith(f"{path}/")}
    if not beneath:
        yield path
    elif path not in beneath:
        for child in path.iterdir():
            if not child.is_symlink():
                yield from _around(beneath, child)
