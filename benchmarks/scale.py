"""Time `autograder grade` from one submission to a very large class: python -m benchmarks.scale"""

import contextlib
import statistics
import subprocess
import tempfile
from pathlib import Path

import click
import psutil

from benchmarks.classes import make_class, write_class
from benchmarks.timing import ENVIRONMENT, ROOT, command, time_command, timed

RUNS = 9


def peak_megabytes(*arguments: object) -> float:
    """Run a command, and sample the memory of all its processes, sharing out shared pages."""
    peak = 0
    with subprocess.Popen(
        command(*arguments), cwd=ROOT, env=ENVIRONMENT, stdout=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(each.memory_full_info().pss for each in family))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1)  # a sample takes CPU from the run that is being timed
    assert process.returncode == 0
    return peak / 2**20


def small_jobs(folder: Path) -> None:
    time_command("init", folder / "course")
    files = write_class(folder / "few", make_class(RUNS))
    first = ("grade", "regression", files[0], "--course", folder / "course", "--out")
    print(f"first run, which draws the cases: {time_command(*first, folder / 'first').wall:.2f} s")
    singles = [
        time_command("grade", "regression", file, "--out", folder / file.stem).wall
        for file in [files[0], *files]
    ][1:]
    print(f"one submission: median {statistics.median(singles):.2f} s, most {max(singles):.2f} s")
    print(f"--help: {statistics.median(time_command('--help').wall for _ in range(RUNS)):.2f} s")


def whole_class(folder: Path, count: int) -> None:
    write_class(folder / str(count), make_class(count))
    arguments = ("grade", "regression", folder / str(count), "--out", folder / f"{count} out")
    peaks: list[float] = []
    cost = timed(lambda: peaks.append(peak_megabytes(*arguments)))
    page = (folder / f"{count} out" / "index.html").stat().st_size / 2**20
    print(
        f"{count}: {cost.wall:.1f} s, {cost.wall / count * 1000:.1f} ms each, {peaks[0]:.0f} MB; "
        f"class page {page:.1f} MB; again unchanged {time_command(*arguments).wall:.1f} s",
        flush=True,
    )


@click.command(help=__doc__)
@click.argument("counts", nargs=-1, type=int)
def main(counts: tuple[int, ...]) -> None:
    with tempfile.TemporaryDirectory(prefix="scale-") as folder:
        small_jobs(Path(folder))
        for count in counts or (300, 3000, 30_000):
            whole_class(Path(folder), count)


if __name__ == "__main__":
    main()
