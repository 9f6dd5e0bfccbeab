"""Grade labelled solutions: are the marks right, and how many wrong ones get a diagnosis?

FOLDER holds `<exercise>/ok_*.py`, `<exercise>/bad_*.py` and `labels.csv`. Whether a diagnosis is
true takes a reader, so `--show` prints each beside its label.
"""

import csv
from collections import Counter
from pathlib import Path

import click
import numpy as np

from autograder.course.assignment import load_assignment
from autograder.course.folder import find_course
from autograder.course.stubs import read_outline
from autograder.grading.grader import Grader
from autograder.grading.result import ExerciseResult
from autograder.submission.reading import read_upload


def is_small(result: ExerciseResult) -> bool:
    example = result["counterexample"]
    shapes = [np.shape(value) for value in example["arguments"].values()] if example else []
    sides = (zip(shape, (8, 4), strict=False) for shape in shapes)
    return bool(example) and all(side <= most for each in sides for side, most in each)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("only", required=False, default="")
@click.option("--catalogue/--no-catalogue", default=True, help="Use the course's known mistakes.")
@click.option("--show", is_flag=True)
def main(folder: Path, only: str, catalogue: bool, show: bool) -> None:
    course, counts = find_course(), Counter[str]()
    rows = list(csv.DictReader((folder / "labels.csv").read_text("utf-8").splitlines()))
    for name in course.assignment_names():
        if not any((folder / stub.name).exists() for stub in read_outline(course, name).stubs):
            continue
        with Grader(load_assignment(course, name), catalogue=catalogue) as grader:
            for row in rows:
                label = f"{row['exercise']}/{row['file']}"
                if row["exercise"] not in grader.functions or only not in label:
                    continue
                data = (folder / label).read_bytes()
                submission = read_upload("sample", row["file"], data, grader.functions)
                result = grader.grade(submission)["exercises"][row["exercise"]]
                is_right, causes = row["label"] == "ok", result["diagnoses"]
                counts[row["label"]] += 1
                if is_right != (result["score"] == result["max_score"]):
                    counts["wrong marks"] += 1
                    print(f"WRONG MARK {label}: {result['score']} {causes}")
                if not is_right:
                    counts["diagnosed"] += bool(causes)
                    counts["small counterexample"] += is_small(result)
                if show and not is_right:
                    print(f"{label}{'' if is_small(result) else ' [large]'}: {row['what']}")
                    lines = [f"{each['id']}: {each['message']}" for each in causes] or ["NONE"]
                    print(*(f"    {line}" for line in lines + result["remarks"]), sep="\n")
    print(dict(counts))


if __name__ == "__main__":
    main()
