import pytest
import sqlalchemy as sa

from app.courses.access import membership_of
from app.database import db
from app.errors import Refused
from app.gradebook import book, overrides
from app.models.assignments import Extension, Override, Release
from app.models.base import now
from app.models.courses import Role
from grader.report import Verdict
from tests.fixtures.courses import DAY, store
from tests.fixtures.grades import scored, trail


@pytest.fixture
def item(questions, make_assignment):
    return make_assignment(questions[0]).items[0]


@pytest.fixture
def page(course, learner, item):
    member = membership_of(learner.user.id, course.id)
    return f"/courses/{course.id}/gradebook/learners/{member.id}/{item.id}"


def test_from_the_class_down_to_a_submission(instructor, learner, course, item, page, make_attempt):
    submission = make_attempt(learner.user, item, 0.5, text="<b>7</b>")
    book_page = f"/courses/{course.id}/gradebook"
    assert page.rsplit("/", 1)[0] in instructor.get(book_page).text
    assert page in instructor.get(f"{book_page}?assignment={item.assignment_id}").text
    assert f"/gradebook/submissions/{submission.id}" in instructor.get(page).text
    assert "&lt;b&gt;7" in instructor.get(f"{book_page}/submissions/{submission.id}").text


def test_another_courses_work_is_not_found(
    instructor, learner, item, make_attempt, make_course, enrol
):
    submission, other = make_attempt(learner.user, item, 1), make_course("Other")
    enrol(Role.INSTRUCTOR, instructor.user, other)
    member = enrol(user=learner.user, course=other)
    for path in [f"submissions/{submission.id}", f"learners/{member.id}/{item.id}"]:
        assert instructor.get(f"/courses/{other.id}/gradebook/{path}").status_code == 404


def test_overrides_and_comments_leave_a_trail(instructor, learner, course, item, page):
    instructor.post(page, data={"score": "87,5 %", "comment": "<i>Well</i> argued", "revision": 0})
    assert scored(learner.user, item).score == 0.875
    assert "&lt;i&gt;Well" in learner.get(f"/courses/{course.id}/grades").text
    instructor.post(page, data={"excused": "on", "revision": 2})
    assert scored(learner.user, item).excused
    assert trail() == [
        "Override changed from none to 87.5%.",
        "Comment: <i>Well</i> argued",
        "Override changed from 87.5% to excused.",
        "Comment removed.",
    ]
    assert "87.5% to excused" in instructor.get(f"/courses/{course.id}/gradebook/trail").text


@pytest.mark.parametrize(("form", "code"), [({"score": "lots"}, 400), ({"revision": 7}, 409)])
def test_a_refused_override_keeps_what_was_typed(instructor, page, form, code):
    response = instructor.post(page, data={"comment": "A long thought", "revision": 0} | form)
    assert (response.status_code, trail()) == (code, [])
    assert "A long thought" in response.text


@pytest.mark.parametrize("text", ["-1", "100.1", "nan", "1e2", "1,000.5", "3/4"])
def test_what_is_no_percentage_is_refused(text):
    with pytest.raises(Refused):
        overrides.read_score(text)


def test_a_learner_sees_nothing_unreleased(
    learner, course, questions, make_assignment, make_attempt
):
    [held] = make_assignment(questions[0], release=Release.HELD, due_at=now() - DAY).items
    [shown] = make_assignment(questions[1], due_at=now() - DAY).items
    make_assignment(questions[2], minutes=30)
    make_attempt(learner.user, held, 0.37, at=now() - 2 * DAY)
    make_attempt(learner.user, shown, 0.81, at=now() - 2 * DAY)
    store(Override(item_id=held.id, user_id=learner.user.id, comment="Held back"))
    text = learner.get(f"/courses/{course.id}/grades").text
    assert text.count("81%") == 3  # the exercise, its assignment and the total
    assert not [word for word in ("37%", "Held back", "Question 3") if word in text]


def test_work_counts_once_it_is_due_for_that_learner(course, enrol, questions, make_assignment):
    past, coming = make_assignment(questions[0], due_at=now() - DAY), make_assignment(questions[1])
    usual, extended = enrol(), enrol()
    store(Extension(assignment_id=past.id, user_id=extended.user_id, due_at=now() + DAY))
    rows = book.rows(course, [past, coming], [usual, extended])
    assert [(row.score(past.id), row.score(coming.id), row.total) for row in rows] == [
        (0, None, 0),
        (None, None, None),
    ]


@pytest.mark.parametrize("path", ["gradebook", "gradebook/trail", "gradebook/export/file"])
def test_queries_do_not_grow_with_rows(instructor, course, item, enrol, make_attempt, path):
    statements, counts = [], []
    sa.event.listen(db.engine, "before_cursor_execute", lambda *_: statements.append(1))
    for more in (1, 1, 6):
        for member in (enrol() for _ in range(more)):
            make_attempt(member.user, item, 1)
            overrides.save(item, member, instructor.user, overrides.Ruling(0.5), "", 0)
        statements.clear()
        assert instructor.get(f"/courses/{course.id}/{path}").status_code == 200
        counts.append(len(statements))
    assert counts[1] == counts[2]


@pytest.mark.parametrize("release", [Release.AT_ONCE, Release.HELD])
def test_a_learner_is_not_told_that_unmarked_work_scored_nothing(
    learner, course, questions, make_assignment, make_attempt, release
):
    [item] = make_assignment(questions[0], due_at=now() - DAY, release=release).items
    make_attempt(learner.user, item, 0, now() - 2 * DAY, verdict=Verdict.PENDING)
    listed, grades = (learner.get(f"/courses/{course.id}{path}").text for path in ("", "/grades"))
    assert "entry-score" not in listed
    said = ["Awaiting marks" in listed, "marks to come" in grades, "points, so far" in grades]
    assert said == [release == Release.AT_ONCE] * 3
