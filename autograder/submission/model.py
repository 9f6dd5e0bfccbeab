"""What was handed in, before and after it is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime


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
