"""The made-up classes that the benchmarks grade."""

import csv
import random
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

from autograder.course import samples
from autograder.course.folder import find_course
from autograder.course.stubs import read_outline
from benchmarks.timing import ROOT

SAMPLES = ROOT / "tests" / "samples"
BUGGY = 0.4
Answers = dict[str, list[str]]
Sources = dict[str, str]  # by student

_PLOT = """
    import matplotlib.pyplot as plt
    plt.plot(y)
    plt.show()"""
ENDLESS = "def fit_ridge(X, y, lam):\n    while lam > 0:\n        pass\n"


def answers(assignment: str, label: str, *folders: Path) -> Answers:
    names = [stub.name for stub in read_outline(find_course(ROOT), assignment).stubs]
    found = [samples.read_answers(folder, label, names) for folder in folders]
    return {name: [source for each in found for source in each[name]] for name in names}


def typical() -> Answers:
    """The textbook solutions of `regression`."""
    return answers("regression", "ok", ROOT / "solutions" / "demo" / "regression")


def mistakes() -> Answers:
    return answers("regression", "bad", SAMPLES)


def make_class(count: int, buggy: float = BUGGY) -> Sources:
    return samples.make_class(typical(), mistakes(), count, buggy)


def _right_ones(count: int, suits: Callable[[str], object]) -> Sources:
    """Each exercise is answered by one of the samples that suit, where there are any."""
    varied = answers("regression", "ok", SAMPLES, SAMPLES / "further")
    right = {name: [*filter(suits, varied[name])] or usual for name, usual in typical().items()}
    return samples.make_class(right, mistakes(), count, BUGGY)


def other_mistakes(count: int) -> Sources:
    further = answers("regression", "bad", SAMPLES / "further")
    return samples.make_class(typical(), further, count, BUGGY)


def with_libraries(count: int) -> Sources:
    sources = _right_ones(count, re.compile("scipy|pandas").search)
    return {
        student: re.sub(r"(?m)^def fit_ridge\(X, y, lam\):$", rf"\g<0>{_PLOT}", source)
        for student, source in sources.items()
    }


def slow_solvers(count: int) -> Sources:
    return _right_ones(count, re.compile(r"(?s)def fit_lasso(?!.*break).*range\([15]000\)").search)


def endless_loops(count: int) -> Sources:
    sources = make_class(count)
    for student in random.Random(0).sample(list(sources), max(1, count // 100)):
        sources[student] += f"\n\n{ENDLESS}"
    return sources


def of_assignment(name: str, count: int) -> Sources:
    folder, right = SAMPLES / name, defaultdict(list)
    for row in csv.DictReader((folder / "labels.csv").read_text("utf-8").splitlines()):
        if row["kind"] == "textbook":
            right[row["exercise"]].append(
                (folder / row["exercise"] / row["file"]).read_text("utf-8")
            )
    wrong = answers(name, "bad", folder)
    return samples.make_class(right, wrong, count, BUGGY)


def write_class(folder: Path, sources: Mapping[str, str], suffix: str = ".py") -> list[Path]:
    folder.mkdir()
    paths = [folder / f"{student}{suffix}" for student in sources]
    for path, source in zip(paths, sources.values(), strict=True):
        path.write_text(source, "utf-8")
    return paths
