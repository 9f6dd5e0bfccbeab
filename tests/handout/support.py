import base64
import io
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from autograder.course.folder import find_course
from autograder.course.stubs import read_outline
from autograder.files import BUNDLED

SAMPLES = Path(__file__).parents[1] / "samples"
ASSIGNMENTS = ["regression", "model-selection", "bayesian"]
TEXTBOOK = {
    "fit_mle": "ok_pinv",
    "fit_ridge": "ok_textbook_inverse",
    "fit_lasso": "ok_cd_duality_gap",
    "expected_mse": "ok_textbook",
    "bayes_posterior": "ok_textbook",
    "kfold_cv": "ok_gram_downdate",
}


def functions_of(assignment):
    return [stub.name for stub in read_outline(find_course(BUNDLED), assignment).stubs]


def sample(function, name=None):
    pattern = f"{function}/{name or TEXTBOOK.get(function, 'ok_*')}.py"
    return min(SAMPLES.rglob(pattern)).read_text(encoding="utf-8")


def archive_in(text):
    return ZipFile(io.BytesIO(base64.b64decode(re.search(r"[\w+/]{5000,}=*", text)[0])))


def python(*arguments, cwd, program=sys.executable, **options):
    command = [program, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)
    assert "Traceback" not in done.stdout + done.stderr, done.stdout + done.stderr
    return done


def reports_in(printed):
    """What the self-check said, by exercise."""
    parts = re.split(r"(?m)^(?=PASS |FAIL |\d+ of \d+ pass)", printed)
    return {match[1]: part for part in parts if (match := re.match(r"\w+  (\w+):", part))}
