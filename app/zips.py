"""Unpacking users' zips, whose stated sizes may be false."""

import lzma
import zlib
from compression.zstd import ZstdError
from zipfile import BadZipFile, ZipFile, ZipInfo

DAMAGE = (
    *(BadZipFile, RuntimeError, EOFError, ValueError, OSError),
    *(zlib.error, lzma.LZMAError, ZstdError),
)
"""What reading raises if a zip is damaged or has a password."""


def unpacked(archive: ZipFile, member: ZipInfo) -> bytes:
    """`ZipFile.read` would expand all of the member before cutting it to its stated size."""
    with archive.open(member) as file:
        return file.read(member.file_size)
