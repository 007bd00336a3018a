"""Users' bytes as text."""

import charset_normalizer

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str:
    """Text with plain newlines. Raises `ValueError` if the bytes are not text."""
    # With no sample to judge by, the first encoding that fits is taken. Judging by looks takes
    # short UTF-8, such as “−0.25”, for Windows text.
    match = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise ValueError("This is not a text file. Save it as plain text, in UTF-8.")
    return plain_newlines(str(match))


def plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
