"""Notebooks as students hand them in: `python -m benchmarks.notebooks` times a class of them."""

import base64
import json
import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from autograder.handout.bundle import OLDEST_PYTHON
from autograder.report.templates import render
from benchmarks.classes import make_class
from benchmarks.timing import Cost, time_command

_SELF_CHECK_BYTES = 210_000  # about what `release` packs into the first cell
_SET_UP = [
    "!pip install -q seaborn\nfrom google.colab import drive\ndrive.mount('/content/drive')",
    "%matplotlib inline\nimport numpy as np\nimport pandas as pd\nimport seaborn as sns\n"
    "import matplotlib.pyplot as plt\nfrom sklearn.linear_model import Lasso, Ridge\n"
    "plt.rcParams['figure.figsize'] = (8, 5)\nnp.set_printoptions(precision=3)",
]
_SCRATCH = [
    "rng = np.random.default_rng({n})\nn, d = {n}, 5\nX = rng.normal(size=(n, d))\n"
    "w_true = np.array([1.5, 0, -2, 0, 0.5])\neps = 0.3 * rng.normal(size=n)\n"
    "y = X @ w_true + eps\nprint(X.shape, y.shape)",
    "df = pd.read_csv('/content/drive/MyDrive/housing.csv').dropna()\n"
    "X = df.drop(columns='price').to_numpy()[:{n}]\ny = df['price'].to_numpy()[:{n}]\ndf.head()",
    "lams = np.logspace(-3, 3, {n})\npath = np.array([fit_ridge(X, y, lam) for lam in lams])\n"
    "for j in range(X.shape[1]):\n    plt.semilogx(lams, path[:, j], label=f'w{{j}}')\n"
    "plt.xlabel('lambda')\nplt.ylabel('weight')\nplt.legend()\nplt.show()",
    "%%time\nerrors = []\nfor lam in np.linspace(0.01, 10, {n}):\n"
    "    errors.append(kfold_cv(X, y, lam, 5))\nprint('best', min(errors), np.argmin(errors))",
    "lam = 0.{n}\nw = fit_lasso(X, y, lam)\n"
    "theirs = Lasso(alpha=lam / len(y), fit_intercept=False).fit(X, y).coef_\n"
    "print(w, theirs, sep='\\n')\nassert np.allclose(w, theirs, atol=1e-3)",
    "fig, axes = plt.subplots(1, 2, figsize=(10, 4))\nresiduals = y - X @ fit_mle(X, y)\n"
    "axes[0].scatter(y, residuals, s=8)\naxes[0].axhline(0, color='k')\n"
    "sns.histplot(residuals, bins={n}, ax=axes[1])\nfig.tight_layout()\nplt.show()",
    "def plot_fit(x, y, w, title=''):\n    grid = np.linspace(x.min(), x.max(), {n})\n"
    "    plt.scatter(x, y, alpha=0.5)\n    plt.plot(grid, w[0] * grid, color='red')\n"
    "    plt.title(title)\n    plt.show()\n\nplot_fit(X[:, 0], y, w, 'first feature')",
    "mean, cov = bayes_posterior(X, y, 2.0, {n})\n"
    "draws = rng.multivariate_normal(mean, cov, size=500)\n"
    "plt.scatter(draws[:, 0], draws[:, 1], s=4)\nplt.axis('equal')\nplt.show()",
    "sum = 0\nfor trial in range({n}000):\n    noisy = X @ w_true + rng.normal(size=len(X))\n"
    "    sum += np.sum((fit_mle(X, noisy) - w_true) ** 2)\nsum / {n}000, expected_mse(X, 1)",
    "%timeit np.linalg.inv(X.T @ X)\nnp.linalg.lstsq?",
    "lam = float(input('lambda? '))\nwhile True:\n    lam /= {n}\n    print(fit_ridge(X, y, lam))",
    "# why is this {n}??\nX.T @ X +",
]


def as_messy_notebook(source: str, rng: random.Random) -> str:
    """The JSON of a notebook with this code, about 20 scratch cells, notes and plots."""
    packed = base64.b64encode(rng.randbytes(_SELF_CHECK_BYTES)).decode()
    self_check = render(
        "handout/checker_cell.py.jinja", oldest_python=OLDEST_PYTHON, archive=packed
    )
    cells = [_code(text, rng) for text in [self_check, *_SET_UP]]
    parts = re.split(r"\n\n(?=import |from )", source)
    for number, part in enumerate(parts):
        note = f"## Exercise {number}\n\nMinimise $\\|Xw - y\\|^2$, then try it on some data.\n"
        cells += [{"cell_type": "markdown", "metadata": {}, "source": note * 8}, _code(part, rng)]
        for scratch in rng.choices(_SCRATCH, k=rng.randint(2, 5)):
            cells.append(_code(scratch.format(n=rng.randint(10, 99)), rng))
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}, "colab": {}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 0}
    return json.dumps(notebook, indent=1)


def _code(text: str, rng: random.Random) -> dict[str, Any]:
    outputs: list[dict[str, Any]] = []
    if "print(" in text:
        lines = [f"[{rng.random():.3f} {rng.random():.3f}]\n" for _ in range(rng.randint(1, 30))]
        outputs.append({"output_type": "stream", "name": "stdout", "text": lines})
    if "plt.show" in text:
        picture = base64.b64encode(rng.randbytes(rng.randint(15_000, 60_000))).decode()
        data = {"image/png": picture, "text/plain": ["<Figure size 800x500 with 1 Axes>"]}
        outputs.append({"output_type": "display_data", "data": data, "metadata": {}})
    return {
        "cell_type": "code",
        "execution_count": rng.randint(1, 200),
        "metadata": {"id": rng.randbytes(6).hex()},
        "outputs": outputs,
        "source": text.splitlines(keepends=True),
    }


def _time_grading(folder: Path, out: Path) -> Cost:
    return time_command("grade", "regression", folder, "--out", out)


@click.command()
@click.option("--count", default=300, help="Students in the class.")
@click.option("--buggy", default=0.4, help="The share with a wrong exercise.")
def main(count: int, buggy: float) -> None:
    """Grade the same code as scripts and as messy notebooks."""
    rng = random.Random(0)
    with TemporaryDirectory() as temporary:
        root = Path(temporary)
        for kind in ("first", "py", "ipynb"):
            (root / kind).mkdir()
        for student, source in make_class(count, buggy).items():
            (root / "py" / f"{student}.py").write_text(source, "utf-8")
            (root / "ipynb" / f"{student}.ipynb").write_text(as_messy_notebook(source, rng))
        (root / "first" / "student.py").write_text(source, "utf-8")
        _time_grading(root / "first", root / "first-out")  # builds the cases, if need be
        times = {kind: _time_grading(root / kind, root / f"{kind}-out") for kind in ("py", "ipynb")}
        scripts, notebooks = (_scores(root / f"{kind}-out") for kind in times)
    for kind, (wall, cpu) in times.items():
        click.echo(f"{count} .{kind}: {wall:.2f} s wall, {cpu:.2f} s CPU")
    wall, cpu = (new / old for old, new in zip(*times.values(), strict=True))
    click.echo(f"Notebooks take {wall:.2f} times the wall time and {cpu:.2f} times the CPU.")
    if differing := [student for student in scripts if scripts[student] != notebooks[student]]:
        raise click.ClickException(f"Marks differ for {', '.join(differing)}.")


def _scores(out: Path) -> dict[str, float]:
    return {path.stem: json.loads(path.read_bytes())["score"] for path in out.glob("results/*")}


if __name__ == "__main__":
    main()
