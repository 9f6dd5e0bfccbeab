"""The `--out` folder. Files wait in a hidden folder until the whole class is graded.

So the visible files always come from one run, and an interrupted run leaves work to resume from.
A ledger of checksums tells the files that the grader wrote from everything else.
"""

import fcntl
import json
import os
import shutil
import zlib
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Self

from autograder.errors import UserError
from autograder.files import write_atomically
from autograder.grading.result import FORMAT, Result
from autograder.grading.workers import uninterrupted

INDEX, GRADES = "index.html", "grades.csv"
_LEDGER_FORMAT = 1


def result_name(student: str) -> str:
    return f"results/{student}.json"


def report_name(student: str) -> str:
    return f"reports/{student}.html"


class Output:
    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise UserError(f"{folder} is a file. Give a folder as --out.")
        self.folder = folder
        self._own = folder / ".autograder"
        self._staging = self._own / "staging"
        self._ledger_path = self._own / "ledger.json"
        self._ledger: dict[str, int] = {}

    def __enter__(self) -> Self:
        self._own.mkdir(parents=True, exist_ok=True)
        self._lock = (self._own / "lock").open("w")
        try:
            # Unlike flock's, this lock is not inherited, so it ends with this process.
            fcntl.lockf(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError, PermissionError:
            self._lock.close()
            raise UserError(f"Another `autograder grade` is writing to {self.folder}.") from None
        for name in (result_name, report_name):
            (self._staging / name("anyone")).parent.mkdir(parents=True, exist_ok=True)
        if self._ledger_path.exists():
            self._ledger = self._read_ledger()
        return self

    def __exit__(self, *_: object) -> None:
        for partial in self._own.rglob(".*.part"):
            partial.unlink(missing_ok=True)
        self._lock.close()

    def _read_ledger(self) -> dict[str, int]:
        try:
            ledger = json.loads(self._ledger_path.read_bytes())
            if ledger["format"] > _LEDGER_FORMAT:
                raise UserError(f"{self.folder} is from a newer ml-autograder. Upgrade to use it.")
            names = (name for name in ledger["files"] if not name.startswith("/"))
            return {name: ledger["files"][name] for name in names if ".." not in name.split("/")}
        except (ValueError, KeyError, TypeError) as error:
            raise UserError(f"{self._ledger_path} is damaged. Grade into a new folder.") from error

    def claim(self, students: Iterable[str]) -> None:
        """Refuse now if a file that the grader did not write is in the way."""
        names = [name(student) for student in students for name in (result_name, report_name)]
        folders = {name.partition("/")[0] for name in names}
        blocked = [name for name in sorted(folders) if not (self.folder / name).is_dir()]
        for name in [INDEX, GRADES, *blocked, *names]:
            if name not in self._ledger and os.path.lexists(self.folder / name):
                raise UserError(
                    f"{self.folder / name} was not written by the grader, and would be replaced. "
                    "Move it, or give another folder as --out."
                )

    def published(self, student: str) -> Result | None:
        """The result of the last whole run, unless it has been edited."""
        name = result_name(student)
        return _read_result(self.folder / name) if self._is_ours(name) else None

    def staged(self, student: str) -> Result | None:
        """The result of an interrupted run."""
        return _read_result(self._staging / result_name(student))

    def stage(self, name: str, text: str) -> dict[str, int]:
        """An interruption may leave half a file, which the next run ignores and replaces."""
        content = text.encode(errors="replace")
        (self._staging / name).write_bytes(content)
        return {name: zlib.crc32(content)}

    def others(self, students: Iterable[str]) -> list[str]:
        """Students of the last run who are not among these."""
        gone = self._ledger.keys() - map(result_name, students)
        return sorted(Path(name).stem for name in gone if name.startswith("results/"))

    @uninterrupted()
    def publish(self, staged: Mapping[str, int]) -> list[Path]:
        """Replace the last run's files. Any that were edited are moved, to the returned paths."""
        kept = []
        # The class's own files go first and come last, so that they mark a whole set of results.
        for name in dict.fromkeys([INDEX, GRADES, *self._ledger, *staged]):
            if self._is_ours(name):
                (self.folder / name).unlink()
            elif os.path.lexists(self.folder / name):
                kept.append(self._set_aside(name))
        self._ledger = dict(staged)
        ledger = {"format": _LEDGER_FORMAT, "files": self._ledger}
        write_atomically(self._ledger_path, json.dumps(ledger))
        for folder in {name.rpartition("/")[0] for name in staged}:
            (self.folder / folder).mkdir(exist_ok=True)
        for name in sorted(staged, key=lambda name: name in (INDEX, GRADES)):
            (self._staging / name).replace(self.folder / name)
        shutil.rmtree(self._staging)
        return kept

    def _is_ours(self, name: str) -> bool:
        path = self.folder / name
        is_listed = name in self._ledger and path.is_file()
        return is_listed and zlib.crc32(path.read_bytes()) == self._ledger[name]

    def _set_aside(self, name: str) -> Path:
        places = (self.folder / "edited" / str(number) / name for number in count(1))
        place = next(path for path in places if not path.exists())
        place.parent.mkdir(parents=True, exist_ok=True)
        return (self.folder / name).rename(place)


def _read_result(path: Path) -> Result | None:
    try:
        result: Result = json.loads(path.read_bytes())
    except FileNotFoundError, ValueError:  # a staged file may be incomplete
        return None
    return result if result["format"] == FORMAT else None
