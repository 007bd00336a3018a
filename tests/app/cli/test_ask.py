import re

from click.testing import CliRunner

from app.cli import main


def run(*arguments):
    return CliRunner().invoke(main, arguments)


def test_the_letters_shown_are_the_ones_graded(settings, tmp_path):
    shown = run("ask", "quiz-unsupervised").output
    [letter] = re.findall(r"^(\w)\. .*nobody has defined", shown, re.MULTILINE)
    (file := tmp_path / "answer.txt").write_text(f"{letter.lower()}\r\n", "utf-8-sig")
    assert run("grade", "quiz-unsupervised", str(file)).exit_code == 0


def test_only_a_quiz_question_can_be_asked(settings):
    result = run("ask", "clustering")
    assert result.exit_code == 2 and "not a quiz question" in result.output
