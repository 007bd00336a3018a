import io

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.playground import budget, surveys
from app.playground.links import link_to
from app.playground.methods import COMPARED_POINTS, Method
from app.playground.presets import PRESETS
from app.playground.scene import MAX_POINTS
from grader.pictures import Scatter
from reference.datasets import four_blobs
from reference.lloyd import inertia_trace


def scene(preset, **changes):
    return {"points": PRESETS[preset].points(), **PRESETS[preset].settings, **changes}


def ask(client, name, body):
    response = client.post(f"/playground/{name}", json=body)
    assert response.status_code == 200, response.text
    return response.json


def survey(client, name, body):
    results, total = [], 1
    while len(results) < total:
        batch = ask(client, f"{name}?skip={len(results)}", body)
        results, total = results + batch["results"], batch["total"]
    return results


def upload(client, text):
    return client.post(
        "/playground/table",
        data={"table": (io.BytesIO(text.encode()), "points.csv")},
        headers={"Accept": "application/json"},
    )


def test_a_visitor_needs_no_login_by_default(app):
    assert app.test_client().get("/playground").status_code == 200


@pytest.mark.parametrize("overrides", [{"url": "http://centroid.example.edu"}])
def test_a_public_server_computes_nothing_for_strangers(app):
    stranger = app.test_client()
    assert stranger.get("/playground").status_code == 302
    for name in ("trace", "restarts", "candidates", "comparison", "table", "duel"):
        assert stranger.post(f"/playground/{name}", json=scene("six")).status_code == 401


def test_the_trace_is_the_reference_run(client):
    steps = ask(client, "trace", scene("blobs", seed=1))["steps"]
    assigned = [step["inertia"] for step in steps if step["phase"] == "assign"]
    assert assigned == pytest.approx(inertia_trace(four_blobs().X, 4, seed=1))
    assert steps[-1]["title"] == "Converged in round 11"


def test_seeding_shows_squared_distances_as_weights(client):
    body = scene("six", start="kpp", k=3)
    first, second, start, *_ = ask(client, "trace", body)["steps"]
    squared = ((np.array(body["points"])[:, :2] - first["centroids"][0]) ** 2).sum(axis=1)
    assert first["weights"] == pytest.approx(squared / squared.max(), abs=1e-3)
    assert second["weights"].count(0) == 2
    assert "weights" not in start


def test_standardising_rescues_unscaled_features_and_answers_in_their_units(client):
    raw, fair = (ask(client, "trace", scene("unscaled", standardise=on)) for on in (False, True))
    assert (round(raw["agreement"], 1), round(fair["agreement"], 2)) == (0, 0.97)
    assert sorted(x for x, _ in fair["steps"][-1]["centroids"]) == pytest.approx([0, 5], abs=0.2)


def test_tiny_units_do_not_stop_a_run_early(client):
    body = scene("blobs", seed=1)
    body["points"] = [(x / 2**20, y / 2**20, group) for x, y, group in body["points"]]
    assert ask(client, "trace", body)["steps"][-1]["title"] == "Converged in round 11"


@pytest.mark.parametrize("standardise", [False, True])
def test_copies_of_k_points_end_with_no_inertia_at_all(client, standardise):
    points = [(0.1, 0.7, None), (0.3, 0.2, None)] * 6
    body = {"points": points, "k": 2, "start": "kpp", "standardise": standardise}
    steps = ask(client, "trace", body)["steps"]
    assert {step["inertia"] for step in steps if step["phase"] != "start"} == {0}
    assert survey(client, "candidates", body)[1]["inertia"] == 0


def test_points_of_no_known_group_are_not_scored(client):
    body = scene("six")
    assert (
        ask(client, "trace", body | {"points": [*body["points"], (2, 2, None)]})["agreement"] == 1
    )
    body["points"] = [(x, y, None) for x, y, _ in body["points"]]
    assert ask(client, "trace", body)["agreement"] is None


def test_each_restart_can_be_replayed(client):
    results = survey(client, "restarts", scene("blobs"))
    assert len({(run["start"], run["seed"]) for run in results}) == 2 * surveys.RESTARTS
    worst = max(results, key=lambda run: run["inertia"])
    replayed = ask(client, "trace", scene("blobs", start=worst["start"], seed=worst["seed"]))
    assert replayed["steps"][-1]["inertia"] == worst["inertia"] > 4000


def test_the_elbow_and_silhouette_point_to_four_blobs(client):
    results = survey(client, "candidates", scene("blobs"))
    assert [one["k"] for one in results] == list(range(1, 11))
    assert results[0]["silhouette"] is None
    best = max(results[1:], key=lambda one: one["silhouette"])
    assert (best["k"], round(best["inertia"], 1), round(best["silhouette"], 3)) == (4, 913.2, 0.83)


@pytest.mark.parametrize(
    ("preset", "method", "options"),
    [
        ("moons", "dbscan", {}),
        ("moons", "hierarchical", {"linkage": "single"}),
        ("elongated", "mixture", {}),
        ("uneven", "mixture", {}),
        ("outliers", "dbscan", {}),
    ],
)
def test_another_method_succeeds_where_kmeans_fails(client, preset, method, options):
    def agreement(method):
        body = {"scene": scene(preset), "method": method, **options}
        return ask(client, "comparison", body)["agreement"]

    assert agreement("kmeans") < 0.6
    assert agreement(method) > 0.95


def test_a_large_comparison_uses_a_sample(client):
    points = [(x, y, 0) for x, y in np.random.default_rng(0).normal(size=(MAX_POINTS, 2)).tolist()]
    reply = ask(client, "comparison", {"scene": {"points": points, "k": 2}, "method": "dbscan"})
    assert len(reply["labels"]) == len(set(reply["indices"])) == COMPARED_POINTS


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"points": [(0, 0, None)] * (MAX_POINTS + 1)}, "up to 5,000 points, and this has 5,001"),
        ({"points": []}, "no points yet"),
        ({"points": [(1, 1, None)] * 9, "start": "kpp"}, "needs 2 different points"),
        ({"points": [(1e200, 0, None)]}, "numbers up to"),
        ({"k": 3}, "needs k = 3 centroids"),
        ({"k": 11}, "<= 10"),
    ],
)
def test_refusals_say_why(client, changes, words):
    response = client.post("/playground/trace", json=scene("six", **changes))
    assert response.status_code == 400
    assert words in response.json["message"]


coordinates = st.sampled_from([0, 1, 1e-200, 1e15]) | st.floats(-1e15, 1e15)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    points=st.lists(st.tuples(coordinates, coordinates, st.integers(0, 1)), max_size=7),
    k=st.integers(1, 4),
    standardise=st.booleans(),
)
def test_any_points_get_an_answer_or_a_refusal(client, points, k, standardise):
    body = {"points": points, "k": k, "start": "kpp", "standardise": standardise}
    requests = [("trace", body), ("candidates", body)]
    requests += [("comparison", {"scene": body, "method": method}) for method in Method]
    for name, sent in requests:
        assert client.post(f"/playground/{name}", json=sent).status_code in {200, 400}


def test_a_user_who_has_used_up_the_processor_waits_alone(
    client, client_of, make_user, monkeypatch
):
    readings = iter(range(0, 10**6, budget.SECONDS_PER_MINUTE // 2))
    monkeypatch.setattr(budget, "thread_time", lambda: next(readings))
    replies = [client.post("/playground/trace", json=scene("six")) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert "seconds of computing" in replies[-1].json["message"]
    assert client_of(make_user()).post("/playground/trace", json=scene("six")).status_code == 200


def test_a_table_is_read_as_a_spreadsheet_saves_it(client):
    reply = upload(client, "Class 4\r\n\r\nname;height;weight\r\nAda;1,72;68\r\nBo;1,81;84,5\r\n")
    assert reply.json == {"names": ["height", "weight"], "rows": [[1.72, 68], [1.81, 84.5]]}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,age\nAda,36\nBo,41", "two columns"),
        ("x,y\n1,2\n3,4\n5,oops", "Row 4, y"),
        ("x,y\n" + "1.5,2\n" * (MAX_POINTS + 1), "up to 5,000 points"),
        ("1.5,2\n" * 400_000, "at most 2 MB"),
    ],
    ids=["one column", "a word", "too many rows", "too many bytes"],
)
def test_an_unusable_table_is_refused_with_its_cause(client, text, words):
    assert words in upload(client, text).json["message"]


@pytest.mark.parametrize(
    ("fields", "fragment"),
    [
        ({"centres": ((0, 1.5),)}, "data=own&start=manual&centroids=0_1.5&points=0_1_2~1_3_-4"),
        ({"groups": (0, 0)}, "data=own&k=1&points=0_1_2~1_3_-4"),
        ({"centres": ((np.nan, 0),)}, "data=own&k=2&points=0_1_2~1_3_-4"),
        ({"points": ((np.inf, 0),)}, None),
        ({"points": ()}, None),
    ],
)
def test_a_picture_links_to_its_points(app, fields, fragment):
    scatter = Scatter(**{"title": "", "alt": "", "points": ((1, 2), (3, -4)), **fields})
    with app.test_request_context():
        assert link_to(scatter) == (fragment and f"/playground#{fragment}")
