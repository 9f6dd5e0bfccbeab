import pytest

from autograder.people import Person
from autograder.portal import accounts, queue, submissions
from autograder.portal.database import Database
from autograder.portal.submissions import DAY, HOUR, TooOften
from autograder.portal.worker import Graded

GRADED = Graded("edition", False, "{}")


@pytest.fixture
def db(tmp_path):
    return Database(tmp_path)


def hand_in(db, login, data=b""):
    return submissions.accept(db, accounts.save(db, "student", Person(login)), "a", "a.py", data)


def take(db, seconds=0.1):
    job = queue.next_job(db, [], [], True)
    queue.finish(db, job, GRADED, seconds)
    return job.attempt.receipt


def test_students_take_turns(db):
    first, second, third, other = (hand_in(db, login) for login in "aaab")
    assert [take(db) for _ in range(4)] == [first, other, second, third]
    assert queue.next_job(db, [], [], True) is None


def test_slow_code_waits_behind_later_uploads_and_may_not_take_the_last_worker(db):
    hand_in(db, "looper")
    second = hand_in(db, "looper")
    take(db, seconds=15)
    later = hand_in(db, "other")
    assert take(db) == later
    assert queue.next_job(db, [], [], allow_heavy=False) is None
    assert take(db) == second


def test_a_job_that_is_finished_twice_has_one_result(db):
    hand_in(db, "a")
    job = queue.next_job(db, [], [], True)
    for result in ("1", "2"):
        queue.finish(db, job, Graded("edition", False, result), 0)
    assert db.rows("SELECT result FROM results") == [("1",)]


def test_the_daily_limits_hold_and_then_lapse(db, monkeypatch):
    monkeypatch.setattr(submissions, "UPLOADS_A_DAY", 3)
    monkeypatch.setattr(submissions, "MB_A_DAY", 1)
    hand_in(db, "a", bytes(600_000))
    with pytest.raises(TooOften, match="1 MB a day"):
        hand_in(db, "a", bytes(600_000))
    hand_in(db, "a")
    hand_in(db, "a")
    db.write("UPDATE submissions SET at = at - ?", DAY - HOUR)
    with pytest.raises(TooOften, match="3 uploads a day") as refusal:
        hand_in(db, "a")
    assert refusal.value.seconds <= HOUR + 1
    db.write("UPDATE submissions SET at = at - ?", HOUR)
    assert hand_in(db, "a", bytes(600_000))
