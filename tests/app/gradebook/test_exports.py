import csv
import io

import openpyxl
import pytest

from app.models.assignments import Override
from app.models.base import now
from app.models.courses import Role
from tests.fixtures.courses import DAY, store


@pytest.fixture
def download(instructor, course, enrol, questions, make_assignment, make_attempt):
    homework = make_assignment(*questions[:2], points=10, due_at=now() - DAY)
    ids = {"student_id": "00412", "username": "zoe", "email": "z@example.edu", "canvas_id": "71"}
    zoe = enrol(first_name="Zoë", last_name="Brandt, Jr", sections=["A", "B"], **ids)
    excused = enrol(first_name="=1+1", last_name="Cell", username="cell")
    waiting = enrol(first_name="Wei", last_name="Dai", student_id="007", username="wei")
    enrol(first_name="No", last_name="Identifier")
    for user in (zoe.user, enrol(Role.ASSISTANT, username="staff").user):
        make_attempt(user, homework.items[0], 0.75, at=now() - 2 * DAY)
    make_attempt(waiting.user, homework.items[0], None, at=now() - 2 * DAY)
    for item in homework.items:
        store(Override(item_id=item.id, user_id=excused.user_id, excused=True))

    def download(shape, heading="", **more):
        asked = {"shape": shape, f"heading-{homework.id}": heading, **more}
        return instructor.get(
            f"/courses/{course.id}/gradebook/export/file", query_string=asked
        ).data

    return download


def test_plain(download):
    header, *rows = csv.reader(io.StringIO(download("plain").decode("utf-8-sig")))
    assert header[7:] == [
        *("Total (%)", "Awaiting marks", "Homework (out of 10)"),
        *("Homework: Question 1 (%)", "Homework: Question 2 (%)"),
    ]
    assert [row[:3] + row[7:] for row in rows] == [
        ["Brandt, Jr", "Zoë", "00412", "37.5", "", "3.75", "75.0", "0.0"],
        ["Cell", "'=1+1", "", "", "", "Excused", "Excused", "Excused"],
        ["Dai", "Wei", "007", "0.0", "Homework", "0.0", "0.0", "0.0"],
        ["Identifier", "No", "", "0.0", "", "0.0", "0.0", "0.0"],
    ]


def test_a_workbooks_names_and_ids_are_text(download):
    sheet = openpyxl.load_workbook(io.BytesIO(download("workbook"))).active
    cells = [(sheet[name].value, sheet[name].data_type) for name in ("C2", "B3", "J2")]
    assert cells == [("00412", "s"), ("=1+1", "s"), (3.75, "n")]


def test_a_workbook_takes_any_name(download, enrol):
    names = ["<r><t>Aa</t></r>", "<r>&</r>", "{=1+1}", "http://example.edu"]
    for name in [*names, "Bell\a"]:
        enrol(last_name=name)
    sheet = openpyxl.load_workbook(io.BytesIO(download("workbook"))).active
    assert {cell.value for cell in sheet["A"] if cell.data_type == "s"} >= set(names)


def test_canvas(download):
    assert download("canvas").decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework",
        "    Points Possible,,,,,10.0",
        '"Brandt, Jr, Zoë",71,00412,zoe,A and B,3.75',
        '"Cell, =1+1",,,cell,,EX',
        '"Dai, Wei",,007,wei,,',
    ]


def test_moodle_for_one_section(download):
    assert download("moodle", section="A").decode().splitlines() == [
        "First name,Last name,ID number,Username,Email address,Homework",
        'Zoë,"Brandt, Jr",00412,zoe,z@example.edu,3.75',
    ]


def test_blackboard_with_its_own_heading(download):
    data = download("blackboard", "HW [Total Pts: 10] |123456")
    assert data.startswith(b"\xff\xfe")
    assert data.decode("utf-16").splitlines()[:3] == [
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"HW [Total Pts: 10] |123456"',
        '"Brandt, Jr"\t"Zoë"\t"zoe"\t"00412"\t"3.75"',
        '"Cell"\t"\'=1+1"\t"cell"\t""\t""',
    ]


def test_brightspace(download):
    assert download("brightspace").decode().splitlines() == [
        "OrgDefinedId,Username,Homework Points Grade,End-of-Line Indicator",
        "#00412,#zoe,3.75,#",
        ",#cell,,#",
        "#007,#wei,,#",
    ]


def test_the_page_names_who_is_left_out(download, instructor, course):
    page = f"/courses/{course.id}/gradebook/export"
    assert "No Identifier" in instructor.get(f"{page}?shape=canvas").text
    assert "left out" not in instructor.get(page).text
