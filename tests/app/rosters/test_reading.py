import contextlib
import csv
import io
import json
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from app.cli import main
from app.rosters.reading import read_roster

FILES = Path(__file__).with_name("files")
EXPECTED = json.loads((FILES / "expected.json").read_text())


def details(text, *names):
    roster = read_roster(text if isinstance(text, bytes) else text.encode())
    assert not roster.problems
    return [tuple(getattr(person, name) for name in names) for person in roster.people]


@pytest.mark.parametrize("name", EXPECTED["files"])
def test_each_shape(name):
    fields = [field for field in EXPECTED["files"][name]["fields"] if field != "score"]
    people = [person | {"sections": tuple(person["sections"])} for person in EXPECTED["people"]]
    expected = [tuple(person[field] for field in fields) for person in people]
    assert details((FILES / name).read_bytes(), *fields) == expected


names = st.sampled_from(
    ["Zoë", "O'Dwyer", "de la Vega", "King, Jr.", 'Al "Bo"', "林", "Sum", "Null", "Þórður"]
)


@given(
    st.lists(st.tuples(names, names), min_size=1, max_size=6),
    st.permutations(range(4)),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([str, str.upper, lambda text: f" {text.replace(' ', '_')} "]),
    st.sampled_from([[], [["Class list, spring"], []], [["Section", "Lab A"]]]),
    st.sampled_from([[], [[""] * 4], [[], ["Total: 6"]], [["Exported on 2 May"]]]),
)
def test_however_it_is_saved(pairs, order, separator, encoding, spelt, above, below):
    people = [(*pair, f"p{n}@example.edu", f"{n:05}") for n, pair in enumerate(pairs)]
    headings = [spelt(each) for each in ("First name", "Last name", "E-mail", "Student ID")]
    text = io.StringIO()
    table = [[row[place] for place in order] for row in (headings, *people)]
    csv.writer(text, delimiter=separator).writerows([*above, *table, *below])
    data = text.getvalue().encode(encoding)
    assert details(data, "first_name", "last_name", "email", "student_id") == people


@given(st.sampled_from([b"", b"Student,ID,Email\n", b"PK\x03\x04"]), st.binary() | st.text())
def test_anything_else_is_read_or_refused_in_words(start, rest):
    with contextlib.suppress(ValueError):
        roster = read_roster(start + (rest.encode() if isinstance(rest, str) else rest))
        assert roster.people or roster.problems


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Prénom,Nom,Adresse de courriel\nLéa,Roy,L@x.fr", ("Léa", "Roy", "l@x.fr", None, None)),
        ("Nombre;Apellido(s);Buzón\nAna;Gil;a@x.es", ("Ana", "Gil", "a@x.es", None, None)),
        ('Name,ID\nAda Byron,="007"', ("Ada", "Byron", None, None, "007")),
        ("OrgDefinedId,End-of-Line Indicator\n#007,#", (None, None, None, None, "007")),
        ("Ada <ada@x.org>\n", (None, None, "ada@x.org", None, None)),
        (
            "LastName,FirstName,ID,SIS Login ID,Section\nByron,Ada,71,ada,A\nStudent,Test,9,f3,A",
            ("Ada", "Byron", None, "ada", None),
        ),
    ],
)
def test_other_spellings(text, expected):
    assert details(text, "first_name", "last_name", "email", "username", "student_id") == [expected]


@pytest.mark.parametrize(
    ("whole", "first", "last"),
    [
        ("Martin King, Jr.", "Martin", "King, Jr."),
        ("King, Jr., Martin", "Martin", "King, Jr."),
        ("Martin Luther King III", "Martin Luther", "King III"),
        ("Anna van der Berg", "Anna", "van der Berg"),
    ],
)
def test_a_whole_name_is_parted(whole, first, last):
    assert details(f'Name,ID\n"{whole}",1', "first_name", "last_name") == [(first, last)]


def test_a_stray_quotation_mark_swallows_nobody():
    with pytest.raises(ValueError, match="Row 2 opens a quotation mark"):
        read_roster(b'Email,Name\na@x.org,"Ada\nb@x.org,Bo\n')


def test_a_workbook_keeps_the_zeros_that_it_shows():
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet()
    for row in [["Spring"], [], ["Surname", "Student number"], ["Lin", 12352], ["Roy", 7.0]]:
        sheet.append(row)
    sheet["B4"].number_format, sheet["XFD9"] = "00000000", "far away"
    book.save(file)
    assert details(file.getvalue(), "row", "student_id") == [(4, "00012352"), (5, "7")]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Bo,not-an-address,2", "not an email address"),
        ("Bo,,", "Bo has no email"),
        ("Bo,b@x.org,4.1E+07", "rounded"),
        ("Bo,A@x.org,2", "also in row 2"),
        ("Bo,b@x.org,2,3", "more cells"),
    ],
)
def test_a_bad_row_is_named(row, problem):
    [said] = read_roster(f"Name,Email,ID\nAl,a@x.org,1\n\n{row}".encode()).problems
    assert said.startswith("Row 4: ")
    assert problem in said


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Иван", "cp1251"), ("Łukasz", "cp1250"), ("王小明", "gbk"), ("林伟", "cp1252")],
)
def test_a_name_that_its_encoding_has_garbled_is_not_imported(name, encoding):
    [said] = read_roster(f"Name,Email\n{name},a@x.org".encode(encoding, "replace")).problems
    assert "CSV UTF-8" in said


def test_a_row_for_each_section_is_one_person():
    assert details("Email,Section\na@x.org,B\na@x.org,A", "sections") == [(("A", "B"),)]


def test_the_command(tmp_path):
    result = CliRunner().invoke(main, ["roster", "preview", str(FILES / "moodle.csv"), "--json"])
    first = {"first_name": "Zoë", "last_name": "Brandt-Müller", "email": "zbrandt@example.edu"}
    assert json.loads(result.stdout.splitlines()[0]) == first | {
        "username": None,
        "student_id": None,
    }
    (bad := tmp_path / "bad.csv").write_text("Name,Score\nAda,3\n")
    result = CliRunner().invoke(main, ["roster", "preview", str(bad)])
    assert (result.exit_code, "No row of headings" in result.stderr) == (1, True)
