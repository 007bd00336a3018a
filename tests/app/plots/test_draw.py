import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.plots import draw
from app.plots.axis import Axis
from app.plots.symbols import GROUPS, outline
from grader.pictures import Bars, HeatMap, Lines, Scatter, Series

NAMED = {"title": "Title", "alt": "What it shows"}
HOSTILE = '"><script>alert(1)</script>&'


def tuples(items):
    return st.lists(items, max_size=5).map(tuple)


points = tuples(st.tuples(st.floats(), st.floats()))
series = tuples(st.builds(Series, st.just("s"), tuples(st.floats())))
named = {name: st.just(words) for name, words in NAMED.items()}
pictures = st.one_of(
    st.builds(
        Scatter,
        points=points,
        centres=points,
        groups=tuples(st.integers()),
        marked=tuples(st.integers(-2, 9)),
        **named,
    ),
    st.builds(HeatMap, rows=tuples(tuples(st.none() | st.floats())), **named),
    st.builds(Bars, categories=tuples(st.text("ab ", max_size=30)), series=series, **named),
    st.builds(Lines, x=tuples(st.floats()), series=series, **named),
)


def paths(picture, class_):
    drawing = ElementTree.fromstring(draw(picture)).find("svg")
    return [path.get("d") for path in drawing.iter("path") if class_ in path.get("class")]


def places(path):
    return np.array(re.findall(r"[ML]([\d.]+) ([\d.]+)", path), dtype=float)


@pytest.mark.filterwarnings("error")
@settings(max_examples=300)
@given(pictures)
def test_any_numbers_give_a_well_formed_figure(picture):
    figure = ElementTree.fromstring(draw(picture))
    assert figure.findtext("figcaption") == "Title"
    assert figure.find("svg").get("aria-label") == "What it shows"
    assert not re.search(r"\b(nan|inf)\b|style=", draw(picture))


def test_text_stays_text():
    words = dict.fromkeys(["title", "alt", "x_label", "y_label"], HOSTILE)
    picture = Bars(categories=(HOSTILE,), series=(Series(HOSTILE, (1,)),) * 2, **words)
    figure = ElementTree.fromstring(draw(picture))
    assert figure.find(".//script") is None
    assert figure.findtext("figcaption") == figure.find("svg").get("aria-label") == HOSTILE


def test_a_scatter_keeps_distances_true():
    [path] = paths(Scatter(points=((0, 0), (0, 3), (3, 0)), **NAMED), "plot-points")
    top, corner, right = places(path)
    assert corner[1] - top[1] == pytest.approx(right[0] - corner[0], abs=1)


def test_a_scatter_says_what_it_leaves_out():
    assert "1 not drawn" in draw(Scatter(points=((0, 0), (np.inf, 1)), **NAMED))


def test_thousands_of_points_stay_small():
    cloud = tuple(map(tuple, np.random.default_rng(0).normal(size=(2000, 2))))
    assert len(draw(Scatter(points=cloud, groups=(0, 1, 2, 3) * 500, **NAMED))) < 60_000


def test_every_group_has_its_own_shape():
    assert len({outline(group, 5) for group in range(-1, GROUPS)}) == GROUPS + 1


def test_a_line_breaks_at_a_missing_value():
    picture = Lines(x=(1, 2, 3, 4), series=(Series("s", (1, 2, np.nan, 4)),), **NAMED)
    assert re.sub(r"[^ML]", "", paths(picture, "plot-line")[0]) == "MLM"


def test_bars_are_as_tall_as_their_values():
    picture = Bars(categories=("a", "b", "c"), series=(Series("s", (1, 3, -2)),), **NAMED)
    ends = np.array(re.findall(r" (\d+)V(\d+)", paths(picture, "plot-bars")[0]), dtype=float)
    heights = ends[:, 0] - ends[:, 1]
    np.testing.assert_allclose(heights / heights[0], [1, 3, -2], rtol=0.02)


def test_a_small_heat_map_shows_its_numbers_and_a_large_one_is_sampled():
    assert ">12.5</text>" in draw(HeatMap(rows=((12.5, None),), **NAMED))
    assert "Sampled from 500 × 2" in draw(HeatMap(rows=((1, 2),) * 500, **NAMED))


def test_a_heat_map_of_differences_is_palest_where_there_is_none():
    drawing = ElementTree.fromstring(draw(HeatMap(rows=((-18, 0, 6),), **NAMED))).find("svg")
    below, zero, above = drawing.iter("path")
    assert zero.get("opacity") < above.get("opacity") < below.get("opacity")
    assert below.get("class") != above.get("class")


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis(0, 1), "0 0.2 0.4 0.6 0.8 1"),
        (Axis(-100, 62_000), "0 10,000 20,000 30,000 40,000 50,000 60,000"),
        (Axis(0.9, 3.1, whole=True), "1 2 3"),
        (Axis(1999, 2021), "2000 2005 2010 2015 2020"),
        (Axis(9999.85, 10_000.25), "9,999.9 10,000 10,000.1 10,000.2"),
        (Axis(-2.5e-7, 2.5e-7), "−2e−7 −1e−7 0 1e−7 2e−7"),
    ],
)
def test_ticks_are_round_and_distinct(axis, labels):
    assert " ".join(label for _, label in axis.ticks()) == labels
