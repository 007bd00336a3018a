import re

import pytest

from app.catalogue import versions
from app.gradebook import marking
from app.written import disputes
from grader.report import PointResult, Verdict
from tests.fixtures.database import both_engines
from tests.fixtures.grades import drain, scored, trail

POINTS = ("usually", "dominate", "units")


@pytest.fixture
def item(install, make_assignment):
    return make_assignment(install("interview-scaling")).items[0]


@pytest.fixture
def suggest(item, enrol, make_attempt):
    """An answer that waits, with the marks that a model might have suggested."""

    def suggest(earned, uncertain=()):
        points = tuple(
            PointResult(id=p.id, text=p.text, earned=p.id in earned, uncertain=p.id in uncertain)
            for p in versions.built_of(item.version).points
        )
        return make_attempt(enrol().user, item, 0, verdict=Verdict.PENDING, points=points)

    return suggest


@pytest.fixture
def queue(course, item):
    return f"/courses/{course.id}/marking/{item.id}"


def form_on(page):
    fields = re.findall(r'name="(grading|dispute)" value="(\d+)"', page.text)
    return {name: [value for key, value in fields if key == name] for name, _ in fields}


def test_suggestions_count_only_once_confirmed(instructor, item, suggest, queue):
    ticked, left = suggest(POINTS, uncertain=["units"]), suggest(POINTS)
    assert "Suggested 100%" in instructor.get(queue).text
    assert scored(ticked.user, item).score == 0
    instructor.post(queue, data={"grading": ticked.grading_id})
    assert scored(ticked.user, item).score == 1
    assert scored(left.user, item).pending
    assert trail() == [f"Marks confirmed at 100% for submission {ticked.id}."]


def test_marking_one_leads_to_the_next(instructor, course, item, suggest):
    first, second = suggest(POINTS), suggest(())
    form = {"grading": first.grading_id, "point": ["usually"], "next": ""}
    address = f"/courses/{course.id}/marking/answers/{first.id}"
    following = instructor.post(address, data=form).location
    assert following.endswith(f"/submissions/{second.id}")
    assert "Award" in instructor.get(following).text
    assert scored(first.user, item).score == pytest.approx(1 / 3)
    assert instructor.post(address, data=form).status_code == 409, "a colleague's page is stale"


@both_engines
def test_confirming_all_takes_only_what_the_model_is_sure_of(
    instructor, item, suggest, queue, grading
):
    sure, unsure = suggest(POINTS), suggest(POINTS, uncertain=["units"])
    last, unseen = unsure.grading_id, suggest(POINTS)
    instructor.post(f"{queue}/sure", data={"last_grading": last})
    drain()
    assert [scored(each.user, item).pending for each in (sure, unsure, unseen)] == [0, 1, 1]


def test_without_suggestions_there_is_nothing_to_confirm(instructor, item, suggest, queue):
    everything = [point.id for point in versions.built_of(item.version).points]
    good, blank = suggest(POINTS), suggest((), uncertain=everything)
    response = instructor.post(queue, data={"grading": [good.grading_id, blank.grading_id]})
    assert (response.status_code, trail()) == (400, [])


@both_engines
def test_a_dispute_comes_back_to_the_queue(instructor, course, suggest, queue):
    answer = suggest(["usually"])
    instructor.post(queue, data={"grading": answer.grading_id})
    assert "Nothing is waiting" in instructor.get(queue).text
    disputes.lodge(answer, "units", "See my <last> line.")
    assert "badge warn" in instructor.get(f"/courses/{course.id}/marking").text
    assert "See my &lt;last&gt; line." in instructor.get(queue).text
    instructor.post(queue, data=form_on(instructor.get(queue)) | {"reply": "It does not say so."})
    assert disputes.by_point(answer)["units"].reply == "It does not say so."
    assert trail()[-1].endswith("Dispute answered: It does not say so.")


@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_dispute_that_staff_have_not_read_stays_open(instructor, course, suggest, queue, in_bulk):
    answer = suggest(["usually"])
    instructor.post(queue, data={"grading": answer.grading_id})
    page = queue if in_bulk else f"/courses/{course.id}/gradebook/submissions/{answer.id}"
    action = queue if in_bulk else f"/courses/{course.id}/marking/answers/{answer.id}"
    disputes.lodge(answer, "units", "First.")
    form = form_on(instructor.get(page))
    disputes.lodge(answer, "dominate", "Second.")
    instructor.post(action, data=form)
    assert [each.reason for each in marking.open_disputes([answer.id])] == ["First.", "Second."]
    instructor.post(action, data=form_on(instructor.get(page)))
    assert marking.open_disputes([answer.id]) == []
