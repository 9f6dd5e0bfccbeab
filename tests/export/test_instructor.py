"""From an LMS's download to the file that goes back, through the command line."""

import csv
import zipfile

DEADLINES = """\
timezone = "America/New_York"
[stats]
due = "2026-02-01 23:59"
late_percent_per_day = 10
closes = "2026-02-08"
"""
WORKSHEET = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 51","Ada Okoye",ada@x.edu,Submitted,,100.00,Yes,"Sunday, 1 February 2026, 11:59 PM",-,
"Participant 52","Bo Li",bo@x.edu,Submitted,,100.00,Yes,"Monday, 2 February 2026, 12:00 AM",-,
"Participant 53","Cy Núñez",cy@x.edu,No submission,,100.00,Yes,-,-,
"""
GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Stats (33),Current Score
    Points Possible,,,,,10.00,(read only)
"Okoye, Ada",1042,0042,ada,A,,
"Li, Bo",1043,0043,bo,A,,
"Núñez, Cy",1044,0044,cy,A,,
"""


def download(teaching, files):
    with zipfile.ZipFile(teaching.root / "download.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return "download.zip"


def column(path, heading):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row[heading] for row in csv.DictReader(file)]


def test_policy_survives_a_regrade_which_lists_whose_marks_changed(teaching):
    teaching.set_reference("largest", "abs(x).max()")  # the author's slip
    right, as_the_slip = teaching.answers(), teaching.answers(largest="max(abs(x))")
    attempts = {
        "ada": ("02-01-23-59-30", right),
        "late": ("02-03-09-00-00", right),
        "extended": ("02-03-09-00-00", right),
        "closed": ("02-09-09-00-00", right),
        "lucky": ("02-01-09-00-00", as_the_slip),
        "overridden": ("02-02-09-00-00", teaching.answers("x[0]", "x[0]")),
    }
    files = {f"Stats_{who}_attempt_2026-{at}_hw.py": code for who, (at, code) in attempts.items()}
    teaching.write("roster.csv", "student\n" + "\n".join([*attempts, "on-paper", "absent"]))
    teaching.write("policy/deadlines.toml", DEADLINES)
    teaching.write(
        "policy/extensions.csv", "assignment,student,due,reason\nstats,extended,2026-02-03,Ill\n"
    )
    teaching.write(
        "policy/overrides.csv",
        "assignment,student,exercise,score,reason\n"
        "stats,overridden,total,5,Right method\nstats,on-paper,,17,On paper\nstats,typo,,1,Who?\n",
    )
    arguments = download(teaching, files), "--roster", "roster.csv"
    said = teaching.grade(*arguments)
    unchanged = {"closed": 0, "overridden": 4.5, "on-paper": 17}
    assert teaching.scores() == unchanged | {"ada": 10, "late": 8, "extended": 10, "lucky": 20}
    assert "Handed in nothing (2):\n  on-paper\n  absent" in said
    assert "not in this class (1):\n  typo" in said
    assert "Marks changed" not in teaching.grade(*arguments)

    teaching.set_reference("largest", "x.max()")
    changes = teaching.grade(*arguments).partition("Marks changed since the last run")[2]
    assert teaching.scores() == unchanged | {"ada": 20, "late": 16, "extended": 20, "lucky": 10}
    assert "late: 8 → 16 (largest 0 → 10)" in changes
    assert "lucky: 20 → 10 (largest 10 → 0)" in changes
    assert "overridden" not in changes
    assert "Right method" in (teaching.root / "graded/reports/overridden.html").read_text("utf-8")
    assert "Ill" not in (teaching.root / "graded/reports/extended.html").read_text("utf-8").split()


def test_moodle(teaching):
    teaching.write("worksheet.csv", WORKSHEET)
    teaching.write("policy/deadlines.toml", DEADLINES)
    files = {
        "Ada Okoye_51_assignsubmission_file/hw.py": teaching.answers(largest="x[0]"),
        "Bo Li_52_assignsubmission_file/HW (1).PY.txt": teaching.answers(),
    }
    teaching.grade(download(teaching, files), "--roster", "worksheet.csv")
    said = teaching.run("export", "moodle", "graded", "worksheet.csv", "--out", "filled.csv")
    assert column(teaching.root / "filled.csv", "Grade") == ["50.00", "90.00", ""]
    assert "1 day late" in column(teaching.root / "filled.csv", "Feedback comments")[1]
    assert "Cy Núñez" in said
    with zipfile.ZipFile(teaching.root / "filled-feedback.zip") as feedback:
        report = feedback.read("Ada Okoye_51_assignsubmission_file/stats-feedback.html")
    assert b"only the first entry" in report


def test_canvas(teaching):
    teaching.write("gradebook.csv", GRADEBOOK)
    files = {
        "okoyeada_1042_901_hw.py": teaching.answers("x[0]", "x[0]"),
        "okoyeada_1042_977_hw-1.py": teaching.answers(),
        "libo_LATE_1043_902_hw.py": teaching.answers(largest="x[0]"),
        "stranger_7_903_hw.pdf": "%PDF",
    }
    teaching.grade(download(teaching, files))
    export = "export", "canvas", "graded", "gradebook.csv", "--out", "filled.csv"
    said = teaching.run(*export)
    assert column(teaching.root / "filled.csv", "Stats (33)") == ["10.00", "10.00", "5.00", ""]
    assert "not found in the gradebook (1):\n  stranger_7" in said

    overrides = "assignment,student,exercise,score,reason\nstats,libo_1043,,20,Appeal\n"
    teaching.write("policy/overrides.csv", overrides)
    assert "Run `autograder grade` again" in teaching.run(*export, check=False)

    (teaching.root / "graded/grades.csv").unlink()
    (teaching.root / "graded/.autograder/staging").mkdir()
    assert "was interrupted" in teaching.run(*export, check=False)
