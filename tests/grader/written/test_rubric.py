import pytest

from grader.folder import BrokenExercise

A, B = '{ id = "a", text = "A." }', '{ id = "b", text = "B.", group = "g" }'


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("points = []", "length >= 1"),
        (f"points = [{A}, {A}]", "Two points have the id “a”"),
        (f"points = [{B}]", "how many points of the group “g”"),
        (f"any = {{ g = 2 }}\npoints = [{B}]", "2 of the group “g”, which has 1"),
        (f"any = {{ g = 1 }}\npoints = [{A}]", "which has 0"),
        (f"any = {{ g = 0 }}\npoints = [{B}]", ">= 1"),
        ('points = [{ id = "a", text = "A.", bonus = true }]', "must not be a bonus"),
        (
            'any = { g = 1 }\npoints = [{ id = "c", text = "C", bonus = true, group = "g" }]',
            "both a bonus and in a group",
        ),
        ('points = [{ id = "a", text = " " }]', r"points\[0\].text"),
        ('points = [{ id = "a", text = "A.", rigth = [] }]', "unknown field `rigth`"),
    ],
)
def test_a_broken_rubric_is_explained(question, table, message):
    with pytest.raises(BrokenExercise, match=message):
        question(f'model_answer = "A."\n{table}')


def test_needs_a_prompt(question):
    with pytest.raises(BrokenExercise, match=r"statement\.md is empty"):
        question(f'model_answer = "A."\npoints = [{A}]', prompt=" \n")
