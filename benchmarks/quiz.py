"""Time the quiz commands as a user meets them: python benchmarks/quiz.py"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

RUNS = 5
BUILD_TARGET, QUESTION_TARGET = 5.0, 1.0


class Timing(NamedTuple):
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall:.2f} ({self.cpu:.2f})"


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(folder: Path, *arguments: str, until: tuple[bytes, ...] = ()) -> Timing:
    """Medians for a fresh process. Wall time ends at the first line that starts with `until`."""
    argv = [sys.executable, "-m", "autograder", "quiz", *arguments]
    environment = os.environ | {"HOME": str(folder), "XDG_STATE_HOME": str(folder)}
    walls, cpus = [], []
    for _ in range(RUNS):
        start, cpu_before = time.perf_counter(), children_cpu()
        with subprocess.Popen(
            argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder, env=environment
        ) as process:
            assert process.stdout
            if until:
                next(line for line in process.stdout if line.startswith(until))
                walls.append(time.perf_counter() - start)
            process.communicate()
        if process.returncode:
            sys.exit(f"quiz {' '.join(arguments)} failed")
        if not until:
            walls.append(time.perf_counter() - start)
        cpus.append(children_cpu() - cpu_before)
    return Timing(statistics.median(walls), statistics.median(cpus))


def show(*cells: object) -> None:
    print("".join(f"{cell!s:16}" for cell in cells).rstrip())


def main() -> None:
    missed = False
    print(f"Seconds of wall time (and of CPU, to the process's end), median of {RUNS} runs")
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
            missed |= build.wall > BUILD_TARGET or question.wall > QUESTION_TARGET
    if missed:
        sys.exit(f"Missed a target: {QUESTION_TARGET} s to a question, {BUILD_TARGET} s to build.")


if __name__ == "__main__":
    main()
