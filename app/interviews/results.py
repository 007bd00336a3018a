"""How finished interviews went, by task and by topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from app.database import db
from app.models.accounts import User
from app.models.exercises import Exercise
from app.models.interviews import Format, Interview, InterviewTask
from app.models.jobs import Job
from app.models.submissions import Submission
from app.review.mastery import SOUND, Standing, Topic
from grader.report import Verdict


@dataclass(frozen=True)
class TaskResult:
    task: InterviewTask
    answer: Submission | None
    """The last that could be read, or failing that the last."""

    @property
    def exercise(self) -> Exercise:
        return self.task.version.exercise

    @property
    def verdict(self) -> Verdict | None:
        return self.answer.verdict if self.answer else None

    @property
    def score(self) -> float:
        if self.task.format == Format.BUG:  # the code passed most cases before it was touched
            return float(self.verdict == Verdict.PASSED)
        return (self.answer.score or 0.0) if self.answer else 0.0


@dataclass(frozen=True)
class Results:
    tasks: list[TaskResult]

    @property
    def counted(self) -> list[TaskResult]:
        """All but those that we failed to grade."""
        return [task for task in self.tasks if task.verdict != Verdict.FAULT]

    @property
    def score(self) -> float:
        """Tasks count equally."""
        return fmean([task.score for task in self.counted] or [0])

    @property
    def answered(self) -> list[TaskResult]:
        return [task for task in self.tasks if task.answer]

    @property
    def ungraded(self) -> list[TaskResult]:
        return [task for task in self.answered if task.verdict is None]

    @property
    def unmarked(self) -> list[TaskResult]:
        """Those with points for the learner to decide, which can only raise the score."""
        return [task for task in self.tasks if task.verdict == Verdict.PENDING]

    @property
    def is_provisional(self) -> bool:
        return bool(self.ungraded or self.unmarked)

    @property
    def shortfalls(self) -> list[TaskResult]:
        return [task for task in self.tasks if task.score < SOUND]

    def awaited_jobs(self) -> Sequence[int]:
        answers = [task.answer.id for task in self.ungraded if task.answer]
        return db.session.scalars(sa.select(Job.id).where(Job.submission_id.in_(answers))).all()

    def by_topic(self, standing: Standing) -> list[tuple[Topic, Results]]:
        """The weakest first."""
        parts = []
        for topic in standing.topics:
            members = {item.exercise.id for item in topic.items}
            if tasks := [task for task in self.counted if task.exercise.id in members]:
                parts.append((topic, Results(tasks)))
        return sorted(parts, key=lambda part: part[1].score)


def results_of(user: User, interviews: Sequence[Interview]) -> list[Results]:
    """One query, however many interviews there are."""
    submitted = db.session.scalars(
        sa.select(Submission)
        .where(Submission.user_id == user.id, Submission.text != "")
        .where(Submission.context.in_(interview.context for interview in interviews))
        .order_by(Submission.spends_attempt, Submission.id)
        .options(joinedload(Submission.grading))
    )
    last = {(each.context, each.version_id): each for each in submitted}
    return [
        Results([TaskResult(t, last.get((each.context, t.version_id))) for t in each.tasks])
        for each in interviews
    ]
