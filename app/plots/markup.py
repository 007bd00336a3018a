"""Elements whose text and attributes are always escaped."""

from markupsafe import Markup, escape


def element(tag: str, *children: str, **attributes: object) -> Markup:
    """`aria_label=` becomes `aria-label=`, and `class_=` becomes `class=`."""
    # A plot has thousands of these, and `Markup.format` is several times slower.
    written = "".join(
        f' {name.strip("_").replace("_", "-")}="{escape(_short(value))}"'
        for name, value in attributes.items()
    )
    return Markup(f"<{tag}{written}>{''.join(map(escape, children))}</{tag}>")


def text(words: str, x: float, y: float, class_: str) -> Markup:
    return element("text", words, x=x, y=y, class_=class_)


def _short(value: object) -> object:
    return f"{value:.0f}" if isinstance(value, float) else value
