import resource
import shutil
import sqlite3
import threading
import zipfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
import pytest
import requests

from autograder.errors import UserError
from autograder.portal.database import FILE, FOLDER, Database
from tests.portal.harness import ENDLESS, RIGHT, WRONG, Server, Visitor, text_of, until

VERSION_1 = Path(__file__).with_name("version-1.sql")


@contextmanager
def uploading(students):
    """Yields the receipts so far, each with its owner and the score that it should get."""
    receipts, stop = [], threading.Event()

    def keep_on(student):
        with suppress(requests.RequestException):
            for number in range(50):
                source, score = (RIGHT, 10) if number % 2 else (WRONG, 0)
                receipts.append((student, student.submit(source), score))
                if stop.wait(0.02):
                    return

    threads = [threading.Thread(target=keep_on, args=[each]) for each in students]
    for thread in threads:
        thread.start()
    try:
        yield receipts
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_after_kill_9_every_acknowledged_upload_gets_one_result(course):
    with Server(course) as server:
        students = [server.student().sign_in() for _ in range(3)]
        students[0].graded(RIGHT)
        with uploading(students) as receipts:
            until(lambda: len(receipts) > 12)
            orphans = server.descendants()
            server.process.kill()
        server.process.wait()
        assert server.rows("SELECT * FROM queue"), "the kill came too late to show anything"
        until(lambda: all(map(has_ended, orphans)))
        server.start()
        for student, receipt, score in receipts:
            assert student.result(receipt)["score"] == score
        until(lambda: not server.rows("SELECT * FROM queue"))
        results = server.rows("SELECT submission FROM results ORDER BY submission")
        assert results == server.rows("SELECT id FROM submissions ORDER BY id")
        assert "10 / 10" in students[0].get("/").text


def test_an_upload_outlives_its_grading_process(server, ada):
    ada.graded(RIGHT)
    receipt = ada.submit("import time\ndef triple(x):\n    time.sleep(0.1)\n    return 3 * x\n")
    for process in psutil.Process(server.process.pid).children():
        if "--multiprocessing-fork" in process.cmdline():
            process.kill()
    assert ada.result(receipt)["score"] == 10


def test_a_full_disk_gives_a_refusal_and_no_receipt(server, ada):
    """With a file size limit of nothing, every write fails as it does on a full disk."""
    before, process = ada.sign_in().submit(RIGHT), psutil.Process(server.process.pid)
    usual = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        for padding in (0, 10**6):  # the larger is spooled to a file on its way in
            refused = ada.upload(RIGHT + "#" * padding)
            assert refused.status_code == 507
            assert "Not saved: the server's disk is full" in refused.text
        in_browser = ada.post("/assignments/open/submissions", {"file": ("a.py", RIGHT)})
        assert "Not saved: the server's disk is full" in text_of(in_browser)
        assert ada.get("/assignments/open").ok
    finally:
        process.rlimit(resource.RLIMIT_FSIZE, usual)
    assert ada.result(before)["score"] == 10
    assert ada.graded(WRONG)["score"] == 0
    assert text_of(ada.get("/assignments/open")).count("answers.py") == 2


def test_one_students_endless_loops_do_not_hold_up_another(course):
    with Server(course, "--jobs", "2") as server:
        looper, other = server.student(), server.student()
        loops = [looper.submit(f"{ENDLESS}# {number}") for number in range(30)]
        for number in range(3):
            assert other.graded(f"{RIGHT}# {number}")["score"] == 10
        assert looper.status(loops[10])["status"] == "queued"
        assert looper.result(loops[0])["exercises"]["triple"]["status"] == "timeout"


def test_a_backup_made_while_serving_restores(server, instructor, autograder, tmp_path):
    students = [server.student() for _ in range(2)]
    place = f"/instructor/assignments/late/students/{students[0].login}"
    instructor.post(f"{place}/override", exercise="", score="7", reason="On paper")
    with uploading(students) as receipts:
        saved = list(until(lambda: len(receipts) > 3 and receipts))
        autograder("backup", "--out", tmp_path / "backup.zip", cwd=server.course)
    assert "links.csv" not in zipfile.ZipFile(tmp_path / "backup.zip").namelist()
    shutil.unpack_archive(tmp_path / "backup.zip", tmp_path / "restored")
    with Server(tmp_path / "restored") as restored:
        assert restored.rows("PRAGMA integrity_check") == [("ok",)]
        for student, receipt, score in saved:
            assert Visitor(restored, student.token).result(receipt)["score"] == score
        assert "7 / 10" in Visitor(restored, students[0].token).sign_in().get("/").text


def test_a_backup_replaces_nothing_but_a_backup(server, autograder, tmp_path):
    (notes := tmp_path / "notes.zip").write_text("mine")
    done = autograder("backup", "--out", notes, cwd=server.course, check=False)
    assert "not an earlier backup" in done.stderr
    assert notes.read_text() == "mine"


def test_a_course_is_served_only_once(server, autograder):
    done = autograder("serve", "--port", 0, cwd=server.course, check=False)
    assert "already being served" in done.stderr


def test_a_port_in_use_is_named(server, course, autograder):
    done = autograder("serve", "--port", server.port, cwd=course, check=False)
    assert f"port {server.port}: Address already in use" in done.stderr


def test_a_version_1_database_still_serves(course):
    """Never regenerate the fixture: it stands for the databases that instructors already have."""
    (course / FOLDER).mkdir()
    with closing(sqlite3.connect(course / FOLDER / FILE)) as connection:
        connection.executescript(VERSION_1.read_text("utf-8"))
    with Server(course) as server:
        ada, grace = Visitor(server, "t" + "a" * 40).sign_in(), Visitor(server, "t" + "c" * 40)
        assert Visitor(server, "t" + "b" * 40).upload(RIGHT).status_code == 401
        assert [ada.result(receipt * 20)["score"] for receipt in "12"] == [0, 10]
        assert "You double it." in ada.get(f"/submissions/{'1' * 20}").text
        assert ada.get(f"/submissions/{'1' * 20}/file").text == WRONG
        assert "1 of 1 right" in text_of(ada.get("/"))
        assert "Revoked the links of student bo" in grace.sign_in().get("/instructor/record").text
        assert "Mean 10" in grace.get("/instructor/assignments/open").text


def test_a_newer_or_damaged_database_is_refused(tmp_path):
    Database(tmp_path / "newer").run("PRAGMA user_version = 999")
    with pytest.raises(UserError, match="newer ml-autograder"):
        Database(tmp_path / "newer")
    (tmp_path / FILE).write_text("not a database" * 100)
    with pytest.raises(UserError, match="damaged"):
        Database(tmp_path)
