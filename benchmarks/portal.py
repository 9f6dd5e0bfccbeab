"""The portal, idle and in a deadline rush: python -m benchmarks.portal [--uploads N] [--seconds S]

Each upload is a different file. The visitors run on the same machine as the server.
"""

import csv
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click
import psutil
import requests

from benchmarks.classes import make_class

ASSIGNMENT = "regression"
COMMAND = [sys.executable, "-m", "autograder"]
IDLE_UPLOADS = 41
UPLOADS_EACH = 3
# The portal drops a connection after 30 idle seconds. A browser then reconnects; `requests` fails.
KEEP_ALIVE_SECONDS = 25
# How often pages ask for news, as in templates/portal.
SLOWING, LONGEST_PAUSE, CLASS_PAGE_PAUSE = 1.3, 5, 3

Timings = dict[str, list[float]]


class Upload(NamedTuple):
    receipt: str
    sent: float
    acknowledged: float
    shown: float


class Visitor:
    def __init__(self, link: str, timings: Timings) -> None:
        self._url, _, self._token = link.partition("/sign-in#")
        self._timings, self._browser = timings, requests.Session()
        self._browser.trust_env = False
        self._last_request = 0.0
        self._csrf_token = self._form_on("/sign-in")
        self._post("sign-in", "/sign-in", token=self._token)
        self._csrf_token = self._form_on("/sign-in")

    def _request(self, kind: str, method: str, path: str, **options: Any) -> requests.Response:
        start = time.perf_counter()
        if start - self._last_request > KEEP_ALIVE_SECONDS:
            self._browser.close()
        self._last_request = start
        response = self._browser.request(method, self._url + path, allow_redirects=False, **options)
        self._timings[kind].append(time.perf_counter() - start)
        response.raise_for_status()
        return response

    def _form_on(self, path: str) -> str:
        return str(re.findall('"csrf_token" value="(.*?)"', self.open("sign-in", path))[0])

    def _post(self, kind: str, path: str, files: Any = None, **fields: str) -> str:
        data = {"csrf_token": self._csrf_token, **fields}
        return self._request(kind, "POST", path, data=data, files=files).headers["Location"]

    def open(self, kind: str, path: str) -> str:
        return self._request(kind, "GET", path).text

    def hand_in(self, source: str) -> Upload:
        """As a browser does: open the assignment, post the file, and wait on the report page."""
        self.open("assignment page", f"/assignments/{ASSIGNMENT}")
        sent, files = time.perf_counter(), {"file": (f"{ASSIGNMENT}.py", source)}
        report = self._post("upload", f"/assignments/{ASSIGNMENT}/submissions", files)
        acknowledged, pause = time.perf_counter(), 0.0
        while every := re.search(r'data-every="(\d+)"', self.open("report page", report)):
            pause = min(SLOWING * pause, LONGEST_PAUSE) or int(every[1]) / 1000
            time.sleep(pause)
        return Upload(report.rpartition("/")[2], sent, acknowledged, time.perf_counter())

    def score(self, receipt: str) -> float | None:
        headers = {"Authorization": f"Bearer {self._token}"}
        answer = self._request("api", "GET", f"/api/submissions/{receipt}", headers=headers)
        score: float | None = answer.json()["result"]["score"]
        return score


def run(folder: Path, *arguments: str) -> str:
    return subprocess.check_output([*COMMAND, *arguments], cwd=folder, text=True)


@contextmanager
def serving(folder: Path) -> Iterator[psutil.Process]:
    options = ["serve", "--port", "0"]
    with subprocess.Popen(
        [*COMMAND, *options], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            assert server.stdout and server.stdout.readline().startswith(b"Serving")
            yield psutil.Process(server.pid)
        finally:
            server.terminate()


def cpu_seconds(server: psutil.Process) -> float:
    """With its grading processes and their sandboxes."""
    return sum(sum(each.cpu_times()[:4]) for each in [server, *server.children(recursive=True)])


def wait_until_warm(server: psutil.Process) -> None:
    before = -1.0
    while (now := cpu_seconds(server)) - before > 0.1:
        before = now
        time.sleep(6)


def enrol(folder: Path, count: int, timings: Timings) -> list[Visitor]:
    rows = (f"s{number},Student {number},s{number}@example.edu\n" for number in range(count))
    (folder / "roster.csv").write_text("student,name,email\n" + "".join(rows))
    run(folder, "roster", "import", "roster.csv", "--out", "links.csv")
    with (folder / "links.csv").open(encoding="utf-8-sig") as file:
        return [Visitor(row["link"], timings) for row in csv.DictReader(file)]


def spread(seconds: list[float]) -> str:
    p95 = statistics.quantiles(seconds * 2, n=20, method="inclusive")[-1]
    middle, most = statistics.median(seconds), max(seconds)
    return f"median {1000 * middle:.0f} ms, p95 {1000 * p95:.0f} ms, longest {1000 * most:.0f} ms"


def idle(students: list[Visitor]) -> None:
    sources = make_class(IDLE_UPLOADS).values()
    done = [student.hand_in(source) for student, source in zip(students, sources, strict=False)]
    print(f"Idle, from upload to report: {spread([each.shown - each.sent for each in done])}")


def rush(students: list[Visitor], instructor: Visitor, count: int, seconds: float) -> None:
    sources = list(make_class(count).values())
    uploads: list[tuple[Visitor, Future[Upload]]] = []
    with ThreadPoolExecutor(count + 1) as pool:
        start = time.perf_counter()

        def is_over() -> bool:
            return len(uploads) == count and all(upload.done() for _, upload in uploads)

        def watch_the_class() -> None:
            while not is_over():
                instructor.open("class page", f"/instructor/assignments/{ASSIGNMENT}")
                time.sleep(CLASS_PAGE_PAUSE)

        watcher = pool.submit(watch_the_class)
        for number, source in enumerate(sources):
            time.sleep(max(0, start + seconds * number / count - time.perf_counter()))
            student = students[number % len(students)]
            uploads.append((student, pool.submit(student.hand_in, source)))
        emptied = f"{IDLE_UPLOADS + count:,} uploads<"  # with no ", N waiting" after it
        while not is_over() and emptied not in instructor.open("queue", "/instructor/"):
            time.sleep(0.25)
        drained = time.perf_counter()
        watcher.result()
    done = [(student, upload.result()) for student, upload in uploads if not upload.exception()]
    marked = sum(student.score(upload.receipt) is not None for student, upload in done)
    last = max(upload.acknowledged for _, upload in done)
    print(f"Rush: {count} uploads in {last - start:.1f} s, {count - marked} lost or failed")
    print(f"  all graded {drained - last:.1f} s after the last")
    print(f"  from upload to report: {spread([each.shown - each.sent for _, each in done])}")


@click.command(help=__doc__)
@click.option("--uploads", default=1000, show_default=True, type=click.IntRange(min=1))
@click.option("--seconds", default=60.0, show_default=True)
def main(uploads: int, seconds: float) -> None:
    timings: Timings = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        run(folder := Path(scratch), "init", ".")
        with serving(folder) as server:
            students = enrol(folder, max(IDLE_UPLOADS, uploads // UPLOADS_EACH), timings)
            instructor = Visitor(run(folder, "roster", "instructor", "Grace").strip(), timings)
            wait_until_warm(server)
            idle(students)
            timings.clear()
            before = cpu_seconds(server), sum(server.cpu_times()[:2]), time.process_time()
            rush(students, instructor, uploads, seconds)
            after = cpu_seconds(server), sum(server.cpu_times()[:2]), time.process_time()
            memory = sum(p.memory_full_info().pss for p in [server, *server.children(True)])
    pages = {kind: times for kind, times in timings.items() if kind.endswith("page")}
    every = [each for times in pages.values() for each in times]
    for kind, times in {"all pages": every, **pages, "upload": timings["upload"]}.items():
        print(f"  {kind} ({len(times)}): {spread(times)}")
    total, web, clients = (1000 * (b - a) / uploads for a, b in zip(before, after, strict=True))
    print(f"  CPU ms an upload: grading {total - web:.0f}, pages {web:.0f}, clients {clients:.0f}")
    print(f"  memory: {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
