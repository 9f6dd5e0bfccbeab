"""The process in which `check.py` runs a student's file. It writes one marked line an exercise."""

import faulthandler
import json
import os
import sys
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from autograder.grading import unrun
from autograder.handout.inside.checking import examine, report
from autograder.handout.inside.running import LocalSession
from autograder.handout.inside.stored import PublicRubric
from autograder.handout.inside.terminal import MARK, STUCK_SECONDS
from autograder.sandbox.inside import imports, seeding
from autograder.sandbox.inside.loading import Loaded
from autograder.submission.codefile import read_code
from autograder.submission.model import Source, Submission, Unreadable
from autograder.submission.program import Code


def work(archive: ZipFile, files: list[Path], names: list[str]) -> None:
    """Check the first of `files` that has been started on."""
    about = json.loads(archive.read("about.json"))
    try:
        file, code = _choose(files, about["functions"])
    except (Unreadable, OSError) as error:
        _send(problem=str(error))
        return
    _send(file=file.name, remarks=unrun.skipped_lines(code, about["functions"]))
    sys.meta_path.insert(0, imports.Finder(dict.fromkeys(about["available"])))
    sys.path.append(str(file.resolve().parent))
    seeding.install()
    for name in names:
        rubric = PublicRubric(archive, name)
        session = LocalSession(lambda job: Loaded(job.program.steps()), _put_off_exit)
        _put_off_exit()
        result = examine(rubric, code, session, about["available"])
        _send(name=name, passed=result["status"] == "correct", text=report(rubric, result))
    os._exit(0)  # without waiting for any thread that the student's code has left


def _put_off_exit() -> None:
    """Code that is stuck inside one call to C never sees an exception, but this still ends it."""
    faulthandler.dump_traceback_later(STUCK_SECONDS, exit=True, file=2)


def _choose(files: list[Path], functions: list[str]) -> tuple[Path, Code]:
    read = []
    for file in files:
        code = Code(_submission(file), functions)
        read.append((file, code))
        if any(not each.is_stub for name in functions for each in code.definitions(name)):
            return file, code
    return read[0]


def _submission(file: Path) -> Submission:
    sources = read_code(file.name, file.read_bytes()).sources
    text = "\n".join(source.text for source in sources)
    helpers: dict[str, Source] = {}
    for path in file.parent.glob("*.py"):
        if path != file and path.stem != "check" and path.stem in text:
            helpers[path.stem] = read_code(path.name, path.read_bytes()).sources[0]
    return Submission("", sources, helpers)


def _send(**message: Any) -> None:
    print(f"\n{MARK}{json.dumps(message)}", file=sys.__stdout__, flush=True)
