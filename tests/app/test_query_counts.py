"""No address makes more queries for having more to show."""

import pytest
import sqlalchemy as sa

from app.assignments import extensions, terms
from app.assignments.scoring import Ruling
from app.authoring import folders, manuscripts, publishing
from app.database import db, writing
from app.gradebook import overrides
from app.models.assignments import Item
from app.models.base import now
from app.models.courses import Role
from app.models.grades import Pair
from app.tokens import tokens
from grader.folder import Kind
from tests.fixtures.courses import DAY, store
from tests.fixtures.world import unmarked

READERS = ("learner", "instructor", "admin")
LEFT_OUT = {
    *("jobs.show", "api.get_publication"),  # poll for as long as they wait
    "operations.export_account",  # asks each exercise's own rules what may be shown
}


@pytest.fixture
def grow(world, runtime, course, enrol, make_course, make_assignment, make_attempt):
    """Adds one more of everything that a page lists."""
    learner, instructor = world.users["learner"], world.users["instructor"]
    homework = next(each for each in terms.assignments_of(course) if not each.is_exam)
    code, written = homework.items[:2]

    def grow(number):
        member = enrol(sections=[f"Lab {number}"], student_id=str(number), made_account=True)
        enrol(Role.ASSISTANT)
        another = make_course(f"Course {number}")
        enrol(user=learner, course=another), enrol(Role.INSTRUCTOR, instructor, another)
        folder = folders.scaffold(Kind.QUIZ, f"question-{number}", f"Question {number}")
        own = manuscripts.create(course, folder, member.user)
        publishing.publish(own, folder, 0, member.user_id, runtime, lambda *_: None)
        past = make_assignment(own.exercise, due_at=now() - number * DAY)
        with writing():
            homework.items.append(
                Item(exercise=own.exercise, version_id=own.exercise.version_id, position=9)
            )
        tries = []
        for user in (member.user, learner):
            make_attempt(user, past.items[0], 1, text="1")
            make_attempt(user, written, 0, text="By chance.", **unmarked(written.exercise))
            tries.append(make_attempt(user, code, 0.1, behaviour=f"b{number}"))
            make_attempt(user, code, 0.1, behaviour="b")
        shares = {"first_share": 1, "second_share": 1, "alike": 2, "rank": number}
        store(Pair(item_id=code.id, first_id=tries[0].id, second_id=tries[1].id, **shares))
        overrides.save(code, member, instructor, Ruling(0.5), "Close.", 0)
        extensions.grant(homework, [member], extra_attempts=1)
        tokens.issue(learner, f"Laptop {number}")

    return grow


def test_no_page_asks_more_as_a_course_grows(world, client_of, grow):
    statements = []
    sa.event.listen(db.engine, "before_cursor_execute", lambda *_: statements.append(None))
    rules = [r for r, method in world.routes() if method == "GET" and r.endpoint not in LEFT_OUT]
    clients = {name: client_of(world.users[name]) for name in READERS}
    bearers = {name: f"Bearer {tokens.issue(world.users[name], 'Test')}" for name in READERS}

    def ask(reader, rule):
        headers = {"Authorization": bearers[reader]} if rule.rule.startswith("/api") else {}
        statements.clear()
        return clients[reader].get(world.address(rule), headers=headers).status_code

    def counts(asked):
        return {(who, rule.rule): ask(who, rule) and len(statements) for who, rule in asked}

    grow(1)
    shown = [(who, rule) for who in READERS for rule in rules if ask(who, rule) == 200]
    few = counts(shown)
    grow(2), grow(3)
    counts(shown)  # a version is read only the first time that it is needed
    assert len(shown) > 100
    assert counts(shown) == few
