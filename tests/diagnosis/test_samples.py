"""The sample solutions of `regression`, through the real sandbox."""

import json
from pathlib import Path

import pytest

from benchmarks.accuracy import is_small

SAMPLES = Path(__file__).parents[1] / "samples"
CAUSES = json.loads((SAMPLES / "causes.json").read_text())
RIGHT_WHEN_SMALL = {"bad_default_cg_tolerance.py"}  # exact within as many steps as columns
EXERCISES = sorted({name.split("/")[0] for name in CAUSES})


def files(pattern, *folders):
    found = [p for folder in folders for name in EXERCISES for p in (folder / name).glob(pattern)]
    return [pytest.param(path, id=str(path.relative_to(SAMPLES))) for path in sorted(found)]


@pytest.mark.parametrize("path", files("ok_*.py", SAMPLES, SAMPLES / "further"))
def test_a_right_solution_gets_full_marks_and_no_diagnosis(grade, path):
    result = grade(path.parent.name, path.read_text("utf-8"))
    assert (result["score"], result["diagnoses"]) == (result["max_score"], [])


@pytest.mark.parametrize("path", files("bad_*.py", SAMPLES, SAMPLES / "further"))
def test_a_wrong_solution_loses_marks_and_is_shown_a_small_case(grade, path):
    result = grade(path.parent.name, path.read_text("utf-8"))
    assert result["score"] < result["max_score"]
    assert is_small(result) or path.name in RIGHT_WHEN_SMALL
    assert not any("failed" in remark for remark in result["remarks"])
    if cause := CAUSES.get(path.relative_to(SAMPLES).as_posix()):
        assert result["diagnoses"][0]["id"] == cause
