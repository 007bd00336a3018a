import sqlalchemy as sa

from app import bundled
from app.database import db
from app.interviews import lifecycle
from tests.fixtures.study import answered


def test_no_page_asks_more_as_history_grows(client, install):
    install(*(slug for slug in bundled.paths() if slug.startswith("quiz-")))
    statements = []
    sa.event.listen(db.engine, "before_cursor_execute", lambda *_: statements.append(None))

    def counts_after_an_interview(minutes):
        interview = lifecycle.start(client.user, minutes)
        for task in interview.tasks:
            answered(client.user, task.version.exercise, 0, context=interview.context, days_ago=2)
        lifecycle.finish(client.user, interview.id)
        counts = []
        for path in ("/interview", f"/interview/{interview.id}", "/review", "/progress"):
            client.get(path)  # a version is read only the first time that it is needed
            statements.clear()
            assert client.get(path).status_code == 200
            counts.append(len(statements))
        return counts

    assert counts_after_an_interview(15) == counts_after_an_interview(45)
