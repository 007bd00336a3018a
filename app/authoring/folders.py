"""Making, packing and unpacking exercise folders. Needs no database."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from app import zips
from app.authoring.manifests import rewritten
from grader.folder import (
    MANIFEST,
    MAX_BYTES,
    SLUG,
    BrokenExercise,
    Folder,
    Kind,
    files_below,
    is_content,
)

MAX_ARCHIVE_FILES = 10_000
MAX_ARCHIVE_BYTES = 5 * MAX_BYTES
MAX_ARCHIVE_EXERCISES = 500
MAX_PATH = 500


def slug_of(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9_]+", "-", plain)[:52].strip("-_") or "exercise"


def scaffold(kind: Kind, slug: str, title: str) -> Folder:
    """A small exercise that can be published as it stands."""
    model = Folder.read(Path(__file__).with_name("scaffolds") / kind)
    return retitled(Folder(slug, model.files), title)


def retitled(folder: Folder, title: str) -> Folder:
    manifest = rewritten(folder, folder.manifest | {"title": title})
    return Folder(folder.slug, folder.files | {MANIFEST: manifest})


def below(path: Path) -> list[Path]:
    """The exercise folders in or under a folder."""
    found = [file.parent for file in files_below(path.resolve()) if file.name == MANIFEST]
    if not found:
        raise BrokenExercise(f"There is no {MANIFEST} in {path} or below it.")
    return found


def read(path: Path) -> list[Folder]:
    """The exercises in a folder or a zip."""
    if path.is_file():
        return unzipped(path.name, path.read_bytes())
    return _distinct([Folder.read(each) for each in below(path)])


def write(folder: Folder, parent: Path) -> None:
    (parent / folder.slug).mkdir(parents=True)
    for name, data in folder.files.items():
        file = parent / folder.slug / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)


def zipped(folders: Iterable[Folder]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for folder in folders:
            for name, data in sorted(folder.files.items()):
                archive.writestr(f"{folder.slug}/{name}", data)
    return buffer.getvalue()


def unzipped(name: str, data: bytes) -> list[Folder]:
    """Every folder with a manifest, at any depth. One at the very top takes the zip's name."""
    files = _members(data)
    roots = [path.parent for path in files if path.name == MANIFEST]
    if not roots:
        raise BrokenExercise(f"There is no {MANIFEST} in {name}, so it holds no exercise.")
    if len(roots) > MAX_ARCHIVE_EXERCISES:
        raise BrokenExercise(f"A zip can hold at most {MAX_ARCHIVE_EXERCISES} exercises.")
    contents: dict[PurePosixPath, dict[str, bytes]] = {root: {} for root in roots}
    for path, content in files.items():
        if root := next((parent for parent in path.parents if parent in contents), None):
            contents[root][str(path.relative_to(root))] = content
    stem = PurePosixPath(name).stem
    return _distinct([Folder(_named(root.name or stem), own) for root, own in contents.items()])


def _named(name: str) -> str:
    """An import replaces the exercise with its slug, so different names must not share one."""
    if SLUG.fullmatch(name):
        return name
    letters = unicodedata.normalize("NFKD", name)
    if len(name) > 52 or any(each.isalpha() and not each.isascii() for each in letters):
        return f"{slug_of(name)[:43]}-{zlib.crc32(name.encode()):08x}"
    return slug_of(name)


def _members(data: bytes) -> dict[PurePosixPath, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)
            if len(members) > MAX_ARCHIVE_FILES or size > MAX_ARCHIVE_BYTES:
                raise BrokenExercise(
                    f"A zip can hold at most {MAX_ARCHIVE_FILES:,} files and "
                    f"{MAX_ARCHIVE_BYTES // 2**20} MB once unpacked."
                )
            paths = {_path_of(m): m for m in members if not m.filename.endswith(("/", "\\"))}
            return {p: zips.unpacked(archive, m) for p, m in paths.items() if is_content(str(p))}
    except zips.DAMAGE as error:
        raise BrokenExercise("This is not a zip, or it is damaged or has a password.") from error


def _path_of(member: zipfile.ZipInfo) -> PurePosixPath:
    """Windows' tools write backslashes, and macOS splits accents from their letters."""
    if len(member.filename) > MAX_PATH:
        raise BrokenExercise(f"A path in a zip can have at most {MAX_PATH} characters.")
    name = member.filename
    with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so
        name = name.encode("cp437").decode()
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/"))


def _distinct(folders: list[Folder]) -> list[Folder]:
    slugs = [folder.slug for folder in folders]
    if twice := next((slug for slug in slugs if slugs.count(slug) > 1), None):
        raise BrokenExercise(f"Two exercises are both named {twice}.")
    # If `quiz` is taken it gets a number, so a folder `quiz-1` has to claim its own name first.
    return sorted(folders, key=lambda f: -sum(f.slug.startswith(f"{slug}-") for slug in slugs))
