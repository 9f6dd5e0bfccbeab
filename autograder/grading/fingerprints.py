"""Short names for what a stored result depends on."""

import hashlib
import sys
from functools import cache
from pathlib import Path

import numpy as np

from autograder.files import PACKAGE


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]


@cache
def engine_fingerprint() -> str:
    stages = ("course", "cases", "submission", "sandbox", "verdict", "diagnosis", "grading")
    files = sorted(file for stage in stages for file in (PACKAGE / stage).rglob("*.py"))
    versions = f"{sys.version_info[:2]} {np.__version__}"
    return hashlib.sha256(b"".join([versions.encode(), *map(Path.read_bytes, files)])).hexdigest()
