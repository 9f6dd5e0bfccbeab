"""Time the quiz commands as a user meets them: python benchmarks/quiz.py"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 5
BUILD_TARGET, QUESTION_TARGET = 5.0, 1.0


def seconds(folder: Path, *arguments: str, until: tuple[bytes, ...] = ()) -> float:
    """The median time of a fresh process to its end, or to the first line that starts so."""
    argv = [sys.executable, "-m", "autograder", "quiz", *arguments]
    environment = os.environ | {"HOME": str(folder), "XDG_STATE_HOME": str(folder)}
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        with subprocess.Popen(
            argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder, env=environment
        ) as process:
            assert process.stdout
            if until:
                next(line for line in process.stdout if line.startswith(until))
                times.append(time.perf_counter() - start)
            process.communicate()
        if process.returncode:
            sys.exit(f"quiz {' '.join(arguments)} failed")
        if not until:
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    missed = False
    print("week  first question  build   moodle  qti     quiz.html")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for week in "1234":
            # The instruction is the question's last line.
            question = seconds(folder, "take", week, until=(b"Type ", b"Choose "))
            build = seconds(folder, "build", week, "--out", "pages")
            moodle, qti = (
                seconds(folder, "export", week, "--format", kind, "--out", kind)
                for kind in ("moodle", "qti")
            )
            size = (folder / "pages/quiz.html").stat().st_size / 1e6
            print(
                f"{week:4}  {question:12.2f} s  {build:.2f} s  {moodle:.2f} s  {qti:.2f} s  "
                f"{size:.1f} MB"
            )
            missed |= build > BUILD_TARGET or question > QUESTION_TARGET
    if missed:
        sys.exit(f"Missed a target: {QUESTION_TARGET} s to a question, {BUILD_TARGET} s to build.")


if __name__ == "__main__":
    main()
