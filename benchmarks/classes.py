"""The made-up classes that the benchmarks grade."""

from pathlib import Path

from autograder.course import samples
from autograder.course.folder import find_course
from autograder.course.stubs import read_outline

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "tests" / "samples"


def answers(assignment: str, label: str, *folders: Path) -> dict[str, list[str]]:
    names = [stub.name for stub in read_outline(find_course(ROOT), assignment).stubs]
    found = [samples.read_answers(folder, label, names) for folder in folders]
    return {name: [source for each in found for source in each[name]] for name in names}


def typical() -> dict[str, list[str]]:
    """The textbook solutions of `regression`."""
    return answers("regression", "ok", ROOT / "solutions" / "demo" / "regression")


def mistakes() -> dict[str, list[str]]:
    return answers("regression", "bad", SAMPLES, SAMPLES / "further")


def make_class(count: int, buggy: float = 0.4) -> dict[str, str]:
    return samples.make_class(typical(), mistakes(), count, buggy)
