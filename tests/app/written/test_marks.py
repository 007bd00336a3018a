import dataclasses
from datetime import timedelta

import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st

from app.database import db
from app.models.base import now
from app.models.submissions import Marker
from app.models.written import Dispute
from app.practice import rules
from app.practice.rules import Feedback
from app.written import marks
from app.written.marksheet import marksheet
from grader.report import PointResult, Verdict
from grader.written import rubric_report
from tests.fixtures.study import answered

SLUG = "interview-restarts"
ANSWER = "The start is <b>random</b>.\nIt always finds\n  the best one. Try smarter seeds."
MARKS = {
    "random": {"earned": True, "sentence": "The start is <b>random</b>."},
    "local": {"contradicted": True, "sentence": "It always finds the best one."},
    "plusplus": {"earned": True, "uncertain": True, "sentence": "Try smarter seeds."},
}


def report_of(rubric, marked):
    points = [
        PointResult(id=p.id, text=p.text, bonus=p.bonus, **{"earned": False} | marked.get(p.id, {}))
        for p in rubric.points
    ]
    return rubric_report(rubric, points)


@pytest.fixture
def rubric(built):
    return built(SLUG)[1]


@pytest.fixture
def marked(client, install, rubric, monkeypatch):
    """Makes a marked answer: in practice, or else under the rules given."""

    def marked(**changes):
        def changed(user, exercise, number, at):
            practice = rules.rules_for(user, exercise, "")
            return dataclasses.replace(practice, context="test-1", **changes)

        monkeypatch.setitem(rules._contexts, "test", changed)
        report, context = report_of(rubric, MARKS), "test-1" if changes else ""
        return answered(client.user, install(SLUG), report, text=ANSWER, context=context)

    return marked


def standings(sheet):
    return {line.point.id: line.standing for part in sheet.sections for line in part.lines}


def test_the_marksheet_ties_each_point_to_its_words(rubric):
    sheet = marksheet(rubric, report_of(rubric, MARKS), ANSWER)
    assert [(s.text, s.standing, s.cited_by[0].number) for s in sheet.stretches if s.standing] == [
        ("The start is <b>random</b>.", "earned", 1),
        ("It always finds\n  the best one.", "contradicted", 2),
        ("Try smarter seeds.", "uncertain", 3),
    ]
    assert (standings(sheet)["best"], standings(sheet)["seed"]) == ("missing", "spare")


def test_the_rest_of_a_full_group_is_not_missing(rubric):
    sheet = marksheet(rubric, report_of(rubric, {"plusplus": {"earned": True}}), ANSWER)
    assert (standings(sheet)["best"], standings(sheet)["local"]) == ("spare", "missing")


@given(answer=st.text("ab (.\n", max_size=30), quotes=st.lists(st.text("ab (.", max_size=4)))
def test_the_stretches_are_the_whole_answer_however_quotes_overlap(built, answer, quotes):
    rubric = built(SLUG)[1]
    quoted = zip(rubric.points, quotes, strict=False)
    report = report_of(rubric, {p.id: {"earned": True, "sentence": quote} for p, quote in quoted})
    assert "".join(s.text for s in marksheet(rubric, report, answer).stretches) == answer


def test_an_answer_stays_text(client, marked):
    page = client.get(f"/submissions/{marked().id}").text
    assert '<mark class="earned">The start is &lt;b&gt;random' in page
    assert "<b>" not in page


def test_changing_one_mark_leaves_the_uncertain_one_undecided(client, marked):
    submission = marked()
    client.post(f"/submissions/{submission.id}/marks", data={"point-local": "earned"})
    assert (submission.verdict, submission.score) == (Verdict.PENDING, 2 / 3)
    assert submission.grading.marker == Marker.LEARNER
    client.post(f"/submissions/{submission.id}/marks", data={"point-plusplus": "earned"})
    assert submission.verdict == Verdict.PASSED
    assert not any(point.contradicted for point in submission.grading.report.points)


@pytest.mark.parametrize("changes", [{"for_credit": True}, {"feedback": Feedback.HELD}])
def test_no_self_marks_for_credit_or_while_feedback_is_held(client, marked, changes):
    submission = marked(**changes)
    marks.decide(submission, {"plusplus": False}, Marker.GRADER)
    reply = client.post(f"/submissions/{submission.id}/marks", data={"point-local": "earned"})
    assert (reply.status_code, submission.score) == (403, 1 / 3)


@pytest.mark.parametrize("action", ["marks", "disputes"])
def test_nobody_else_can_touch_the_marks(client_of, make_user, marked, action):
    assert client_of(make_user()).post(f"/submissions/{marked().id}/{action}").status_code == 404


def test_the_model_answer_follows_the_rules(client, marked, rubric):
    assert "A model answer" in client.get(f"/submissions/{marked().id}").text
    assert "A model answer" not in client.get(f"/submissions/{marked(solution=False).id}").text


def test_a_dispute_waits_for_staff_to_settle_it(learner, install, make_assignment, rubric):
    exercise = install(SLUG)
    closed = make_assignment(exercise, due_at=now() - timedelta(days=1))
    submission = answered(learner.user, exercise, report_of(rubric, MARKS), context=closed.context)
    url, form = f"/submissions/{submission.id}", {"point": "plusplus", "reason": "Last sentence."}
    assert learner.post(f"{url}/disputes", data=form).status_code == 403  # not yet marked
    marks.remark(submission, {"random"}, Marker.STAFF)
    assert learner.post(f"{url}/marks", data={"point-local": "earned"}).status_code == 403
    for bad in ({"reason": " "}, {"reason": "x" * 1001}, {"point": "other"}):
        assert learner.post(f"{url}/disputes", data=form | bad).status_code == 400
    assert learner.post(f"{url}/disputes", data=form).status_code == 303
    assert learner.post(f"{url}/disputes", data=form).status_code == 409
    assert "waiting for staff" in learner.get(url).text
    assert submission.score == 1 / 3

    marks.remark(submission, {"random", "plusplus"}, Marker.STAFF, reply="Fair enough.")
    assert "Fair enough." in learner.get(url).text
    assert submission.score == 2 / 3
    assert db.session.scalars(sa.select(Dispute)).one().resolved_at
