"""Elements whose text and attributes are always escaped."""

from markupsafe import Markup


def element(tag: str, *children: str, **attributes: object) -> Markup:
    """`aria_label=` becomes `aria-label=`, and `class_=` becomes `class=`."""
    written = Markup().join(
        Markup(' {}="{}"').format(name.strip("_").replace("_", "-"), _short(value))
        for name, value in attributes.items()
    )
    return Markup("<{0}{1}>{2}</{0}>").format(tag, written, Markup().join(children))


def text(words: str, x: float, y: float, class_: str) -> Markup:
    return element("text", words, x=x, y=y, class_=class_)


def _short(value: object) -> object:
    return f"{value:.0f}" if isinstance(value, float) else value
