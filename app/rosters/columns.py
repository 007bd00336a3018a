"""Which column of a roster holds what."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto

from app.rosters.sheets import Sheet

TITLE_ROWS = 50
"""How far down the headings may be."""


class Column(Enum):
    FIRST_NAME = auto()
    LAST_NAME = auto()
    NAME = auto()
    EMAIL = auto()
    USERNAME = auto()
    CANVAS_LOGIN = auto()
    STUDENT_ID = auto()
    ID = auto()
    """Canvas's own number in its files, and the student ID in any other."""
    SECTIONS = auto()


IDENTIFYING = {Column.EMAIL, Column.USERNAME, Column.CANVAS_LOGIN, Column.STUDENT_ID, Column.ID}

# Moodle translates its headings, and people write their own. Earlier ones are preferred.
_HEADINGS = {
    Column.FIRST_NAME: """first name, first names, given name, given names, forename, forenames,
        first, fname, given, student first name, legal first name, preferred first name, vorname,
        prénom, voornaam, förnamn, fornavn, etunimi, imię, křestní jméno, keresztnév, prenume,
        primeiro nome, nome próprio, adı, имя, ім'я, όνομα, 名, 名字, 이름, الاسم الأول, שם פרטי""",
    Column.LAST_NAME: """last name, surname, family name, last, lname, family, student last name,
        student surname, legal last name, nachname, familienname, nom de famille, apellidos,
        apellido, cognoms, cognome, sobrenome, apelido, último nome, achternaam, efternamn,
        efternavn, etternavn, sukunimi, nazwisko, příjmení, vezetéknév, soyadı, фамилия, прізвище,
        επώνυμο, 姓, 姓氏, 성, الاسم الأخير, اسم العائلة, שם משפחה""",
    Column.NAME: """full name, student name, name, student, sortable name, learner, learner name,
        participant, last first, last name first name, nom, nom complet, nombre, nombre completo,
        nome, nome completo, naam, namn, navn, vollständiger name, фио, 姓名, 氏名""",
    Column.EMAIL: """email, email address, student email, student email address, mail,
        university email, school email, email adresse, mailadresse, courriel, adresse de courriel,
        adresse email, correo, correo electrónico, dirección de correo, indirizzo email,
        endereço de email, emailadres, epost, epostadress, адрес электронной почты""",
    Column.USERNAME: """username, login, login id, login name, user, net id, anmeldename,
        benutzername, nom d'utilisateur, nombre de usuario, gebruikersnaam, логин""",
    Column.CANVAS_LOGIN: "sis login id",
    Column.STUDENT_ID: """student id, sis user id, org defined id, id number, student number,
        student no, student id number, student nr, sid, sis id, matriculation number, matric no,
        registration number, roll number, roll no, university id, matrikelnummer, id nummer,
        numéro d'identification, numéro étudiant, número de id, número de identificação,
        matricola, matrícula, codice identificativo, studentnummer, индивидуальный номер, 学号""",
    Column.ID: "id, user id",
    Column.SECTIONS: """section, sections, groups, group, lab section, lab group, tutorial group,
        gruppen, gruppe, groupes, groupe, grupos, grupo, gruppi, groepen, grupper, grupy, группы""",
}


def _plain(heading: str) -> str:
    """Letters and digits alone, without case or accents."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading[:100]).casefold())


_MEANINGS = {
    _plain(heading): (rank, column)
    for column, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(","))
}


@dataclass(frozen=True)
class Layout:
    header: int
    """The index of the row of headings, or -1 in a bare list of addresses."""
    width: int
    places: dict[Column, int]
    is_canvas: bool = False


def find_layout(sheet: Sheet) -> Layout | None:
    """Goes by the row with the most headings that we know, one of which identifies people."""
    found = [_places(row) for row in sheet[:TITLE_ROWS]]
    header = max(range(len(found)), key=lambda index: len(found[index]), default=None)
    if header is None or not found[header]:
        return _bare_addresses(sheet)
    places, body = found[header], sheet[header + 1 :]
    if Column.EMAIL not in places and (place := _email_place(body, places)) is not None:
        places[Column.EMAIL] = place
    if not IDENTIFYING & places.keys():
        return None
    # Beside one half of a name, "Name" is the other half, as "Nom" is beside "Prénom".
    missing = [half for half in (Column.FIRST_NAME, Column.LAST_NAME) if half not in places]
    if len(missing) == 1 and Column.NAME in places:
        places[missing[0]] = places.pop(Column.NAME)
    is_canvas = bool({"sisloginid", "sisuserid"} & set(map(_plain, sheet[header]))) or any(
        _plain(row[0]) == "pointspossible" for row in body[:10] if row
    )
    return Layout(header, len(sheet[header]), places, is_canvas)


def _places(row: list[str]) -> dict[Column, int]:
    known = [(*meaning, place) for place, cell in enumerate(row) if (meaning := _meaning(cell))]
    known.sort(key=lambda each: (each[0], each[2]), reverse=True)
    return {column: place for _, column, place in known}


def _meaning(heading: str) -> tuple[int, Column] | None:
    if _plain(heading) == "student" and heading.endswith("#"):
        return 0, Column.STUDENT_ID
    without_aside = re.sub(r"\((?!\d+\)).*\)$", "", heading[:100])  # Canvas numbers assignments
    return _MEANINGS.get(_plain(without_aside))


def _email_place(body: Sheet, places: dict[Column, int]) -> int | None:
    """A column of addresses under a heading that we do not know."""
    rows = [row for row in body[:TITLE_ROWS] if row]
    for place in range(max(map(len, rows), default=0)):
        addresses = sum("@" in row[place] for row in rows if place < len(row))
        if place not in places.values() and 2 * addresses > len(rows):
            return place
    return None


def _bare_addresses(sheet: Sheet) -> Layout | None:
    rows = [row for row in sheet if row]
    if rows and "@" in rows[0][0] and not any(any(row[1:]) for row in rows):
        return Layout(-1, 1, {Column.EMAIL: 0})
    return None
