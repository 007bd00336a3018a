"""The playground's processor time for each request: `python -m benchmarks.playground`."""

import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from app import schema
from app.factory import create_app
from app.playground.methods import Method
from app.playground.presets import PRESETS
from app.playground.scene import MAX_POINTS
from app.settings import Settings


def scenes():
    yield "4 blobs, 600 points, k = 4", PRESETS["blobs"].points(), 4
    yield "10 blobs, 2,000 points, k = 10", PRESETS["crowd"].points(), 10
    for count in (2000, MAX_POINTS):  # With no clusters to find, runs are at their longest.
        points = [(x, y, None) for x, y in np.random.default_rng(1).random((count, 2)).tolist()]
        yield f"uniform, {count:,} points, k = 10", points, 10


def timed(client, path, body):
    data = msgspec.json.encode(body)
    start = time.thread_time()
    response = client.post(f"/playground/{path}", data=data)
    assert response.status_code == 200, response.text
    return 1000 * (time.thread_time() - start), response.json


def survey(post, name, scene):
    done, total = 0, 1
    while done < total:
        milliseconds, batch = post(f"{name}?skip={done}", scene)
        done, total = done + len(batch["results"]), batch["total"]
        yield milliseconds


def measure(post, scene):
    yield "trace", [post("trace", scene | {"seed": seed})[0] for seed in range(20)]
    for name in ("restarts", "candidates"):
        yield name, list(survey(post, name, scene))
    for method in Method:
        times = [post("comparison", {"scene": scene, "method": method})[0] for _ in range(4)]
        yield method, times[1:]  # The very first also imports scikit-learn.


def main():
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(data=Path(folder)))
        app.config["WTF_CSRF_ENABLED"] = False
        with app.app_context():
            schema.migrate()
        for title, points, k in scenes():
            client = app.test_client()
            client.get("/playground")
            print(title)
            scene = {"points": points, "k": k, "start": "kpp"}
            for name, times in measure(partial(timed, client), scene):
                middle, worst = statistics.median(times), max(times)
                print(f"  {name:13}{len(times):3} ×  median {middle:3.0f} ms, most {worst:3.0f}")


if __name__ == "__main__":
    main()
