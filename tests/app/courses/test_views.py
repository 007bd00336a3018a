from datetime import UTC, datetime

from app.assignments import terms
from app.catalogue import versions
from app.courses import people
from app.courses.access import membership_of
from app.database import db, writing
from app.models.authoring import Manuscript
from app.models.courses import Course, Role
from app.models.grades import NamedMistake
from tests.fixtures.courses import store


def test_only_those_who_may_teach_start_courses(client, instructor):
    form = {"title": "New", "time_zone": "Asia/Tokyo"}
    assert client.post("/courses/new", data=form).status_code == 403
    assert "Ask an administrator" in client.get("/courses").text
    assert "New exam" in instructor.post("/courses/new", data=form, follow_redirects=True).text


def test_roles(course, learner, client, enrol, client_of, make_user):
    assistant = client_of(enrol(Role.ASSISTANT).user)
    visitors = [client, learner, assistant, client_of(make_user(is_admin=True))]
    expected = {"/people": [404, 403, 200, 200], "/settings": [404, 403, 403, 200]}
    for path, codes in expected.items():
        assert [each.get(f"/courses/{course.id}{path}").status_code for each in visitors] == codes


def test_the_last_instructor_stays(course, instructor):
    url = f"/courses/{course.id}/people/{membership_of(instructor.user.id, course.id).id}"
    assert instructor.post(url, data={"role": "learner"}).status_code == 409
    assert instructor.post(f"{url}/remove").status_code == 409


def test_changing_several_people(course, instructor, enrol):
    first, second = enrol(student_id="001"), enrol(student_id="002")
    url, form = f"/courses/{course.id}/people", {"action": "extra_time", "extra_time": 25}
    assert (
        "No single learner matches 009"
        in instructor.post(url, data=form | {"listed": "001 009"}).text
    )
    assert first.extra_time == 0
    instructor.post(url, data=form | {"listed": "001"})
    instructor.post(url, data={"action": "sections", "section_names": "B", "member": second.id})
    assert [(m.extra_time, m.sections) for m in (first, second)] == [(25, []), (0, ["B"])]


def test_a_copy_keeps_clock_times_and_has_its_own_exercises(
    course, instructor, learner, questions, make_assignment
):
    with writing():
        questions[0].course_id = course.id
    store(Manuscript(exercise_id=questions[0].id, files=b"kept"))
    told = {"behaviour": "b", "name": "Sums", "explanation": ""}
    store(NamedMistake(course_id=course.id, exercise_id=questions[0].id, **told))
    winter = datetime(2027, 1, 11, 17, tzinfo=UTC)
    make_assignment(*questions[:2], opens_at=winter.replace(day=4), due_at=winter)
    instructor.post(f"/courses/{course.id}/copy", data={"title": "Summer", "starts": "2027-06-07"})
    copy = db.session.get_one(Course, course.id + 1)
    [assignment] = terms.assignments_of(copy, drafts=True)
    assert (assignment.due_at, assignment.published) == (
        datetime(2027, 6, 14, 16, tzinfo=UTC),
        False,
    )
    own, bundled = assignment.items
    assert (own.exercise.course_id, bundled.exercise) == (copy.id, questions[1])
    assert own.exercise.version_id == own.version_id
    assert versions.folder_of(own.version).about.title == "Question 1"
    assert people.count(people.members(copy)) == 1
    assert db.session.get_one(NamedMistake, 2).exercise_id == own.exercise_id
    assert db.session.get_one(Manuscript, own.exercise_id).files == b"kept"


def test_a_course_with_work_is_not_deleted(
    course, instructor, learner, questions, make_assignment, make_attempt
):
    attempt = make_attempt(learner.user, make_assignment(questions[0]).items[0], None)
    url = f"/courses/{course.id}"
    assert instructor.post(f"{url}/delete").status_code == 409
    with writing():
        db.session.delete(attempt)
    instructor.post(f"{url}/delete")
    assert instructor.get(url).status_code == 404


def test_a_section_with_a_comma_in_its_name_stays_whole(instructor, course, enrol):
    first, second = enrol(sections=["Lab 1, Tuesday"]), enrol()
    url = f"/courses/{course.id}/people"
    form = {"role": "learner", "section_names": "Lab 1, Tuesday", "extra_time": "25"}
    instructor.post(f"{url}/{first.id}", data=form)
    form = {"action": "sections", "member": second.id, "section_names": "B; Lab 1, Tuesday, Lab 1"}
    instructor.post(url, data=form)
    assert (first.extra_time, first.sections) == (25, ["Lab 1, Tuesday"])
    assert second.sections == ["B", "Lab 1", "Lab 1, Tuesday"]
