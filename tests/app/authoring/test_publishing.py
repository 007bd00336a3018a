import base64
import io
from datetime import timedelta

import pytest
import sqlalchemy as sa

from app.authoring import folders, publishing, tasks
from app.catalogue import listing, versions
from app.courses import copying
from app.database import db
from app.models.courses import Role
from app.models.exercises import Exercise, Version
from app.models.submissions import Submission
from grader.folder import Folder, Kind
from tests.fixtures.database import both_engines

pytestmark = pytest.mark.usefixtures("grading")

CENTRE = "def centre(x):\n    return x - x.sum() / len(x)\n"


class Editor:
    """Does what the editor's page does."""

    def __init__(self, client, course, slug):
        self.client, self.url = client, f"/courses/{course.id}/exercises/{slug}"
        self.state = client.get(f"{self.url}/draft").json

    def save(self, **changes):
        body = {"revision": self.state["revision"], **changes}
        response = self.client.put(f"{self.url}/draft", json=body)
        self.state = response.json if response.status_code == 200 else self.state
        return response

    def build(self, action="publish"):
        body = {"revision": self.state["revision"]}
        return self.client.follow(self.client.post(f"{self.url}/{action}", json=body))


@pytest.fixture
def start(instructor, course):
    def start(title="Centre", **fields):
        made = instructor.post(
            f"/courses/{course.id}/exercises/new", data={"title": title, **fields}
        )
        return Editor(instructor, course, made.location.split("/")[-2])

    return start


def count(table):
    return db.session.scalar(sa.select(sa.func.count()).select_from(table))


@pytest.mark.parametrize("kind", [Kind.CODE, Kind.QUIZ, Kind.LESSON])
def test_a_scaffold_can_be_tried_and_published(start, instructor, kind):
    editor = start(kind=kind)
    assert "Trying your draft" in instructor.get(editor.build("try")["location"]).text
    assert editor.build()["number"] == editor.build()["number"] == 1


def test_a_broken_exercise_is_not_published(start):
    editor = start(kind="code")
    editor.save(texts={"starter.py": CENTRE})
    reply = editor.build()
    assert reply["number"] is None
    assert "starter" in reply["html"]
    assert listing.named("centre").version_id is None


def test_a_statement_left_from_another_function_is_pointed_out(start):
    editor = start(kind="code")
    editor.save(texts={"solution.py": "def double(x):\n    return 2 * x\n"})
    assert "never names <code>double</code>" in editor.build()["html"]


def test_learners_get_it_only_once_it_is_opened(start, instructor, learner, client):
    editor = start(kind="code")
    trial = editor.build("try")["location"]
    editor.build()
    assert learner.get("/exercises/centre").status_code == 404
    assert learner.get(trial).status_code == 403
    instructor.post(f"{editor.url}/practice", data={"listed": "yes"})
    assert learner.follow(learner.submit("centre", CENTRE))["verdict"] == "passed"
    assert client.get("/exercises/centre").status_code == 404


def test_cases_can_use_an_uploaded_table(start, instructor):
    editor = start(kind="code")
    manifest = editor.state["manifest"]
    manifest["code"]["cases"][0]["arguments"] = 'data("x.csv")[:, 1]'
    table = base64.b64encode("größe;gewicht\n1;10,5\n2;20,5\n".encode("cp1252")).decode()
    editor.save(manifest=manifest, uploads={"x.csv": table})
    context = editor.build("try")["location"].split("=")[1]
    assert "[-5.0, 5.0]" in instructor.follow(instructor.submit("centre", CENTRE, context))["html"]


def test_two_editors_cannot_overwrite_each_other(start, enrol, client_of, course):
    first = start(kind="lesson")
    second = Editor(client_of(enrol(Role.INSTRUCTOR).user), course, "centre")
    first.save(texts={"statement.md": "Mine."})
    refusal = second.save(texts={"statement.md": "Theirs."})
    assert refusal.status_code == 409
    assert "grace has changed" in refusal.json["message"]
    assert second.client.post(f"{second.url}/publish", json={"revision": 0}).status_code == 409


def test_versions_have_diffs_and_can_be_restored(start, instructor):
    editor = start(kind="lesson")
    for text in ("Before.", "After."):
        editor.save(texts={"statement.md": text})
        editor.build()
    page = instructor.get(f"{editor.url}/versions").text
    assert "- Before." in page and "+ After." in page
    instructor.post(f"{editor.url}/restore", data={"number": 1, "revision": 2})
    assert instructor.get(f"{editor.url}/draft").json["texts"]["statement.md"] == "Before."


def test_a_bundled_exercise_is_copied_with_its_solution_written_out(start, install):
    install("sqdist")
    editor = start("sqdist", copy="sqdist")
    assert editor.url.endswith("/sqdist-1")
    assert "def sqdist" in editor.state["texts"]["solution.py"]
    assert editor.build()["number"] == 1


def test_export_and_import_lose_nothing(instructor, course):
    def send(folder, **fields):
        file = (io.BytesIO(folders.zipped([folder])), "course.zip")
        return instructor.post(
            f"{url}/import", data={"file": file, **fields}, follow_redirects=True
        )

    url, folder = f"/courses/{course.id}/exercises", folders.scaffold(Kind.LESSON, "one", "One")
    folder.files["exercise.toml"] += b"\r\n# a comment\r\n"
    send(folder)
    assert folders.unzipped("x.zip", instructor.get(f"{url}/export").data) == [folder]
    Editor(instructor, course, "one").save(texts={"statement.md": "Edited here."})
    assert "unpublished edits" in send(folder).text
    assert "Imported 1" in send(folder, replace="on").text
    assert count(Exercise) == 1


def test_old_trials_are_forgotten(start, instructor, monkeypatch):
    editor = start(kind="code")
    editor.build()
    context = editor.build("try")["location"].split("=")[1]
    instructor.follow(instructor.submit("centre", CENTRE, context))
    monkeypatch.setattr(tasks, "TRIAL_LIFETIME", timedelta(0))
    tasks.forget_trials()
    assert (count(Version), count(Submission)) == (1, 0)


def test_only_an_unused_exercise_can_be_deleted(start, instructor, make_assignment):
    used, unused = start(kind="quiz"), start("Other", kind="quiz")
    used.build(), unused.build()
    make_assignment(listing.named("centre"))
    assert instructor.post(f"{used.url}/delete").status_code == 409
    assert instructor.post(f"{unused.url}/delete").status_code == 302
    assert count(Exercise) == 1


def test_trying_a_published_version_does_not_prevent_deleting_it(start, instructor):
    (editor := start(kind=Kind.QUIZ)).build()
    context = f"trial-{listing.named('centre').version_id}"
    instructor.follow(instructor.submit("centre", "1", context))
    instructor.post(f"{editor.url}/delete")
    assert count(Exercise) == 0


def test_a_title_with_nul_is_not_published(start):
    editor = start(kind=Kind.LESSON)
    editor.save(manifest=editor.state["manifest"] | {"title": "a\0b"})
    assert "control character" in editor.build()["html"]


@both_engines
def test_a_copy_that_counts_holds_back_its_kin(start, learner, questions, make_assignment):
    for title, source in [("Copy", "question-1"), ("Second", "copy")]:
        (editor := start(title, copy=source)).build()
        editor.client.post(f"{editor.url}/practice", data={"listed": "yes"})
    make_assignment(listing.named("second"))
    slugs = ["question-1", "copy", "second", "question-2"]
    pages = [learner.get(f"/exercises/{slug}") for slug in slugs]
    assert [page.status_code for page in pages] == [403, 403, 403, 200]
    assert ["is like one" in page.text for page in pages] == [True, True, False, False]


def test_imports_and_new_terms_remember_their_origin(instructor, course, questions):
    folder = versions.folder_of(db.session.get(Version, questions[0].version_id))
    publishing.receive(course, folder, None, replace=False)
    copying.copy_course(course, instructor.user, "Next term", timedelta(0))
    origins = sa.select(Exercise.origin).where(Exercise.course_id.is_not(None))
    assert db.session.scalars(origins).all() == ["question-1"] * 2


def test_an_import_finds_its_exercise_term_after_term(instructor, course):
    folder = folders.scaffold(Kind.LESSON, "intro", "Intro")
    for _ in range(3):
        publishing.receive(course, folder, None, replace=False)
        course = copying.copy_course(course, instructor.user, "Next term", timedelta(0))
    assert count(Exercise) == 4


@pytest.mark.parametrize("lesson_first", [True, False])
def test_a_topic_stays_with_its_own_courses_lesson(
    instructor, course, make_course, runtime, lesson_first
):
    lesson = folders.scaffold(Kind.LESSON, "means", "Means")
    quiz = folders.scaffold(Kind.QUIZ, "mean", "A mean")
    manifest = b'topic = "means"\n' + quiz.files["exercise.toml"]
    quiz = Folder(quiz.slug, quiz.files | {"exercise.toml": manifest})

    def push(course, *given):
        for folder in given if lesson_first else reversed(given):
            manuscript = publishing.receive(course, folder, None, replace=True)
            publishing.publish(manuscript, folder, manuscript.revision, None, runtime, print)
        own = sa.select(Exercise.topic).filter_by(course_id=course.id, kind=Kind.QUIZ)
        return db.session.scalars(own).one()

    assert push(course, lesson, quiz) == "means"
    copy = copying.copy_course(course, instructor.user, "Next term", timedelta(days=90))
    reworded = Folder(quiz.slug, quiz.files | {"explanation.md": b"It lies halfway."})
    assert push(copy, reworded) == f"means-{copy.id}"
    other = make_course("Another course")
    assert push(other, lesson, quiz) == f"means-{other.id}"


def test_a_new_folder_does_not_replace_one_that_ends_in_the_courses_number(course):
    for slug in (f"quiz-{course.id}", "quiz", "quiz"):
        folder = folders.scaffold(Kind.QUIZ, slug, slug)
        assert publishing.receive(course, folder, None, replace=False).exercise.slug == slug


def test_a_course_is_copied_with_an_exercise_and_its_namesake_copy(start, instructor, course):
    start("Mean", kind="quiz").build()
    start("Mean", copy="mean")
    form = {"title": "Next term", "starts": "2030-01-07"}
    assert instructor.post(f"/courses/{course.id}/copy", data=form).status_code == 302
    slugs = db.session.scalars(sa.select(Exercise.slug).order_by(Exercise.id)).all()
    assert slugs == ["mean", "mean-1", "mean-2", "mean-1-2"]


def test_versions_have_diffs_in_a_new_term(start, instructor, course, make_assignment):
    editor = start(kind="lesson")
    for text in ("First.", "Second.", "Third."):
        editor.save(texts={"statement.md": text})
        if editor.build()["number"] == 1:
            make_assignment(listing.named("centre"))
    copy = copying.copy_course(course, instructor.user, "Next term", timedelta(0))
    editor = Editor(instructor, copy, f"centre-{copy.id}")
    page = instructor.get(f"{editor.url}/versions").text
    assert "Changes since version 1" in page and "- First." in page and "+ Third." in page
    editor.save(texts={"statement.md": "Fourth."})
    page = instructor.get(f"{editor.url}/versions").text
    assert "Changes since version 3" in page and "- Third." in page and "+ Fourth." in page


def test_trying_it_in_an_assignment_does_not_prevent_deleting_it(
    start, instructor, course, make_assignment
):
    (editor := start(kind="quiz")).build()
    work = make_assignment(listing.named("centre"))
    instructor.follow(instructor.submit("centre", "A", work.context))
    form = {"remove": work.items[0].id}
    instructor.post(f"/courses/{course.id}/assignments/{work.id}/items", data=form)
    assert instructor.post(f"{editor.url}/delete").status_code == 302
    assert count(Exercise) == 0


def received(course, *slugs):
    given = [folders.scaffold(Kind.QUIZ, slug, slug) for slug in slugs]
    found = folders.unzipped("course.zip", folders.zipped(given))
    kept = {each.slug: publishing.receive(course, each, None, replace=False) for each in found}
    return [kept[slug].exercise.slug for slug in slugs]


@both_engines
@pytest.mark.parametrize("earlier", [[], ["quiz-1"]])
def test_a_folder_whose_name_another_course_has_replaces_only_its_own(course, make_course, earlier):
    received(make_course("Another course"), "quiz")
    for slug in earlier:
        received(course, slug)
    for _ in range(2):
        assert received(course, "quiz", "quiz-1") == ["quiz-1-2", "quiz-1"]


def test_an_import_finds_a_varied_copy_term_after_term(start, instructor, course, questions):
    start("Varied", copy="question-1").build()
    for _ in range(3):
        course = copying.copy_course(course, instructor.user, "Next term", timedelta(0))
        assert received(course, "varied") == [f"varied-{course.id}"]
    assert count(Exercise) == 3 + 4


def test_only_a_published_exercise_offers_a_copy(start, instructor):
    editor = start(kind="lesson")
    assert "?copy=centre" not in instructor.get(f"{editor.url}/edit").text
    editor.build()
    assert "?copy=centre" in instructor.get(f"{editor.url}/edit").text
