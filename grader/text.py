"""Users' bytes as text."""

import charset_normalizer


def decode(data: bytes) -> str:
    """Text with plain newlines. Raises `ValueError` if the bytes are not text."""
    # Unrestricted, the detector misreads short Windows files as rarer code pages.
    match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise ValueError("This is not a text file. Save it as UTF-8 text.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
