import pytest

from app.cli import reports
from grader.records import record_of
from grader.report import Report, Verdict


@pytest.mark.parametrize(
    ("verdict", "outcome"),
    [(Verdict.WRONG, "wrong 0%"), (Verdict.PENDING, "pending"), (Verdict.FAULT, "fault")],
)
def test_no_zero_is_shown_that_was_not_earned(capsys, verdict, outcome):
    record = record_of(Report(verdict=verdict, score=0.0, message="Why."))
    reports.echo({"file": "mine.py", **record}, as_json=False, in_full=True)
    assert capsys.readouterr().out == f"mine.py: {outcome}  Why.\n"
