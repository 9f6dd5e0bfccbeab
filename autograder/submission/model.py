"""What was handed in, before and after it is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal


class Unreadable(Exception):
    """A file cannot be read. The message is a sentence that a student can act on."""


@dataclass(frozen=True, slots=True)
class Entry:
    """Where a file or folder is: on disk, or inside the zip that an LMS made."""

    name: str  # as the student gave it, without what the LMS added
    kind: Literal["file", "folder", "link"]  # "link" covers pipes and devices too
    path: Path
    member: str | None = None  # its path inside the zip at `path`; "" for the zip's top


@dataclass(frozen=True)
class HandIn:
    """One student's files, found but not yet read."""

    student: str
    entries: tuple[Entry, ...] = ()
    problem: str | None = None
    remarks: tuple[str, ...] = ()
    name: str | None = None
    ids: Mapping[str, str] = field(default_factory=dict)
    submitted_at: datetime | None = None
    marked_late: bool = False
    in_upload_order: bool = False  # of two entries, the later was uploaded later


@dataclass(frozen=True)
class Source:
    """Code that is parsed as one unit: a `.py` file, or one cell of a notebook."""

    name: str  # as the student would find it: "hw1.py" or "hw1.ipynb, cell 7"
    text: str  # with "\n" line ends


@dataclass(frozen=True)
class Submission:
    student: str
    sources: tuple[Source, ...] = ()  # the answers, in order; they share one namespace
    helpers: Mapping[str, Source] = field(default_factory=dict)  # importable, by dotted name
    problem: str | None = None  # why it could not be read
    remarks: tuple[str, ...] = ()  # choices made in reading it, for the report
    name: str | None = None
    ids: Mapping[str, str] = field(default_factory=dict)  # e.g. {"canvas": "1042", "email": …}
    submitted_at: datetime | None = None  # has no zone where the LMS gives none
    marked_late: bool = False  # the LMS says so, without saying by how much

    @property
    def size(self) -> int:
        return sum(len(source.text) for source in (*self.sources, *self.helpers.values()))
