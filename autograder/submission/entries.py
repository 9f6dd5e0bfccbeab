"""Listing and reading entries, alike on disk and in a zip. Nothing is ever unpacked to disk."""

import os
import stat
import zlib
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from autograder.submission import limits
from autograder.submission.model import Entry, Unreadable
from autograder.submission.names import is_litter, printable
from autograder.text import decode

# What zipfile and tarfile raise on damaged data, besides their own errors.
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def children(folder: Entry) -> list[Entry]:
    """What a folder holds, by name, without litter."""
    if folder.member is None:
        with os.scandir(folder.path) as listing:
            found = [Entry(printable(e.name), _kind(e), folder.path / e.name) for e in listing]
    else:
        found = list(_index(folder.path).folders[folder.member].values())
    return sorted((e for e in found if not is_litter(e.name)), key=lambda e: e.name)


def read_entry(entry: Entry, limit: int) -> bytes:
    if entry.member is not None:
        index = _index(entry.path)
        return read_member(index.archive, index.files[entry.member], entry.name, limit)
    try:
        size = entry.path.stat().st_size
        check_size(entry.name, size, limit)
        with entry.path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise Unreadable(f"{entry.name} cannot be opened: {error.strerror}.") from error


def read_member(archive: ZipFile, info: ZipInfo, name: str, limit: int) -> bytes:
    check_size(name, info.file_size, limit)
    if info.flag_bits & _ENCRYPTED:
        raise Unreadable(f"{name} is protected by a password. Hand it in without one.")
    # zipfile cannot bound what the other methods expand to.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable(f"{name} is zipped by an unusual method. Hand in an ordinary zip.")
    try:
        with archive.open(info) as file:
            return file.read(info.file_size)
    except DAMAGE as error:
        raise Unreadable(f"{name} is damaged inside its zip. Hand it in again.") from error


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise Unreadable(f"{name} is too large: the limit is {limit // limits.MB} MB.")


def member_name(info: ZipInfo) -> str:
    # macOS and Canvas write UTF-8 names without saying so.
    as_written = info.flag_bits & _UTF8_NAME or info.filename.isascii()
    return info.filename if as_written else decode(info.filename.encode("cp437"))


def path_parts(name: str) -> list[str]:
    """The steps of a path in an archive, without any that lead out of it."""
    steps = printable(name).replace("\\", "/").split("/")
    return [step for step in steps if step not in ("", ".", "..")]


def member_kind(info: ZipInfo) -> Literal["file", "folder", "link"]:
    if stat.S_ISLNK(info.external_attr >> 16):
        return "link"
    return "folder" if info.filename.endswith(("/", "\\")) else "file"


def top_of_zip(path: Path) -> Entry:
    """The zip as a folder. Raises one of `DAMAGE` if it is not one."""
    _index(path)
    return Entry(printable(path.stem), "folder", path, "")


def _kind(entry: os.DirEntry[str]) -> Literal["file", "folder", "link"]:
    if entry.is_dir(follow_symlinks=False):
        return "folder"
    return "file" if entry.is_file(follow_symlinks=False) else "link"


class _Index:
    def __init__(self, path: Path) -> None:
        self.archive = ZipFile(path)
        self.files: dict[str, ZipInfo] = {}
        self.folders: dict[str, dict[str, Entry]] = defaultdict(dict)
        for info in self.archive.infolist():
            parts = path_parts(member_name(info))[: 2 * limits.FOLDER_DEPTH]
            parent = ""
            for depth, part in enumerate(parts, 1):
                kind = member_kind(info) if depth == len(parts) else "folder"
                member = f"{parent}/{part}"
                self.folders[parent][part] = Entry(part, kind, path, member)
                parent = member
            self.files[parent] = info


def _index(path: Path) -> _Index:
    """Listing a class's zip for every student would take time quadratic in the class.

    Each process opens its own, because forked processes would share one file position.
    """
    status = path.stat()
    return _cached_index(path, (os.getpid(), status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)
def _cached_index(path: Path, version: tuple[int, ...]) -> _Index:
    return _Index(path)
