"""A backup is a zip of the course folder: unpacking it is the restore."""

import shutil
import sqlite3
import tempfile
import zipfile
from pathlib import Path

from autograder.cases.store import cases_folder
from autograder.course.folder import Course
from autograder.errors import UserError
from autograder.portal.catalogue import CONTENT
from autograder.portal.database import FILE, FOLDER, Database, data_folder

_DATABASE = f"{FOLDER}/{FILE}"


def write_backup(course: Course, out: Path) -> int:
    """The number of uploads in it. The portal may be serving meanwhile."""
    folder, out = data_folder(course), out.resolve()
    if not (folder / FILE).exists():
        raise UserError(f"There is no portal data in {folder}. Run this in the course's folder.")
    parts = {name: course.root / name for name in (*CONTENT, "policy")}
    parts["cases"] = cases_folder(course)
    if any(out.is_relative_to(part) for part in parts.values()):
        raise UserError(f"{out} is among the files to be saved. Give another --out.")
    if out.exists() and not _is_replaceable(out):
        raise UserError(f"{out} is not an earlier backup, so it stays. Give another --out.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=out.parent) as scratch:
        copy = Path(scratch, "course")
        uploads = _snapshot(Database(folder), copy / _DATABASE)
        # After the database, so that every decision recorded there is also in the policy files.
        for name, part in parts.items():
            if part.is_dir():
                litter = shutil.ignore_patterns("__pycache__", ".*")
                shutil.copytree(part, copy / name, ignore=litter, copy_function=shutil.copyfile)
            elif part.exists():
                shutil.copyfile(part, copy / name)
        archive = Path(shutil.make_archive(str(copy), "zip", copy))
        archive.chmod(0o600)
        archive.replace(out)
    return uploads


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    if not zipfile.is_zipfile(path):
        return not path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        return _DATABASE in archive.namelist()


def _snapshot(db: Database, path: Path) -> int:
    path.parent.mkdir(parents=True)
    try:
        db.run("VACUUM INTO ?", str(path))
        db.run("ATTACH ? AS copy", str(path))
        return int(db.value("SELECT count(*) FROM copy.submissions"))
    except sqlite3.Error as error:
        raise UserError(f"No backup was made: {error}.") from error
