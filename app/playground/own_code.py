"""Who may run a `lloyd_step` of their own, and with what code they begin."""

import msgspec
import sqlalchemy as sa

from app.database import db
from app.errors import Refused
from app.jobs import queue
from app.models.accounts import User
from app.models.exercises import Exercise
from app.models.jobs import Job
from app.models.submissions import PRACTICE
from app.playground.scene import Scene
from app.playground.tasks import playground_duel
from app.practice import drafts, rules
from grader.sandbox import unavailable_reason

SLUG = "lloyd_step"
STARTER = '''\
def lloyd_step(X, C):
    """X is (n, 2) and C is (k, 2). Return each point's label, and the moved centroids."""
    # Assign: give each point the index of its nearest centroid.
    labels = np.zeros(len(X), dtype=int)
    # Update: move each centroid to the mean of its points, if it has any.
    centroids = C.copy()
    return labels, centroids
'''


class Attempt(msgspec.Struct, frozen=True):
    scene: Scene
    code: str


def refusal(user: User) -> str | None:
    """Comparing with the reference would give away an exercise that is being held back."""
    exercise = _exercise()
    return (exercise and rules.withheld(user).get(exercise.id)) or unavailable_reason()


def latest(user: User) -> str:
    exercise = _exercise()
    draft = exercise and drafts.find(user, exercise, PRACTICE)
    return draft.text if draft else STARTER


def enqueue(user: User, attempt: Attempt) -> Job:
    if reason := refusal(user):
        raise Refused(reason, 403)
    drafts.check_text(attempt.code)
    attempt.scene.first_centroids()  # refuses here what the job could not start on
    scene = msgspec.to_builtins(attempt.scene)
    return queue.enqueue(playground_duel, user.id, scene=scene, source=attempt.code)


def _exercise() -> Exercise | None:
    return db.session.scalar(sa.select(Exercise).filter_by(slug=SLUG))
