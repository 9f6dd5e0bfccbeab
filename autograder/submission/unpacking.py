"""Gathering the code files of one hand-in from its folders and archives, within the limits."""

import bz2
import gzip
import io
import lzma
import tarfile
from collections.abc import Callable
from functools import partial
from zipfile import ZipFile

from autograder.submission import entries, limits, names
from autograder.submission.codefile import CodeFile, read_code
from autograder.submission.model import Entry, Unreadable

Reader = Callable[[int], bytes]  # given a limit on the size

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_COMPRESSIONS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh9": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_INSTALLED = frozenset({"site-packages", "node_modules", "venv"})


class TooMuch(Exception):
    """The hand-in as a whole is past a limit, so none of it is graded."""


class Contents:
    """What has been found so far. One bad file does not spoil the files beside it."""

    def __init__(self) -> None:
        self.code: list[CodeFile] = []
        self.failures: list[str] = []  # why files that might hold the answers were not read
        self.others: list[str] = []  # files of other types
        self._files = 0
        self._bytes = 0
        self._code_bytes = 0

    def add_entry(self, entry: Entry, folder: str = "") -> None:
        path = f"{folder}/{entry.name}".strip("/")
        self._count(1)
        if entry.kind == "link":
            self._add_link(path)
        elif entry.kind == "file":
            self.add_file(path, partial(entries.read_entry, entry), chosen=not folder)
        elif path.count("/") >= limits.FOLDER_DEPTH:
            raise TooMuch(f"Folders are nested too deeply: the limit is {limits.FOLDER_DEPTH}.")
        elif entry.name not in _INSTALLED:
            try:
                inside = entries.children(entry)
            except OSError as error:
                self.failures.append(f"{path or 'The folder'} cannot be opened: {error.strerror}.")
                return
            for child in inside:
                self.add_entry(child, path or "/")

    def add_file(self, path: str, read: Reader, depth: int = 0, chosen: bool = False) -> None:
        """`chosen` files were handed in by themselves, so they are read under any name."""
        name = path.rpartition("/")[2]
        stem, types = names.split_types(name)
        is_archive = bool(types) and types[-1] in names.ARCHIVES
        is_code = not names.CODE.isdisjoint(types)
        could_be_code = chosen or bool(types) or "." not in stem
        if (types and types[-1] in names.OTHER) or not could_be_code:
            self.others.append(path)
            return
        try:
            data = read(limits.ARCHIVE_BYTES if is_archive else limits.FILE_BYTES)
            self._spend(len(data))
            if data.startswith((*_ZIP, *_COMPRESSIONS)) or _is_tar(data):
                self._add_archive(path, data, depth + 1)
            elif is_archive and not (is_code or b"def " in data):
                raise Unreadable(f"{path} is damaged, or is not an archive. Hand it in again.")
            elif is_code or b"def " in data.replace(b"\0", b""):
                self._add_code(read_code(path, data))
            else:
                self.others.append(path)
        except Unreadable as error:
            if is_code or is_archive or chosen:
                self.failures.append(str(error))
            else:
                self.others.append(path)

    def _add_code(self, file: CodeFile) -> None:
        self.code.append(file)
        self._code_bytes += sum(len(source.text) for source in file.sources)
        if self._code_bytes > limits.ALL_CODE_BYTES:
            limit = limits.ALL_CODE_BYTES // limits.MB
            raise TooMuch(f"There is too much code: the limit is {limit} MB in all.")
        if len(self.code) > limits.CODE_FILES:
            raise TooMuch(f"There are too many code files: the limit is {limits.CODE_FILES}.")

    def _add_link(self, path: str) -> None:
        self.failures.append(
            f"{path} is a link or a special file, which is never followed. Hand in the file itself."
        )

    def _add_archive(self, path: str, data: bytes, depth: int) -> None:
        if depth > limits.ARCHIVE_DEPTH:
            raise Unreadable(
                f"{path} is nested too deeply: the limit is {limits.ARCHIVE_DEPTH} archives."
            )
        try:
            if data.startswith(_ZIP):
                self._add_zip(path, data, depth)
            else:
                self._add_tar(path, data, depth)
        except (*entries.DAMAGE, tarfile.TarError, lzma.LZMAError, RecursionError) as error:
            raise Unreadable(f"{path} is a damaged archive. Hand it in again.") from error

    def _add_zip(self, path: str, data: bytes, depth: int) -> None:
        # Listing is itself costly, so count the directory's records first.
        self._count(data.count(b"PK\x01\x02"))
        with ZipFile(io.BytesIO(data)) as archive:
            for info in archive.infolist():
                kind = entries.member_kind(info)
                inner = _inner_path(path, entries.member_name(info))
                if inner and kind == "link":
                    self._add_link(inner)
                elif inner and kind == "file":
                    self.add_file(inner, partial(entries.read_member, archive, info, inner), depth)

    def _add_tar(self, path: str, data: bytes, depth: int) -> None:
        for signature, decompress in _COMPRESSIONS.items():
            if data.startswith(signature):
                data = decompress(io.BytesIO(data)).read(limits.ARCHIVE_BYTES + 1)
                self._spend(len(data))
                entries.check_size(f"{path}, unpacked,", len(data), limits.ARCHIVE_BYTES)
                break
        if not _is_tar(data):  # one compressed file, such as hw.py.gz
            self.add_file(path.rpartition(".")[0] or path, reader(path, data), depth)
            return
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
            for info in archive:
                self._count(1)
                inner = _inner_path(path, info.name)
                if inner and info.isreg():
                    content = data[info.offset_data : info.offset_data + info.size]
                    self.add_file(inner, reader(inner, content), depth)
                elif inner and not info.isdir():
                    self._add_link(inner)

    def _count(self, files: int) -> None:
        self._files += files
        if self._files > limits.FILES:
            raise TooMuch(f"There are too many files: the limit is {limits.FILES:,}.")

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > limits.UNPACKED_BYTES:
            limit = limits.UNPACKED_BYTES // limits.MB
            raise TooMuch(f"The files are too large: the limit is {limit} MB in all, unpacked.")


def reader(name: str, data: bytes) -> Reader:
    def read(limit: int) -> bytes:
        entries.check_size(name, len(data), limit)
        return data

    return read


def _is_tar(data: bytes) -> bool:
    return data[257:265] in (b"ustar\x0000", b"ustar  \x00")


def _inner_path(archive: str, member: str) -> str | None:
    """The path by which the report names a member, or None if it is not the student's work."""
    parts = entries.path_parts(member)
    if not parts or any(names.is_litter(part) or part in _INSTALLED for part in parts):
        return None
    if len(parts) > limits.FOLDER_DEPTH:
        raise TooMuch(f"Folders are nested too deeply: the limit is {limits.FOLDER_DEPTH}.")
    return "/".join([archive, *parts])
