from app.database import db, writing
from app.errors import Refused
from app.insight import similarity
from app.jobs import queue
from app.jobs.registry import Work, task
from app.models.assignments import Item
from app.models.grades import Comparison
from app.models.jobs import Job, Priority, State


def start_comparing(item: Item, textbook: str) -> None:
    if len(textbook) > similarity.MAX_TEXTBOOK:
        raise Refused(
            f"Textbook code can have at most {similarity.MAX_TEXTBOOK:,} characters.", 413
        )
    with writing(item):
        comparison = db.session.get(Comparison, item.id) or Comparison(item_id=item.id)
        if (running := job_of(comparison)) and running.state == State.OPEN:
            raise Refused("A comparison is already running. Wait for it to finish.", 409)
        job = queue.enqueue(compare_answers, None, item_id=item.id)
        db.session.flush()
        comparison.textbook, comparison.job_id = textbook, job.id
        db.session.add(comparison)


def job_of(comparison: Comparison) -> Job | None:
    return db.session.get(Job, comparison.job_id or 0)


@task(Priority.PUBLISH)
def compare_answers(work: Work, item_id: int) -> None:
    if comparison := db.session.get(Comparison, item_id):
        similarity.make_report(comparison, db.session.get_one(Item, item_id), work.progress)
