import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.authoring import folders
from grader.folder import BrokenExercise, Folder, Kind
from tests.fixtures.zips import METHODS

MANIFEST = b'kind = "lesson"\ntitle = "One"\n'


def zip_of(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


names = st.from_regex(r"([a-zé]{1,5}/)?[a-zé]{1,8}\.(py|csv|npy)", fullmatch=True)


@given(st.dictionaries(names, st.binary(), max_size=5))
def test_a_zip_keeps_every_byte(files):
    folder = Folder("one", files | {"exercise.toml": MANIFEST})
    assert folders.unzipped("any.zip", folders.zipped([folder])) == [folder]


@pytest.mark.parametrize("method", METHODS)
@given(st.integers(0, 200), st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_is_read_or_refused(method, place, junk):
    data = zip_of({"one/exercise.toml": MANIFEST}, method)
    try:
        found = folders.unzipped("any.zip", data[:place] + junk + data[place + len(junk) :])
    except BrokenExercise:
        return
    assert [folder.files["exercise.toml"] for folder in found] == [MANIFEST]


@pytest.mark.parametrize(
    "members",
    [
        {"exercise.toml": MANIFEST, "right/é.py": b"pass"},
        {"a\\One\\exercise.toml": MANIFEST, "a\\One\\right\\": b"", "a\\One\\right\\é.py": b"pass"},
        {
            "one/exercise.toml": MANIFEST,
            "one/right/e\u0301.py": b"pass",
            "one/.DS_Store": b"",
            "__MACOSX/one/._exercise.toml": b"",
        },
        {"one/exercise.toml": MANIFEST, "one/right/é.py": b"pass", "one/../../out.py": b""},
    ],
    ids=["no folder", "Windows", "macOS", "leading outside"],
)
def test_zips_as_they_are_really_made(members):
    expected = Folder("one", {"exercise.toml": MANIFEST, "right/é.py": b"pass"})
    assert folders.unzipped("One.zip", zip_of(members)) == [expected]


@pytest.mark.parametrize(
    "name", ["e\u0301".encode(), "été".encode("cp437")], ids=["macOS", "Windows"]
)
def test_a_name_is_read_though_the_zip_does_not_give_its_encoding(name):
    data = zip_of({"exercise.toml": MANIFEST, "???.csv": b""}).replace(b"???", name)
    [folder] = folders.unzipped("one.zip", data)
    assert folder.files.keys() & {"é.csv", "été.csv"}


def test_a_zip_that_unpacks_too_far_is_refused():
    data = zip_of({"one/exercise.toml": MANIFEST, "one/big": bytes(folders.MAX_ARCHIVE_BYTES)})
    with pytest.raises(BrokenExercise, match="once unpacked"):
        folders.unzipped("one.zip", data)


@pytest.mark.parametrize("name", ["../up.py", "/root.py", "a//b.py", "a\\b.py", "exercise.toml/x"])
def test_a_file_cannot_be_named_outside_its_folder(name):
    with pytest.raises(BrokenExercise, match="cannot name a file"):
        Folder("one", {"exercise.toml": MANIFEST, name: b""})


def test_a_folder_on_disk_reads_back_the_same(tmp_path):
    folder = folders.scaffold(Kind.CODE, "centre", 'A "quoted" title')
    folders.write(folder, tmp_path)
    assert folders.read(tmp_path) == [folder]
    assert folder.about.title == 'A "quoted" title'


@pytest.mark.parametrize(
    "members",
    [{f"e{n}/exercise.toml": MANIFEST for n in range(501)}, {"a/" * 300 + "exercise.toml": b""}],
    ids=["many exercises", "deep path"],
)
def test_a_zip_cannot_ask_for_endless_work(members):
    with pytest.raises(BrokenExercise, match="at most 500"):
        folders.unzipped("course.zip", zip_of(members))


def test_long_slugs_survive_a_zip():
    stem = folders.slug_of("Choosing the number of clusters by the silhouette score, part 1")
    parts = [folders.scaffold(Kind.LESSON, slug, "Part") for slug in (f"{stem}-1", stem)]
    assert folders.unzipped("course.zip", folders.zipped(parts)) == parts


def test_folders_named_in_another_script_are_told_apart():
    def slugs(*names):
        data = zip_of({f"{name}/exercise.toml": MANIFEST for name in names})
        return [folder.slug for folder in folders.unzipped("course.zip", data)]

    names = ["Среднее", "Медиана", "Задача 1", "Урок 1"]
    assert len(set(slugs(*names))) == 4
    assert slugs(*names)[1:] == slugs(*names[1:])


def test_links_to_folders_are_followed_but_never_upwards(tmp_path):
    folders.write(Folder("kept", {"exercise.toml": MANIFEST}), tmp_path / "shelf")
    folders.write(Folder("tables", {"a.csv": b"1"}), tmp_path / "shelf")
    (course := tmp_path / "course").mkdir()
    (course / "one").symlink_to("../shelf/kept")
    for name, target in {"data": "../tables", "up": "..", "self": ".", "broken": "none"}.items():
        (course / "one" / name).symlink_to(target)
    assert folders.read(course) == [Folder("one", {"exercise.toml": MANIFEST, "data/a.csv": b"1"})]
