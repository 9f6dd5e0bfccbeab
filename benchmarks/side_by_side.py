"""Time `autograder grade` beside nbgrader and otter: python -m benchmarks.side_by_side

Every figure is milliseconds a submission. On the main class nbgrader grades everybody, a part
after each of our whole runs. On the others, and for otter, an evenly spaced sample stands for the
class.
"""

import contextlib
import json
import math
import os
import random
import shutil
import statistics
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the floor, before NumPy starts

from autograder.cases.store import load_cases
from autograder.course.assignment import Task, load_assignment
from autograder.course.folder import find_course
from autograder.verdict.criteria import Case
from autograder.verdict.plain import plain
from benchmarks import classes
from benchmarks.nbgrader_baseline import time_nbgrader
from benchmarks.notebooks import as_messy_notebook
from benchmarks.otter_baseline import time_otter
from benchmarks.timing import ROOT, Cost, time_command, timed

REGRESSION = "regression"
TURNS = 6  # so that both graders meet the same spells of a machine whose speed drifts
OTHER_CLASSES: dict[str, Callable[[int], classes.Sources]] = {
    "all right": partial(classes.make_class, buggy=0),
    "other mistakes": classes.other_mistakes,
    "nine in ten wrong": partial(classes.make_class, buggy=0.9),
    "SciPy, pandas, plots": classes.with_libraries,
    "slow right solvers": classes.slow_solvers,
}


def scored_cases(name: str) -> dict[Task, list[Case]]:
    assignment = load_assignment(find_course(ROOT), name)
    return {
        task: [case for suite in load_cases(assignment, task) for case in suite.scored]
        for task in assignment.tasks
    }


def floor(assignment: str, sources: classes.Sources) -> Cost:
    """The students' own calls on the scored cases, in this process."""
    cases = scored_cases(assignment)
    calls = []
    for source in sources.values():
        namespace: dict[str, Any] = {}
        exec(source, namespace)
        for task in cases:
            function, driver = namespace[task.name], task.exercise.call
            calls.append((partial(driver, function) if driver else function, cases[task]))

    def call_all() -> None:
        for function, own in calls:
            for case in own:
                with contextlib.suppress(Exception):
                    function(*plain(case.arguments))

    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(None):
        return timed(call_all).per(len(sources))


def ours(assignment: str, files: list[Path]) -> tuple[Cost, set[str]]:
    """The cost, and who got full marks. The cases are drawn beforehand, as nbgrader's are."""
    folder = files[0].parent
    out = folder.with_name(f"{folder.name} out")
    shutil.rmtree(out, ignore_errors=True)
    time_command("grade", assignment, files[0], "--out", folder.with_name(f"{folder.name} first"))
    cost = time_command("grade", assignment, folder, "--out", out)
    results = [json.loads(path.read_bytes()) for path in out.glob("results/*.json")]
    assert len(results) == len(files)
    return cost.per(len(files)), {r["student"] for r in results if r["score"] == r["max_score"]}


def mean(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.mean, zip(*costs, strict=True)))


def show(label: str, cost: Cost, rival: Cost | None = None) -> None:
    row = f"{label:38}{cost.wall * 1000:9.1f}{cost.cpu * 1000:9.1f}"
    if rival:
        row += f"{rival.wall * 1000:10.0f}{rival.cpu * 1000:8.0f}"
        row += f"{rival.wall / cost.wall:8.0f}×{rival.cpu / cost.cpu:6.0f}×"
    print(row, flush=True)


@click.command(help=__doc__)
@click.option("--count", default=300, show_default=True, help="Students in each class.")
@click.option("--sample", default=30, show_default=True, help="Students in a rival's sample.")
@click.option("--rivals/--no-rivals", default=True, help="Run nbgrader and otter too.")
def main(count: int, sample: int, rivals: bool) -> None:
    cases = math.ceil(statistics.mean(map(len, scored_cases(REGRESSION).values())))
    print(f"{count} students, {cases} cases a function, {os.cpu_count()} cores")
    print(f"{'':38}{'wall':>9}{'CPU':>9}{'nbgrader':>10}{'CPU':>8}{'by wall':>9}{'by CPU':>7}")
    with tempfile.TemporaryDirectory(prefix="side-by-side-") as folder:

        def write(label: str, sources: classes.Sources, suffix: str = ".py") -> list[Path]:
            return classes.write_class(Path(folder, label), sources, suffix)

        def nbgrader_on(files: list[Path]) -> tuple[Cost | None, dict[str, float]]:
            cost, scores = time_nbgrader(files, cases) if rivals else (None, {})
            return cost and cost.per(len(files)), scores

        def some(files: list[Path]) -> list[Path]:
            return files[:: max(1, len(files) // sample)]

        sources = classes.make_class(count)
        files = write("main", sources)
        costs, floors, rival_costs = [], [], []
        scores: dict[str, float] = {}
        for turn in range(TURNS):
            cost, full = ours(REGRESSION, files)
            costs.append(cost)
            floors.append(floor(REGRESSION, sources))
            rival, some_scores = nbgrader_on(files[turn::TURNS])
            rival_costs += [rival] if rival else []
            scores |= some_scores
            show(f"  turn {turn + 1}", cost, rival)
        rival = mean(rival_costs) if rivals else None
        show("main class: 40% with bugs", mean(costs), rival)
        show("  floor", mean(floors))
        if rivals:
            show("  otter", time_otter(some(files), cases)[0].per(len(some(files))))
            theirs = sum(score == max(scores.values()) for score in scores.values())
            right = count - round(classes.BUGGY * count)
            print(f"  full marks: {right} deserved, {len(full)} here, {theirs} from nbgrader")
        rng = random.Random(0)
        notebooks = {student: as_messy_notebook(source, rng) for student, source in sources.items()}
        show("as notebooks", ours(REGRESSION, write("notebooks", notebooks, ".ipynb"))[0], rival)
        for label, make in OTHER_CLASSES.items():
            files = write(label, sources := make(count))
            show(label, ours(REGRESSION, files)[0], nbgrader_on(some(files))[0])
            if make is not classes.with_libraries:  # here its plots would really be drawn
                show("  floor", floor(REGRESSION, sources))
        files = write("endless", sources := classes.endless_loops(count))
        stuck = [file for file in files if classes.ENDLESS in sources[file.stem]]
        # A sample would hold none of them, or too many.
        waiting, share = nbgrader_on(stuck[:1])[0], len(stuck) / count
        mixed = None
        if rival and waiting:
            mixed = Cost(*(a + share * (b - a) for a, b in zip(rival, waiting, strict=True)))
        show("endless loops", ours(REGRESSION, files)[0], mixed)
        for name in ("model-selection", "bayesian"):
            files = write(name, sources := classes.of_assignment(name, count))
            show(name, ours(name, files)[0], rival)
            show("  floor", floor(name, sources))


if __name__ == "__main__":
    main()
