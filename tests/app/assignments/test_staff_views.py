from datetime import UTC, datetime

import pytest

from app.assignments import terms
from app.catalogue import versions

FORM = {
    "title": "Week 1",
    "points": 10,
    "opens_at": "2027-03-01T09:00",
    "due_at": "2027-04-01T09:00",
    "late_penalty": 0,
    "keep": "best",
    "release": "at_once",
}


def test_times_are_typed_on_the_courses_clock(instructor, course):
    instructor.post(f"/courses/{course.id}/assignments/new", data=FORM | {"slip_days": ""})
    [made] = terms.assignments_of(course, drafts=True)
    assert made.opens_at == datetime(2027, 3, 1, 9, tzinfo=UTC)
    assert made.due_at == made.closes_at == datetime(2027, 4, 1, 8, tzinfo=UTC)
    assert "2027-04-01T09:00" in instructor.get(f"/courses/1/assignments/{made.id}/edit").text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"due_at": "2027-03-28T01:30"}, "The clocks skip 01:30"),
        ({"due_at": "2027-02-01T09:00"}, "after it opens"),
        ({"due_at": "9999-12-31T23:59"}, "Check the year"),
        ({"points": "nan"}, "between 0 and"),
        ({"late_penalty": 10}, "needs time for late work"),
    ],
)
def test_bad_terms_are_explained(instructor, course, change, message):
    assert message in instructor.post("/courses/1/assignments/new", data=FORM | change).text
    assert not terms.assignments_of(course, drafts=True)


def test_pools_are_fair_and_fixed_once_begun(
    instructor, learner, questions, make_assignment, make_attempt
):
    work, url = make_assignment(*questions), "/courses/1/assignments/1/items"
    row = {"position": 1, "weight": 2, "pool": "A"}
    form = {f"{item}-{name}": value for item in (1, 2) for name, value in row.items()}
    assert "one weight" in instructor.post(url, data=form | {"2-weight": 3}).text
    instructor.post(url, data=form)
    assert work.draws == {"A": 1}
    make_attempt(learner.user, work.items[-1], 1.0)
    assert instructor.post(url, data=form | {"draw-A": 2}).status_code == 409
    assert instructor.post(url, data=form | {"remove": 3}).status_code == 409
    assert instructor.post(url, data=form | {"3-position": 1, "3-weight": 0}).status_code == 302


def test_a_new_version_leaves_the_assignment_alone(instructor, questions, make_assignment):
    [item] = make_assignment(questions[0]).items
    old = item.version
    versions.publish(new := versions.add(questions[0], versions.folder_of(old), old.built))
    page = instructor.get("/courses/1/assignments/1").text
    assert "A newer version exists" in page
    assert "/courses/1/exercises/new?copy=question-1" in page
    assert item.version_id == old.id
    instructor.post("/courses/1/assignments/1/items", data={"latest": item.id})
    assert item.version_id == new.id


def test_an_extension_to_a_time_that_the_clocks_skip_is_explained(instructor, learner):
    instructor.post("/courses/1/assignments/new", data=FORM)
    page = instructor.post(
        "/courses/1/assignments/1/extensions", data={"due_at": "2027-03-28T01:30"}
    )
    assert "The clocks skip 01:30" in page.text


def test_a_pools_exercise_is_not_advised_a_weight_that_would_be_refused(
    instructor, learner, questions, make_assignment, make_attempt
):
    work = make_assignment(*questions)
    cells = {"position": 1, "weight": 1, "pool": "p"}
    form = {f"{item.id}-{name}": value for item in work.items for name, value in cells.items()}
    address = f"/courses/{work.course_id}/assignments/{work.id}/items"
    instructor.post(address, data=form)
    make_attempt(learner.user, work.items[0], 1)
    refusal = instructor.post(address, data=form | {"remove": work.items[1].id})
    assert refusal.status_code == 409
    assert "Regrade it, or excuse it" in refusal.text
