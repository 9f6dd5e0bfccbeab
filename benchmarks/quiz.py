"""Time the quiz commands as a user meets them: `python -m benchmarks.quiz`."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import ENVIRONMENT, command

RUNS = 5
BUILD_TARGET, QUESTION_TARGET = 5.0, 1.0


def measure(folder: Path, *arguments: str, until: tuple[bytes, ...] = ()) -> float:
    """The median wall time of a fresh process, or to its first line that starts with `until`."""
    environment = ENVIRONMENT | {"HOME": str(folder), "XDG_STATE_HOME": str(folder)}
    argv, seconds = command("quiz", *arguments), []
    for _ in range(RUNS):
        start = time.perf_counter()
        with subprocess.Popen(
            argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder, env=environment
        ) as process:
            assert process.stdout
            next((line for line in process.stdout if line.startswith(until)), None)
            seconds.append(time.perf_counter() - start)
            process.communicate()
        if process.returncode:
            sys.exit(f"quiz {' '.join(arguments)} failed")
    return round(statistics.median(seconds), 2)


def show(*cells: object) -> None:
    print("".join(f"{cell!s:16}" for cell in cells).rstrip())


def main() -> None:
    missed = False
    print(f"Seconds of wall time, median of {RUNS} runs")
    show("week", "first question", "build", "moodle", "qti", "quiz.html")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for week in "1234":
            # The instruction is the question's last line.
            question = measure(folder, "take", week, until=(b"Type ", b"Choose "))
            build = measure(folder, "build", week, "--out", "pages")
            exports = [
                measure(folder, "export", week, "--format", kind, "--out", kind)
                for kind in ("moodle", "qti")
            ]
            size = (folder / "pages/quiz.html").stat().st_size / 1e6
            show(week, question, build, *exports, f"{size:.1f} MB")
            missed |= build > BUILD_TARGET or question > QUESTION_TARGET
    if missed:
        sys.exit(f"Missed a target: {QUESTION_TARGET} s to a question, {BUILD_TARGET} s to build.")


if __name__ == "__main__":
    main()
