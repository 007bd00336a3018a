"""The playground, used as a learner uses it."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from app.playground.links import link_to
from grader.pictures import Scatter
from tests.fixtures.browser import assert_accessible, type_code

MEDIANS = """\
def lloyd_step(X, C):
    labels = sqdist(X, C).argmin(axis=1)
    return labels, np.array([np.median(X[labels == j], axis=0) for j in range(len(C))])
"""


def part(page, name):
    return page.locator(f"[data-part={name}]:visible")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def visit(page, fragment):
    page.goto(f"/playground#{fragment}")
    expect(part(page, "title")).not_to_be_empty()


def expect_clusters(page, *rows):
    """Each row's size, x and y."""
    cells = [cell for row in rows for cell in row.split()]
    expect(part(page, "clusters").get_by_role("cell")).to_have_text(cells)


def expect_total(page, points):
    page.wait_for_function(
        """(total) => total === [...document.querySelectorAll("[data-part=clusters] th + td")]
            .reduce((sum, cell) => sum + Number(cell.textContent), 0)""",
        arg=points,
    )


def middle(page):
    part(page, "stage").scroll_into_view_if_needed()
    box = part(page, "stage").bounding_box()
    return box["x"] + box["width"] / 2 + 14, box["y"] + box["height"] / 2 - 12


def test_the_six_points_step_to_their_inertia(page):
    visit(page, "")
    page.get_by_label("Data", exact=True).select_option(label="The six points")
    expect_clusters(page, "– 1.000 1.000", "– 2.000 1.000")
    press(page, "Step")
    press(page, "Step")
    expect_clusters(page, "2 1.000 1.500", "4 6.750 6.500")
    for _ in range(4):
        press(page, "Step")
    expect(part(page, "title")).to_have_text("Converged in round 3")
    expect(part(page, "inertia")).to_have_text("2.667")
    expect_clusters(page, "3 1.333 1.333", "3 8.333 8.333")
    press(page, "Back")
    expect(part(page, "story")).to_have_text("No point changes cluster.")
    press(page, "Restart")
    page.get_by_label("Speed").first.select_option("4")
    press(page, "Play")
    expect(part(page, "agreement")).to_have_text("1.000")


def test_kmeans_fails_on_the_moons_where_dbscan_succeeds(page):
    visit(page, "data=moons")
    page.get_by_role("tab", name="Compare methods").click()
    expect(page.locator("[data-method=kmeans] .badge")).to_have_text("Misses the groups: ARI 0.245")
    dbscan = page.locator("[data-method=dbscan] .badge")
    expect(dbscan).to_have_text("Finds the groups: ARI 1.000")
    page.get_by_label("Radius, eps").press("End")
    expect(dbscan).to_contain_text("Misses the groups")
    assert_accessible(page)


def test_the_charts_survey_many_runs_and_replay_one(page):
    visit(page, "data=blobs")
    expect(page.locator("#silhouette")).to_contain_text("Highest at k = 4, with 0.830")
    expect(page.locator("#restarts")).to_contain_text(re.compile(r"913.2: .* \d+ of 30\."))
    assert_accessible(page)
    page.get_by_label("Speed").first.select_option("4")
    press(page, "Worst run")
    expect(part(page, "title")).to_contain_text("Converged")
    expect(part(page, "inertia")).to_have_text(re.compile(r"13,9\d\d"))


def test_a_link_reproduces_edits_and_the_step(page, live, open_page):
    visit(page, "data=six&step=6")
    page.get_by_label("Add points").check()
    page.mouse.click(*middle(page))
    expect_total(page, 7)
    page.get_by_label("Standardise").check()
    expect(part(page, "inertia")).to_have_text(re.compile(r"^[01]\.\d+"))
    expect(page).to_have_url(re.compile(r"standardise=1.*points=6_"))
    other = open_page(live)
    other.goto(page.url)
    for name in ("title", "inertia", "clusters"):
        expect(part(other, name)).to_have_text(part(page, name).text_content())


def test_a_point_is_dragged_erased_and_brought_back(page):
    visit(page, "data=own&start=manual&centroids=0_0&points=0_0_0~1_5_5~2_10_10&step=2")
    expect_clusters(page, "3 5.000 5.000")
    x, y = middle(page)
    page.get_by_label("Erase").check()
    page.get_by_label("Position in the run").first.fill("0")
    page.mouse.click(x, y)
    press(page, "Step")
    expect_total(page, 2)
    press(page, "Undo")
    page.get_by_label("Move", exact=True).check()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 100, y, steps=3)
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"~1_[6-9][\d.]*_(5|4\.9)[\d.]*~2_10_10"))


def test_the_keyboard_alone_moves_a_centroid_and_steps(page):
    visit(page, "data=six")
    page.keyboard.press("ArrowRight")
    expect(part(page, "title")).to_have_text("Round 1: assign")
    page.get_by_role("button", name="Fit to view").focus()
    for key in ["Tab", "c", "c", "Enter", *["Shift+ArrowRight", "Shift+ArrowUp"] * 5, "Enter"]:
        page.keyboard.press(key)
    expect(part(page, "clusters").locator("th + td")).to_have_text(["3", "3"])


def test_a_finger_draws_on_an_empty_plot(live, open_page):
    phone = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "color_scheme": "dark"}
    page = open_page(live, **phone)
    visit(page, "data=own&k=1")
    expect(part(page, "story")).to_contain_text("no points yet")
    page.touchscreen.tap(*middle(page))
    expect(part(page, "title")).to_have_text("Start")
    assert_accessible(page)


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_is_honoured(live, open_page, motion, glides):
    page = open_page(live, reduced_motion=motion)
    visit(page, "data=six&step=1")
    seen = part(page, "stage").evaluate(
        """async (canvas) => {
            // The clock is the test's, so that a busy machine cannot skip the animation.
            let now = 0;
            performance.now = () => now;
            document.querySelector("[name=step]").click();
            const seen = new Set();
            for (; now < 600; now += 200) {
                await new Promise(requestAnimationFrame);
                seen.add(canvas.toDataURL());
            }
            return seen.size;
        }"""
    )
    assert seen == (3 if glides else 1)


def test_back_returns_to_own_points_after_other_data(page):
    visit(page, "data=own&start=manual&centroids=0_0&points=0_0_0~1_5_5~2_10_10&step=2")
    expect_clusters(page, "3 5.000 5.000")
    page.get_by_label("Data", exact=True).select_option(label="The six points")
    expect(page).to_have_url(re.compile("#data=six"))
    page.go_back()
    expect_clusters(page, "3 5.000 5.000")


def test_a_pasted_table_gives_the_chosen_columns(page):
    visit(page, "data=six")
    press(page, "Load a table")
    page.get_by_label("Paste rows").fill("id,a,b\n1,2,3\n2,3,4\n3,x,5")
    expect(page.get_by_role("dialog")).to_contain_text("“x” is not a number")
    page.get_by_label("Paste rows").fill("kind\t<b>a</b>\tb\n0\t0\t0\n0\t0\t2\n1\t9\t9\n1\t9\t11")
    page.get_by_label("Horizontal axis").select_option(label="<b>a</b>")
    page.get_by_label("Vertical axis").select_option(label="b")
    page.get_by_label("True groups").select_option(label="kind")
    assert_accessible(page)
    press(page, "Use these columns")
    expect(part(page, "x")).to_have_text("<b>a</b>")
    expect(part(page, "title")).to_have_text("Start")
    press(page, "Skip to the end")
    expect(part(page, "inertia")).to_have_text("4")
    expect(part(page, "agreement")).to_have_text("1.000")


def test_a_table_of_repeated_rows_opens_with_a_k_that_it_has_room_for(page):
    visit(page, "data=six")
    press(page, "Load a table")
    page.get_by_label("Paste rows").fill("1,2\n" * 5)
    press(page, "Use these columns")
    expect_clusters(page, "– 1.0000 2.0000")
    expect(page.locator("#silhouette")).to_contain_text("three points, not all in one place")


def test_the_silhouette_is_not_called_impossible_while_it_is_worked_out(page):
    first = {"results": [{"k": 1, "seed": 0, "inertia": 5, "silhouette": None}], "total": 6}
    page.route("**/candidates?skip=0", lambda route: route.fulfill(json=first))
    page.route("**/candidates?skip=1", lambda _: None)
    visit(page, "data=six")
    expect(page.locator("#elbow")).to_contain_text("look for the bend")
    expect(page.locator("#silhouette [data-summary]")).to_be_empty()


@pytest.mark.parametrize(
    ("xs", "mean"),
    [
        ((1700000000, 1700000100, 1700000890), "1.70000033e9"),
        ((51.50001, 51.50002, 51.50009), "51.50004"),
        ((-0.1, -0.2, 0.3), "0.0000"),
    ],
)
def test_a_centroid_is_written_as_finely_as_it_is_drawn(page, xs, mean):
    points = "~".join(f"{index}_{x}_0" for index, x in enumerate(xs))
    visit(page, f"data=own&k=1&step=2&points={points}")
    expect(part(page, "clusters").get_by_role("cell").nth(1)).to_have_text(mean)


def test_nothing_is_cut_off_or_covered_on_a_phone(live, open_page):
    page = open_page(live, viewport={"width": 375, "height": 700})
    visit(page, "data=own&k=1&step=2&points=0_1700000000_0~1_1700000922_5")
    cell = part(page, "clusters").get_by_role("cell").nth(1)
    expect(cell).to_have_text("1.700000461e9")
    assert cell.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")
    plot, warning = (part(page, name).bounding_box() for name in ("stage", "stretched"))
    assert warning["y"] >= plot["y"] + plot["height"]


def test_skipping_to_the_content_leaves_the_points_in_the_address(page):
    visit(page, "data=own&k=1&points=0_3_4")
    page.get_by_role("link", name="Skip to content").press("Enter")
    expect(page.locator("main")).to_be_focused()
    expect(page).to_have_url(re.compile("#data=own&k=1&points=0_3_4$"))


def test_long_labels_on_an_axis_do_not_overlap(page):
    page.add_init_script(
        """const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
        Object.assign(CanvasRenderingContext2D.prototype, {
            clearRect(...area) {
                this.canvas.labels = [];
                clearRect.apply(this, area);
            },
            fillText(text, x, y) {
                const half = this.measureText(text).width / 2;
                if (/e9$/.test(text)) this.canvas.labels.push([x - half, x + half]);
                fillText.call(this, text, x, y);
            },
        });"""
    )
    visit(page, "data=own&k=1&points=0_1700000000_0~1_1700000920_5")
    page.wait_for_function("() => document.querySelector('[data-part=stage]').labels?.length > 1")
    labels = part(page, "stage").evaluate("(canvas) => canvas.labels")
    assert all(end < start for (_, end), (start, _) in pairwise(labels))


def test_a_link_from_feedback_opens_its_case(app, page):
    case = Scatter(title="", alt="", points=((0, 0), (2, 1e-7), (10, 10)), centres=((0, 0), (9, 9)))
    with app.test_request_context():
        page.goto(link_to(case))
    expect(part(page, "title")).to_have_text("Start")
    press(page, "Skip to the end")
    expect_clusters(page, "2 1.000 0.000", "1 10.000 10.000")


def test_a_damaged_link_says_so_and_keeps_the_rest(page):
    visit(page, "data=six&k=99&points=1_x&step=6")
    expect(page.get_by_role("alert")).to_contain_text("“k” and “points”")
    expect(part(page, "inertia")).to_have_text("2.667")


def test_my_code_stops_where_it_parts_from_the_reference(page):
    page.goto("/playground#data=six&tab=code")
    type_code(page, MEDIANS)
    page.keyboard.press("Control+Enter")
    expect(part(page, "outcome")).to_contain_text("(8, 8), but the mean of its 4 points is (6.75")
    expect(part(page, "title")).to_have_text("Round 1: update")
    assert_accessible(page)
    page.reload()
    expect(page.locator(".cm-content")).to_contain_text("np.median")
    type_code(page, MEDIANS.replace("median", "mean"))
    press(page, "Run")
    expect(part(page, "outcome")).to_contain_text("matches the reference")


def test_a_view_chosen_while_the_points_load_stays_open(page):
    held = []
    page.route("**/presets/*", lambda route: held.append(route))
    with page.expect_request("**/presets/*"):
        page.goto("/playground")
    page.get_by_role("tab", name="Run my code").click()
    held[0].continue_()
    expect(page).to_have_url(re.compile("data=blobs&tab=code"))
