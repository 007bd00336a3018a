import io
import tracemalloc
import zipfile
import zlib
from contextlib import suppress

import openpyxl  # noqa: F401 - loaded here, so that its memory is not counted
import pytest

from app.authoring import folders
from app.rosters import sheets
from tests.fixtures.zips import METHODS

SIZE = 50_000_000
READERS = {
    "one/exercise.toml": lambda data: folders.unzipped("any.zip", data),
    "[Content_Types].xml": sheets.read_sheets,
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", READERS)
def test_a_member_is_not_expanded_past_its_stated_size(name, method):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        archive.writestr(name, bytes(SIZE))
        (member,) = archive.infolist()
        member.file_size, member.CRC = 10, zlib.crc32(bytes(10))
    tracemalloc.start()
    try:
        with suppress(ValueError):
            READERS[name](buffer.getvalue())
        assert tracemalloc.get_traced_memory()[1] < SIZE / 4
    finally:
        tracemalloc.stop()
