"""Grades a response against the stored variant. A report never states the right answer."""

import re
from itertools import combinations
from statistics import fmean

from grader.kinds import Answer, Runtime
from grader.quiz.format import Form
from grader.quiz.numbers import Unreadable, read_number
from grader.quiz.question import Built, Option
from grader.report import Report, Verdict

MAX_RESPONSE = 200
RIGHT = Report(verdict=Verdict.PASSED, score=1.0, message="That is right.")

_SEPARATORS = re.compile(r"""\b(?:AND|THEN|OPTIONS?)\b|[\s,;.()\[\]'">→&+/，、\u200b-]""")


def grade(built: Built, answer: Answer, runtime: Runtime) -> Report:
    try:
        if built.form is Form.NUMBER:
            return _grade_number(built, answer)
        options = built.options(answer.variant)
        chosen = [options[letter] for letter in read_letters(built, answer)]
    except Unreadable as error:
        return Report(verdict=Verdict.ERROR, score=0.0, message=str(error), spends_attempt=False)
    if built.form is Form.ORDER:
        return _grade_order(chosen)
    return _grade_choice(built.form, chosen, list(options.values()))


def read_letters(built: Built, answer: Answer) -> list[str]:
    """The letters of a response such as `B`, `a, c` or `CABD`. Raises `Unreadable`."""
    offered = list(built.options(answer.variant))
    span = f"from A to {offered[-1]}"
    if len(answer.text) > MAX_RESPONSE:
        raise Unreadable(f"That is too long: answer with letters {span}.")
    letters = list(_SEPARATORS.sub("", answer.text.upper()))
    known = set(letters) <= set(offered) and len(set(letters)) == len(letters)
    if built.form is Form.ORDER and sorted(letters) != offered:
        raise Unreadable(f"Put all the steps in order: each letter {span}, once.")
    if built.form is Form.SINGLE and not (known and len(letters) == 1):
        raise Unreadable(f"Choose one option, {span}.")
    if not (known and letters):
        raise Unreadable(f"Choose one or more options, {span}.")
    return letters


def relettered(answer: Answer, asked: Built, other: Built) -> str:
    """The same choices, in the letters of another version. An option that has gone is dropped."""
    try:
        letters = read_letters(asked, answer) if asked.form is not Form.NUMBER else []
    except Unreadable:
        return answer.text
    old, new = asked.options(answer.variant), other.options(answer.variant)
    by_text = {option.text: letter for letter, option in new.items()}
    texts = {option.text for option in old.values()}
    reworded = {o.position: letter for letter, o in new.items() if o.text not in texts}
    kept = (by_text.get(old[each].text) or reworded.get(old[each].position) for each in letters)
    return " ".join(filter(None, kept)) if letters else answer.text


def _grade_number(built: Built, answer: Answer) -> Report:
    variant = built.variant(answer.variant)
    given = read_number(answer.text, built.unit)
    if built.close(given, variant.answer):
        return RIGHT
    known = next((m for m in variant.mistakes if built.close(given, m.answer)), None)
    return Report(
        verdict=Verdict.WRONG,
        score=0.0,
        message=f"{given:.12g} {built.unit}".strip() + " is not the answer.",
        mistake=known.id if known else None,
        diagnosis=known.feedback if known else "",
    )


def _grade_choice(form: Form, chosen: list[Option], options: list[Option]) -> Report:
    right = [option for option in options if option.right]
    if set(chosen) == set(right):
        return RIGHT
    wrong = [option for option in options if not option.right]
    # The share of right options chosen less the share of wrong ones: choosing all earns nothing.
    score = fmean(o in chosen for o in right) - fmean([o in chosen for o in wrong] or [0])
    slip = min((o for o in chosen if not o.right), key=lambda o: o.position, default=None)
    if form is Form.SINGLE:
        message = "That is not the right option."
    else:
        message = "You chose a wrong option." if slip else "You left out a right option."
    return Report(
        verdict=Verdict.WRONG,
        score=max(score, 0.0),
        message=message,
        mistake=f"option-{slip.position}" if slip else None,
        diagnosis=slip.feedback if slip else "",
        behaviour=_behaviour(sorted(chosen, key=lambda option: option.position)),
    )


def _grade_order(steps: list[Option]) -> Report:
    pairs = [first.position < second.position for first, second in combinations(steps, 2)]
    if all(pairs):
        return RIGHT
    return Report(
        verdict=Verdict.WRONG,
        score=max(2 * fmean(pairs) - 1, 0.0),
        message="That is not the right order.",
        behaviour=_behaviour(steps),
    )


def _behaviour(options: list[Option]) -> str:
    return " ".join(str(option.position) for option in options)
