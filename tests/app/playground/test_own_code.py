import pytest

from app.playground import own_code, tasks
from app.playground.presets import PRESETS
from app.practice import drafts, rules

RIGHT = """\
def lloyd_step(X, C):
    labels = sqdist(X, C).argmin(axis=1)
    moved = [X[labels == j].mean(axis=0) if j in labels else C[j] for j in range(len(C))]
    return labels, moved
"""
SIX = {"points": PRESETS["six"].points(), **PRESETS["six"].settings}


@pytest.fixture
def run(client, grading):
    def run(code, **changes):
        body = {"scene": SIX | changes, "code": code}
        return client.follow(client.post("/playground/duel", json=body))

    return run


def test_right_code_goes_all_the_way(run):
    reply = run(RIGHT)
    assert "to the end of the run" in reply["html"]
    assert reply["learner"] == reply["reference"]
    assert reply["learner"]["steps"][-1]["inertia"] == pytest.approx(8 / 3)


def test_a_tie_may_go_either_way(run):
    last_wins = RIGHT.replace("sqdist(X, C).argmin", "len(C) - 1 - sqdist(X, C[::-1]).argmin")
    reply = run(last_wins, centroids=[(1, 2), (2, 1)])
    assert reply["learner"]["steps"][1]["labels"] != reply["reference"]["steps"][1]["labels"]
    assert "to the end of the run" in reply["html"]


def test_a_wrong_assignment_stops_there_and_marks_the_points(run):
    reply = run(own_code.STARTER)
    assert [step["phase"] for step in reply["learner"]["steps"]] == ["start", "assign"]
    assert (reply["marked"], reply["astray"]) == ([2, 3, 4, 5], [])


def far_away(origin, unit):
    """The six points and their start, moved and rescaled."""
    return {
        name: [(origin + unit * x, origin + unit * y, *rest) for x, y, *rest in SIX[name]]
        for name in ("points", "centroids")
    }


@pytest.mark.parametrize(
    ("origin", "unit", "words"),
    [
        (0, 1, "at (8, 8), but the mean of its 4 points is (6.75, 6.5)"),
        (1.7e9, 1, "(1700000008, 1700000008), but the mean of its 4 points is (1700000006.75, "),
        (51.5, 1e-6, "(51.500008, 51.500008), but the mean of its 4 points is (51.50000675, "),
    ],
)
def test_mistakes_show_however_far_the_points_are_from_the_origin(run, origin, unit, words):
    moved = far_away(origin, unit)
    assert "to the end of the run" in run(RIGHT, **moved)["html"]
    assert run(own_code.STARTER, **moved)["marked"] == [2, 3, 4, 5]
    medians = RIGHT.replace("X[labels == j].mean(", "np.median(X[labels == j], ")
    assert words in run(medians, **moved)["html"]


def test_a_mishandled_empty_cluster_is_named(run):
    careless = RIGHT.replace(" if j in labels else C[j]", "")
    reply = run(careless, centroids=[(1, 1), (50, 50)])
    assert reply["astray"] == [1]
    assert "at (nan, nan), but it has no points, so it should stay at (50, 50)" in reply["html"]


def test_an_error_keeps_the_rounds_before_it(run):
    reply = run(RIGHT.replace("    return", "    assert C[1, 0] == 2, '<b>'\n    return"))
    assert (reply["agreed"], reply["line"], len(reply["learner"]["steps"])) == (1, 4, 3)
    assert "stops in round 2" in reply["html"]
    assert "<b>" not in reply["html"]


@pytest.mark.parametrize(
    ("returned", "words"),
    [
        ("None", "Return the pair"),
        ("moved, labels", "For the labels, expected an array of shape (6,)"),
        ("labels, 'text'", "For the centroids"),
        ("labels + 1, moved", "from 0 to 1. One of yours is 2"),
        ("labels, [[1e308, 0], [0, 10**400]]", "For the centroids"),
        ("labels, C * 1e307", "the update differs for 2 centroids"),
        ("labels, moved(", "Python cannot read your code"),
        ("__import__('reference')", "does not allow"),
    ],
)
def test_other_results_are_explained(run, returned, words):
    assert words in run(RIGHT.replace("return labels, moved", f"return {returned}"))["html"]


def test_slow_code_is_compared_on_fewer_rounds(run, monkeypatch):
    monkeypatch.setattr(tasks, "PATIENCE_SECONDS", -1)
    assert "1 of 3 rounds" in run(RIGHT)["html"]


def test_the_editor_begins_with_the_learners_draft(client, install):
    exercise = install("lloyd_step")
    assert "np.zeros(len(X)" in client.get("/playground").text
    drafts.save(client.user, exercise, "", "# my own draft", 0)
    assert "# my own draft" in client.get("/playground").text


def test_it_is_refused_while_the_exercise_is_withheld(client, install, monkeypatch):
    exercise = install("lloyd_step")
    drafts.save(client.user, exercise, "", "# my own draft", 0)
    monkeypatch.setattr(rules, "_withholders", [lambda _: {exercise.id: "It is in your exam."}])
    refused = client.post("/playground/duel", json={"scene": SIX, "code": RIGHT})
    assert (refused.status_code, refused.json["message"]) == (403, "It is in your exam.")
    page = client.get("/playground").text
    assert "It is in your exam." in page
    assert "my own draft" not in page
