import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.quiz.numbers import Unreadable, read_number

FINITE = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (2.67, ["2.67", "2,67", " 2. 67 \r\n", "+2.67", "≈ 2.67", "=2,67", "267e-2", "２.６７"]),
        (2.67, ["\u202d2.67\u202c", "np.float64(2.67)", "array(2.67)", "2.67.", "２．６７"]),
        (4, ["k = 4", "K=4", "x≈4", "inertia = 8/2", "v_0 = 4", "θ = 4", "E(X) = 4"]),
        (0.0012, ["1.2 × 10⁻³", "1,2·10⁻³"]),
        (2.667, ["2.667", "2,6670"]),
        (8 / 3, ["8/3", "8 / 3", "2 2/3", "8÷3", "16,0/6"]),
        (-8 / 3, ["-8/3", "−8/3", "8/-3", "- 2 2/3"]),
        (0.001, ["1e-3", "1E-03", "1 e -3", "1 × 10^-3", "1x10^−3", "1*10**-3", "0,001", ".001"]),
        (0.52, ["52%", "52 %", "52,0\u00a0%", ",52"]),
        (38400, ["38400", "38 400", "38\u202f400", "38'400", "38_400", "38,400.0", "38.400,0"]),
        (1234567, ["1,234,567", "1.234.567", "1 234 567", "1234567."]),
        (1234.567, ["1234,567", "1 234,567", "1,234.567"]),
        (1 / 3, ["1 000/3 000"]),
    ],
)
def test_reads_numbers_as_people_type_them(value, spellings):
    assert {text: read_number(text) for text in spellings} == pytest.approx(
        dict.fromkeys(spellings, value)
    )


@pytest.mark.parametrize(
    ("unit", "value", "spellings"),
    [
        ("GB", 40, ["40 GB", "40gb", "40", "40 GB.", "np.int64(40) GB"]),
        ("%", 52, ["52%", "52", "52%.", "52 ％"]),
        ("percent", 52, ["52%", "52 per cent"]),
        ("% a year", 52, ["52%", "52% a year"]),
        ("$", 1250.5, ["$1,250.50", "$ 1250.5", "1250.5$"]),
        ("€", -5, ["-€5", "€-5", "−5 €"]),
        ("m/s²", 9.81, ["9.81 m/s²", "9.81 m/s^2", "9.81 m / s2"]),
        ("m/s^2", 9.81, ["9.81 m/s²"]),
        ("\u00b5m", 5, ["5 \u03bcm"]),
        ("°C", 25, ["25 ºC", "25° C"]),
    ],
)
def test_the_unit_is_optional(unit, value, spellings):
    assert {text: read_number(text, unit) for text in spellings} == dict.fromkeys(spellings, value)


@pytest.mark.parametrize("text", ["2,667", "-2,667", "2,667%", "2,667/2", "2, 667"])
def test_asks_when_a_comma_could_mean_either(text):
    with pytest.raises(Unreadable, match=r"`2\.667` or `2667`"):
        read_number(text)


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", "two", "1 2", "1\n2", "1,2,3", "1.2.3", "1/0", "1/2/3", "1+1", "2-3", "--1"),
        *("nan", "inf", "1e999", "10²", "2½", "0x10", "40 MB", "%", "9" * 101, ".", "1e"),
    ],
)
def test_never_guesses(text):
    with pytest.raises(Unreadable):
        read_number(text, "GB")


@given(FINITE)
def test_reads_whatever_python_prints(value):
    assert read_number(repr(value)) == value


@given(st.integers(0, 10**12), st.sampled_from([",.2f", "_.2f", ".2f"]), st.booleans())
def test_reads_either_convention_with_two_decimals(cents, form, continental):
    text = format(cents / 100, form)
    if continental:
        text = text.translate(str.maketrans(",.", ".,"))
    assert read_number(text) == cents / 100


@given(st.text("0123456789.,'_ /%e+-x^*", max_size=12) | st.text())
def test_any_text_is_a_finite_number_or_a_question(text):
    try:
        assert math.isfinite(read_number(text))
    except Unreadable as error:
        assert str(error)
