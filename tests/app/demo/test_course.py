import re

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from app.cli.commands import demo
from app.database import db
from app.demo import course
from app.errors import Refused
from app.models.accounts import User
from app.models.courses import Course
from app.models.submissions import Submission
from app.operations import people
from tests.fixtures.web import PASSWORD


def test_the_sample_course_is_made_once_and_can_be_removed(app, make_user, monkeypatch):
    def run(*arguments):
        return CliRunner().invoke(demo.command, arguments, catch_exceptions=False).stdout

    def count(table):
        return db.session.scalar(sa.select(sa.func.count()).select_from(table))

    monkeypatch.setattr(demo.Settings, "from_environment", lambda: app.config["SETTINGS"])
    admin = make_user("real", is_admin=True)
    run()
    made = count(Submission)
    link, _ = re.findall(r"/password/\S+", run())
    assert (count(Course), count(Submission)) == (1, made)
    for user in db.session.scalars(sa.select(User).where(User.username != "real")):
        assert (user.password_hash, user.may_teach, user.last_name) == (None, False, "(sample)")
    outcomes = sa.select(Submission.verdict, Submission.mistake).join(Submission.exercise)
    outcomes = db.session.execute(outcomes.filter_by(slug="sqdist")).all()
    assert {("passed", None), ("wrong", None), ("wrong", "absolute_differences")} <= set(outcomes)

    client = app.test_client()
    home = client.post(link, data={"password": PASSWORD}).location
    assert "Amara (sample)" in client.get(f"{home}/gradebook").text
    assert app.test_client().get(link).status_code == 404

    sample = course.find()
    for user in (sample.instructor, sample.learner):
        with pytest.raises(Refused, match="demo --remove"):
            people.delete(admin, user)

    run("--remove")
    assert [count(table) for table in (Course, Submission, User)] == [0, 0, 1]
