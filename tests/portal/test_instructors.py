import csv
import io
import shutil
import zipfile

from tests.portal.harness import RIGHT, WRONG, soup, text_of, until, write, write_assignment


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def finished_preview(instructor, assignment):
    path = f"/instructor/assignments/{assignment}/regrade"
    instructor.post(f"{path}/start")
    return until(lambda: "would change" in (page := instructor.get(path)).text and page)


def apply(instructor, assignment, preview):
    digest = soup(preview).find("input", {"name": "digest"})["value"]
    return instructor.post(f"/instructor/assignments/{assignment}/regrade/apply", digest=digest)


def test_the_best_attempt_counts(ada, instructor, assignment):
    best, later = ada.submit(RIGHT, assignment), ada.submit(WRONG, assignment)
    ada.result(best), ada.result(later)
    assert "This attempt counts" in ada.sign_in().get(f"/submissions/{best}").text
    assert "Attempt 1 is the one that counts" in text_of(ada.get(f"/submissions/{later}"))
    assert "Mean 10 " in text_of(instructor.get(f"/instructor/assignments/{assignment}"))


def test_decisions_are_recorded_and_shared_with_the_command_line(
    server, ada, instructor, autograder, tmp_path
):
    receipt, place = ada.submit(RIGHT, "late"), f"/instructor/assignments/late/students/{ada.login}"
    assert ada.result(receipt)["score"] == 0
    instructor.post(f"{place}/extension", due="2099-03-04T17:00", reason="Illness")
    assert ada.result(receipt)["score"] == 10
    instructor.post(f"{place}/override", exercise="triple", score="7,5", reason="=Copied a line")
    assert ada.result(receipt)["score"] == 7.5

    page = text_of(ada.sign_in().get("/assignments/late"))
    assert "4 March 2099, 17:00 GMT (extended)" in page
    assert "to 7.5: =Copied a line" in page
    assert "Illness" not in page
    record = text_of(instructor.get("/instructor/record"))
    assert f"Extended late for {ada.login} until 2099-03-04 17:00" in record
    assert f"Set triple of late for {ada.login} to 7.5" in record
    assert "by Grace Illness" in record

    write(tmp_path / f"{ada.login}.py", RIGHT)
    out = tmp_path / "out"
    autograder("grade", "late", tmp_path / f"{ada.login}.py", "--out", out, cwd=server.course)
    assert table((out / "grades.csv").read_bytes())[0]["score"] == "7.5"
    with (server.course / "policy" / "overrides.csv").open("a") as file:
        file.write(f"late,{ada.login}@example.edu,triple,auto,Withdrawn by hand\n")
    assert ada.result(receipt)["score"] == 10


def test_a_refused_decision_keeps_what_was_typed_and_changes_nothing(ada, instructor):
    place = f"/instructor/assignments/open/students/{ada.login}"
    for score, reason, why in [
        ("11", "Generous", "more than the 10"),
        ("-1", "Harsh", "Not saved"),
        ("nan", "Odd", "Not saved"),
        ("5", " ", "needs a reason"),
    ]:
        refused = instructor.post(
            f"{place}/override", exercise="triple", score=score, reason=reason
        )
        assert refused.status_code == 422
        assert why in text_of(refused)
        assert soup(refused).find("input", {"name": "score"})["value"] == score
    assert "no due date" in text_of(instructor.post(f"{place}/extension", due="2099-01-01T10:00"))
    assert f"open for {ada.login} " not in instructor.get("/instructor/record").text


def test_a_regrade_changes_nothing_until_it_is_applied(server, ada, instructor, assignment):
    bo, export = server.student(), f"/instructor/assignments/{assignment}/grades"
    write_assignment(server.course, assignment, factor=2)
    hers, his = ada.submit(RIGHT, assignment), bo.submit(WRONG, assignment)
    assert (ada.result(hers)["score"], bo.result(his)["score"]) == (0, 10)

    write_assignment(server.course, assignment, factor=4)
    stale = finished_preview(instructor, assignment)
    write_assignment(server.course, assignment)
    assert "Nothing was applied" in apply(instructor, assignment, stale).text
    assert "may yet change" in instructor.post(export, format="grades.csv").text

    preview = finished_preview(instructor, assignment)
    assert f"{ada.login}: 0 → 10" in text_of(preview)
    assert f"{bo.login}: 10 → 0" in text_of(preview)
    assert ada.result(hers)["score"] == 0
    assert "Marks changed: 2" in apply(instructor, assignment, preview).text
    assert (ada.result(hers)["score"], bo.result(his)["score"]) == (10, 0)
    assert f"Applied the regrade of {assignment}" in instructor.get("/instructor/record").text


def test_work_is_kept_while_the_course_has_a_fault(server, ada, instructor, assignment):
    write(server.course / "solutions" / assignment / "triple.py", "secret_formula(\n")
    try:
        receipt, place = ada.sign_in().submit(RIGHT, assignment), f"{assignment}/triple.py"
        until(lambda: "Your work is saved, with" in ada.get(f"/submissions/{receipt}").text)
        assert place in instructor.get("/").text
        assert place not in ada.get(f"/submissions/{receipt}").text
    finally:
        write_assignment(server.course, assignment)
    assert ada.result(receipt)["score"] == 10


def test_a_fault_of_the_grader_is_no_zero_and_quotes_no_case(server, ada, instructor, assignment):
    with (server.course / "solutions" / assignment / "triple.py").open("a") as file:
        file.write(
            '@triple.criterion("sign", points=1, given=triple.suites[0].given, cases=2)\n'
            "def sign(got, want, x):\n"
            "    if np.allclose(got, 5 * x):\n"
            '        raise ValueError(f"hidden input {x}")\n'
            "    return True\n"
        )
    receipt = ada.submit("def triple(x):\n    return 5 * x\n", assignment)
    result = ada.result(receipt)
    assert (result["score"], result["exercises"]["triple"]["status"]) == (None, "grader_fault")
    assert "hidden input" not in str(result) + ada.sign_in().get(f"/submissions/{receipt}").text
    assert "grader itself failed" in instructor.get(f"/instructor/assignments/{assignment}").text


def test_marks_download_in_each_format(server, ada, instructor, assignment, autograder, tmp_path):
    ada.graded(RIGHT, assignment)
    path = f"/instructor/assignments/{assignment}/grades"

    def filled(kind, sheet):
        page = soup(instructor.post(path, {"sheet": ("sheet.csv", sheet)}, format=kind))
        return [instructor.get(a["href"]).content for a in page.select("[role=status] a")]

    (row,) = table(instructor.post(path, format="grades.csv").content)
    assert (row["student"], row["score"]) == (ada.login, "10")

    gradebook = (
        f"Student,ID,SIS User ID,SIS Login ID,Section,{assignment} (33)\n"
        f'    Points Possible,,,,,5.00\n"Okoye, Ada",1042,0042,{ada.login},Lab A,\n'
    )
    (canvas,) = filled("canvas", gradebook)
    assert float(table(canvas)[-1][f"{assignment} (33)"]) == 5

    worksheet, feedback = filled(
        "moodle",
        "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)\n"
        f"Participant 51,Ada Okoye,{ada.login}@example.edu,,100,-\n",
    )
    assert float(table(worksheet)[0]["Grade"]) == 100
    assert zipfile.ZipFile(io.BytesIO(feedback)).namelist()[0].startswith("Ada Okoye_51_")

    (tmp_path / "graded.zip").write_bytes(instructor.post(path, format="graded.zip").content)
    shutil.unpack_archive(tmp_path / "graded.zip", tmp_path / "graded")
    write(tmp_path / "gradebook.csv", gradebook)
    autograder("export", "canvas", "graded", "gradebook.csv", "--out", "filled.csv", cwd=tmp_path)
    assert (tmp_path / "filled.csv").read_bytes() == canvas

    assert f"marks of {assignment} (moodle)" in instructor.get("/instructor/record").text
    wrong = instructor.post(path, {"sheet": ("notes.csv", "a,b\n1,2\n")}, format="canvas")
    assert wrong.status_code == 422
    assert "notes.csv" in text_of(wrong)


def test_pages_and_exports_outlive_a_change_of_exercises(server, ada, instructor, assignment):
    receipt, place = ada.submit(RIGHT, assignment), f"/instructor/assignments/{assignment}"
    ada.result(receipt)
    for folder in ("solutions", "assignments"):
        old = server.course / folder / assignment / "triple.py"
        write(old.with_stem("thrice"), old.read_text().replace("triple", "thrice"))
    (server.course / "assignments" / assignment / "triple.py").unlink()
    until(lambda: "was edited after 1 upload" in instructor.get(place).text)
    assert "edited since this was graded" in ada.sign_in().get(f"/submissions/{receipt}").text
    exported = instructor.post(f"{place}/grades", format="grades.csv", anyway="on")
    assert table(exported.content)[0]["score"] == "10"
    assert f"{ada.login}: 10 → 0" in text_of(finished_preview(instructor, assignment))
