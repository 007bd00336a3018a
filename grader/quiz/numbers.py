"""Numbers as people type them."""

import math
import re

MAX_LENGTH = 100

_SIGNS = str.maketrans(
    "º−–×x·÷⁄’％．，－／⁻⁰¹²³⁴⁵⁶⁷⁸⁹",
    "°--***//'%.,-/-0123456789",
    "\u200b\u200e\u200f\u202c\u202d\u2060\ufeff",  # calculators copy these unseen
)
_NAME = re.compile(r"^[^\W\d][\w()|]* ?[=≈]")
_PERCENT = re.compile(r"%|per ?cent")
_RAISED = re.compile(r"[⁻⁰¹²³⁴-⁹]+")
_NUMPY = re.compile(r"(?:np\.\w+|array)\((.*)\)")
_MIXED = re.compile(r"([+-]?) ?(\d+) (\d{1,2}) ?/ ?(\d+)")
_SPACE_BY_SIGN = re.compile(r"(?<!\d) | (?!\d)")
_TERM = re.compile(r"([+-]?)([\d.,'_ ]+)(?:(?:e|\*10(?:\^|\*\*))([+-]?\d+))?")
_DECIMAL = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'_ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?")
_EITHER = re.compile(r"([1-9]\d{0,2}),(\d{3})")


class Unreadable(Exception):
    """A response cannot be graded as it stands. The message asks the learner for another."""


def read_number(text: str, unit: str = "") -> float:
    """The value of a decimal, fraction or percentage, with or without the question's `unit`."""
    typed = " ".join(text.split())
    if not typed:
        raise Unreadable("Type a number first.")
    if len(typed) > MAX_LENGTH:
        raise Unreadable(f"That is too long for a number: use at most {MAX_LENGTH} characters.")
    try:
        value = _value(_without_unit(_bare(typed), _bare(unit)))
    except ValueError, ZeroDivisionError:
        value = math.nan
    if not math.isfinite(value):
        measure = f" in {unit}" if unit else ""
        raise Unreadable(
            f"“{typed}” cannot be read as a number. "
            f"Type one number{measure}, in a form such as `1.25`, `5/4` or `1e-3`."
        )
    return value


def _bare(text: str) -> str:
    """In ASCII signs, without what a sentence puts round a number."""
    text = _RAISED.sub(r"^\g<0>", _NAME.sub("", text.casefold()))
    return text.translate(_SIGNS).strip("=≈~ ").removesuffix(".")


def _without_unit(text: str, unit: str) -> str:
    """The unit comes last or, as with money, first. Its spaces and carets are optional."""
    spelt = " ?".join(map(re.escape, unit.replace(" ", ""))).replace(r"\^", r"\^?")
    if _PERCENT.match(unit):
        spelt = f"(?:{spelt}|%)"  # which must not then divide by 100
    return re.sub(rf"^([+-]?) ?{spelt}|{spelt}$", r"\1", text).strip()


def _value(text: str) -> float:
    if printed := _NUMPY.fullmatch(text):
        text = printed[1]
    if text.endswith("%"):
        return _fraction(text[:-1].strip()) / 100
    return _fraction(text)


def _fraction(text: str) -> float:
    if mixed := _MIXED.fullmatch(text):
        sign, whole, above, below = mixed.groups()
        return math.copysign(int(whole) + int(above) / int(below), float(f"{sign}1"))
    above, slash, below = _SPACE_BY_SIGN.sub("", text).partition("/")
    return _term(above) / _term(below) if slash else _term(above)


def _term(text: str) -> float:
    term = _TERM.fullmatch(text)
    if term is None:
        raise ValueError(text)
    sign, digits, exponent = term.groups()
    return float(f"{sign}{_plain(digits)}e{exponent or 0}")


def _plain(digits: str) -> str:
    """Without grouping, and with a point as the decimal mark. A lone point is always one."""
    if either := _EITHER.fullmatch(digits):
        before, after = either.groups()
        raise Unreadable(
            f"Does “{digits}” mean `{before}.{after}` or `{before}{after}`? "
            "Type it in one of those ways."
        )
    if _DECIMAL.fullmatch(digits):
        return digits.replace(",", ".")
    if grouped := _GROUPED.fullmatch(digits):
        whole, separator, decimals = grouped.groups()
        return f"{whole.replace(separator, '')}.{decimals or 0}"
    raise ValueError(digits)
