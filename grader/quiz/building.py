"""From a question's folder to its variants, and what is worth telling its author."""

from collections import Counter
from collections.abc import Hashable, Iterator

from grader import computed
from grader.computed import Values
from grader.folder import MANIFEST, STATEMENT, BrokenExercise, Folder
from grader.kinds import Finding, Progress, Runtime
from grader.quiz.format import EXPLANATION, Form, QuizSettings
from grader.quiz.question import Built, Mistake, Option, Variant

_CHOICE_FIELDS = {"options", "shuffle"}
_FIELDS = {
    Form.SINGLE: _CHOICE_FIELDS,
    Form.MULTIPLE: _CHOICE_FIELDS,
    Form.ORDER: {"steps"},
    Form.NUMBER: {"answer", "tolerance", "relative_tolerance", "unit", "mistakes"},
}


def build(folder: Folder, runtime: Runtime) -> Built:
    settings = folder.settings(QuizSettings)
    _check_fields(settings)
    statement, explanation = (computed.read(folder, name) for name in (STATEMENT, EXPLANATION))
    variants = tuple(
        _variant(settings, statement, explanation, values)
        for values in computed.draw(folder, runtime, settings.library, settings.variants)
    )
    return Built(
        folder.slug,
        settings.form,
        variants,
        settings.shuffle,
        settings.unit,
        settings.tolerance,
        settings.relative_tolerance,
    )


def validate(
    folder: Folder, built: Built, runtime: Runtime, progress: Progress
) -> Iterator[Finding]:
    count = len(built.variants)
    drawn = f"Each of the {count} variants" if count > 1 else "The question"
    yield Finding(True, f"{drawn} has an answer and an explanation.")
    looks = {_looks(variant) for variant in built.variants}
    if len({(_looks(variant), _key(variant)) for variant in built.variants}) > len(looks):
        yield Finding(False, "Two variants look the same to a learner but have different answers.")
    if built.form is Form.NUMBER:
        yield from _number_findings(built)
    elif built.form is not Form.ORDER and not all(o.feedback for o in built.variants[0].options):
        yield Finding(False, "Some options have no feedback.", advisory=True)


def _looks(variant: Variant) -> Hashable:
    return variant.statement, frozenset(option.text for option in variant.options)


def _key(variant: Variant) -> Hashable:
    right = frozenset(option.text for option in variant.options if option.right)
    return right or tuple(step.text for step in variant.options) or variant.answer


def _number_findings(built: Built) -> Iterator[Finding]:
    fractional = [variant.answer for variant in built.variants if variant.answer % 1]
    if not all(built.close(float(f"{answer:.6g}"), answer) for answer in fractional):
        yield Finding(False, "The answer has many digits. Consider a tolerance.", advisory=True)
    for index, mistake in enumerate(built.variants[0].mistakes):
        if all(built.close(v.mistakes[index].answer, v.answer) for v in built.variants):
            yield Finding(False, f"The mistake “{mistake.id}” would be accepted as right.")


def _check_fields(settings: QuizSettings) -> None:
    blank = QuizSettings(settings.form)
    for field in sorted(set().union(*_FIELDS.values()) - _FIELDS[settings.form]):
        if getattr(settings, field) != getattr(blank, field):
            raise _broken(f"`{field}` has no meaning when `form` is “{settings.form}”.")


def _variant(settings: QuizSettings, statement: str, explanation: str, values: Values) -> Variant:
    passages = values.passage(statement), values.passage(explanation)
    if settings.form is not Form.NUMBER:
        return Variant(*passages, _options(settings, values))
    if settings.answer is None:
        raise _broken("a numeric question needs an `answer`.")
    mistakes = tuple(
        Mistake(mistake.id, values.number(mistake.answer), values.fill(mistake.feedback))
        for mistake in settings.mistakes
    )
    return Variant(*passages, answer=values.number(settings.answer), mistakes=mistakes)


def _options(settings: QuizSettings, values: Values) -> tuple[Option, ...]:
    options = [Option(place, values.fill(step)) for place, step in enumerate(settings.steps, 1)]
    options += [
        Option(place, values.fill(it.text), values.flag(it.right), values.fill(it.feedback))
        for place, it in enumerate(settings.options, 1)
    ]
    noun = "steps" if settings.form is Form.ORDER else "options"
    right = sum(option.right for option in options)
    if len(options) < 2:
        raise _broken(f"give at least two `{noun}`.")
    [(text, count)] = Counter(option.text for option in options).most_common(1)
    if count > 1:
        where = " in one of the variants" if values.named else ""
        raise _broken(f"two {noun} have the same text{where}: “{text}”.")
    if settings.form is Form.SINGLE and right != 1:
        raise _broken(f"a single choice needs exactly one right option, not {right}.")
    if settings.form is Form.MULTIPLE and not right:
        raise _broken("a multiple choice needs at least one right option.")
    return tuple(options)


def _broken(reason: str) -> BrokenExercise:
    return BrokenExercise(f"{MANIFEST}: {reason}")
