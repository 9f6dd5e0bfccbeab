"""Made-up classes, for the demo and the benchmarks, put together from sample answers."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

Answers = Mapping[str, Sequence[str]]  # source files by exercise


def read_answers(folder: Path, label: str, exercises: Sequence[str]) -> Answers:
    """The files `<exercise>/<label>_*.py`, where the label is `ok` or `bad`."""
    return {
        name: [path.read_text("utf-8") for path in sorted(folder.glob(f"{name}/{label}_*.py"))]
        for name in exercises
    }


def make_class(right: Answers, wrong: Answers, count: int, buggy: float) -> dict[str, str]:
    """Sources by student. The share `buggy` of them have one wrong exercise, or sometimes two."""
    rng = random.Random(count)
    unlucky = set(rng.sample(range(count), round(buggy * count)))
    sources = {}
    for number in range(count):
        slips = rng.sample(list(wrong), rng.choice([1, 1, 2])) if number in unlucky else []
        parts = [rng.choice(wrong[name] if name in slips else right[name]) for name in right]
        student = f"student-{number + 1:0{len(str(count))}}"
        sources[student] = "\n\n".join([f"# {student}", *parts])
    return sources
