"""Wall time, and the CPU time of this process with all that it has started and waited for."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
# Python keeps its bytecode, as it does in an installed package.
ENVIRONMENT = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}


class Cost(NamedTuple):
    wall: float
    cpu: float

    def per(self, count: int) -> Cost:
        return Cost(self.wall / count, self.cpu / count)


def timed(work: Callable[[], object]) -> Cost:
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    return Cost(time.perf_counter() - wall, sum(os.times()[:4]) - cpu)


def command(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "autograder", *map(str, arguments)]


def time_command(*arguments: object) -> Cost:
    argv = command(*arguments)
    return timed(
        lambda: subprocess.run(argv, cwd=ROOT, env=ENVIRONMENT, check=True, capture_output=True)
    )
