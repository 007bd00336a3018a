import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from grader.text import decode


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
@example("x;y\n−0.25;2\n", "utf-8")
@example("open(name, encoding='cp1252')  # σ²", "utf-8")
@example("≈", "utf-16")
def test_unicode_is_never_misread(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["Zoë", "8÷3", "“5 €”", "O’Dwyer;Müller\n"])
def test_windows_text_is_read(text):
    assert decode(text.replace("\n", "\r\n").encode("cp1252")) == text


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04\x14\0", b"\x81\x8d"]
)
def test_other_files_are_refused(data):
    with pytest.raises(ValueError, match="not a text file"):
        decode(data)
