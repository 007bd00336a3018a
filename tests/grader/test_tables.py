import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from grader.delimited import read_rows
from grader.tables import read_numbers


@pytest.mark.parametrize(
    "data",
    [
        b"x,y\n1.5,-2\n1000.25,4\n",
        b"\xef\xbb\xbfx,y\r\n1.5,-2\r\n\r\n1000.25,4\r\n,\r\n",
        b"x;y\n1,5;-2\n1.000,25;4\n",
        b"sep=;\nx;y\n1,5;-2\n1 000,25;4\n",
        b'Survey of 2026\n\nx,y\n"1,5",-2\n"1000,25",4\n',
        b'x,kind,y\n1.5,a,-2\n"1,000.25",b,4',
        b"# exported\nx,y\ncm,kg\n1.5,-2\n1000.25,4\n",
        b",x,y\n0,1.5,-2\n1,1000.25,4\n",
        b'"","x","y"\n"1",1.5,-2\n"2",1000.25,4\n',
        b"who,x,y\nAda,1.5,-2\nBo,1000.25,4\nTotal,1001.75,2\n",
        b"```csv\nx,y\n1.5,-2\n1000.25,4\n```\n",
        b"| x | y |\n|---|---|\n| 1.5 | -2 |\n| 1000.25 | 4 |\n",
        "x;y\n1,5;−2\n1000,25;4\n".encode(),
        b"x  y\n1.5  -2\n1000.25  4\n",
        "x\ty\n1.5\t−2\n1000.25\t4\n".encode("utf-16"),
    ],
)
def test_every_spelling_gives_the_same_numbers(data):
    names, values = read_numbers(data)
    assert names == ["x", "y"]
    assert values.tolist() == [[1.5, -2], [1000.25, 4]]


@pytest.mark.parametrize(
    "text",
    [
        "[[1.5, -2], [1000.25, 4]]",
        "[\n  [1.5, -2],\n  [1000.25, 4],\n]\n",
        str(np.array([[1.5, -2], [1000.25, 4]])),
        repr(np.array([[1.5, -2], [1000.25, 4]], dtype=np.float32)),
        "0,1\n1.5,-2.0\n1000.25,4.0\n",
        ",0,1\n0,1.5,-2\n1,1000.25,4\n",
    ],
)
def test_an_array_is_read_as_python_gives_it(text):
    assert read_numbers(text.encode())[1].tolist() == [[1.5, -2], [1000.25, 4]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"x;y\n1;2\n30;4.000\n", "Row 3, y: .* decimals or thousands"),
        (b"x\ty\n1\t2\n30\t4.000\n", "Row 3, y: .* decimals or thousands"),
        (b"PK\x03\x04", "as CSV"),
        pytest.param(b"1,2\n" * 300_000, "at most 200,000 rows", id="long"),
        pytest.param(b"1,2\n" * 3000 + b"1," * 3000, "at most 2,000,000 cells", id="one wide row"),
        (b"x;y\n1,234;2\n5,678;3\n", "decimals or thousands"),
        (b"x\n1,5\n2,5\n", "decimal comma"),
        (b"x;y\n1,5;2\n2.5;3\n", "Row 3, x: .* another decimal mark"),
        (b"x,y\n1,\n3,4\n5,6\n", "Row 2, y: the cell is empty"),
        (b"x,y\n1,2\n3,n/a\n5,6\n", "Row 3, y: “n/a” is not a number"),
        (b"x,y\n1,n/a\n3,4\n5,6\n", "Row 2, y: “n/a” is not a number"),
        (b"x,y\n1,2\n#N/A,4\n5,6\n", "Row 3, x: “#N/A” is not a number"),
        (b"x,y\n1,1e999\n", "too large"),
        (b"name\nAda\n", "no column of numbers"),
        (b"", "no column of numbers"),
    ],
)
def test_doubt_is_named_not_guessed(data, message):
    with pytest.raises(ValueError, match=message):
        read_numbers(data)


def test_a_caller_can_set_a_lower_limit():
    with pytest.raises(ValueError, match="over 100 rows"):
        read_numbers(b"1,2\n" * 2000, 100)


def test_rows_keep_their_numbers_and_text():
    assert read_rows(b'id;name\n\n007; "Lovelace, Ada"\n') == [
        ["id", "name"],
        [],
        ["007", "Lovelace, Ada"],
    ]


@given(
    arrays(float, st.tuples(st.integers(1, 5), st.integers(2, 4)), elements=st.floats(-1e9, 1e9)),
    st.sampled_from(",;\t|"),
)
def test_written_numbers_are_read_back(values, separator):
    text = "\n".join(separator.join(map(repr, row)) for row in values.tolist())
    assert np.array_equal(read_numbers(text.encode())[1], values)
