"""`check.py` as a student meets it. Their code runs in another process, which it may well end."""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

MARK = "self-check says "
STUCK_SECONDS = 10
WORK = "--worker"


class CannotCheck(Exception):
    """The message says why, and what to do."""


def main(archive: ZipFile, script: Path) -> int:
    about = json.loads(archive.read("about.json"))
    parser = argparse.ArgumentParser(
        description=f"Check your answers to {about['name']} on the public cases.",
        epilog=f"The exercises: {', '.join(about['functions'])}.",
    )
    parser.add_argument(
        "what", nargs="*", help="a .py file or a notebook, or exercises. Default: all of yours"
    )
    words = parser.parse_args().what
    names = [name for name in about["functions"] if name in words] or about["functions"]
    files = [Path(word) for word in words if word not in about["functions"]]
    for file in files:
        if not file.is_file():
            parser.error(f"{file} is neither a file nor an exercise. {parser.epilog}")
    if len(files) > 1:
        parser.error("give one file at a time")
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    passed = 0
    try:
        for message in check(archive, script, names, files):
            print(message["text"], end="\n\n" if "\n" in message["text"] else "\n", flush=True)
            passed += message.get("passed", False)
    except CannotCheck as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(f"\n{passed} of {len(names)} pass. Your mark comes from other cases, of the same kinds.")
    return int(passed < len(names))


def check(
    archive: ZipFile, script: Path, names: list[str], files: list[Path]
) -> Iterator[dict[str, Any]]:
    """A heading's `text`, and then each exercise's `name`, `text` and whether it `passed`."""
    files, waiting, file = files or _beside(archive, script), deque(names), None
    while waiting:
        has_started, last_words = False, deque[str](maxlen=50)
        with _worker(script, files, list(waiting)) as worker:
            assert worker.stdout
            while line := worker.stdout.readline(2**20):
                if not line.startswith(MARK):
                    last_words.append(line[:500])
                    continue
                message = json.loads(line.removeprefix(MARK))
                if "problem" in message:
                    raise CannotCheck(message["problem"])
                if "name" in message:
                    waiting.popleft()
                    yield message
                elif file is None:
                    file = message["file"]
                    yield {"text": "\n".join([f"Checking {file}", *message["remarks"]])}
                has_started = True
        if not has_started:
            raise CannotCheck(f"The self-check could not start:\n{''.join(last_words)}")
        if waiting:
            name, why = waiting.popleft(), _ending("".join(last_words), worker.returncode, file)
            yield {"name": name, "passed": False, "text": f"FAIL  {name}: {why}"}


def _beside(archive: ZipFile, script: Path) -> list[Path]:
    name = json.loads(archive.read("about.json"))["name"]
    files = [script.with_name(name + suffix) for suffix in (".py", ".ipynb")]
    if not any(file.is_file() for file in files):
        raise CannotCheck(
            f"There is no {name}.py or {name}.ipynb beside {script.name}. "
            f"Name your file: python {script.name} FILE"
        )
    return [file for file in files if file.is_file()]


def _worker(script: Path, files: list[Path], names: list[str]) -> "subprocess.Popen[str]":
    # With -P, a student's own random.py or copy.py cannot take the place of Python's.
    return subprocess.Popen(
        [sys.executable, "-P", script, WORK, ",".join(names), *files],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def _ending(last_words: str, code: int, file: str | None) -> str:
    if "Timeout (" not in last_words:
        return f"Your code ended or crashed Python itself (exit code {code})."
    place = re.search(rf'File "({re.escape(file or "")}[^"]*)", line (\d+)', last_words)
    where = f" It was at {place[1]}, line {place[2]}." if place else ""
    return f"Your code was stuck or asleep for {STUCK_SECONDS} s, and ran out of time.{where}"
