import re

import pytest

from app.markup import inline_markdown, markdown


def outline(html):
    """The text, with each formula's symbols in brackets."""
    return re.sub(r"<.*?>", "", re.sub(r"<math.*?>", "[", html).replace("</math>", "]")).strip()


@pytest.mark.parametrize(
    "text",
    [
        "A costs $5 and B costs $10. In dollars, what is the total (in $)?",
        "From $5-$10, or US$ 5 to US$ 6.",
        "Price ($) and cost ($), or $5 in all ($).",
        "It is 5 $ or 6 $, at 5$/kg or 6$/kg.",
        "Use $HOME and $PATH.",
    ],
)
def test_prices_stay_text(text):
    assert inline_markdown(text) == text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Pay $20 for $n$ items", "Pay $20 for [n] items"),
        ("It costs $5, so $2x$ is $10", "It costs $5, so [2x] is $10"),
        ("Pay $5 to see `a$`", "Pay $5 to see a$"),
        (r"\$x\$ and $\$5$", "$x$ and [$5]"),
        (r"2$\times$3", "2[×]3"),
        ("So $ x = 1 $ here", "So [x=1] here"),
        ("So $$x = 1$$ here", "So [x=1] here"),
        ("So $$x = y$$.", "So [x=y.]"),
        ("So\n$$\nx = 1\n$$", "So\n[x=1]"),
    ],
)
def test_formulae_are_found_among_prices(text, shown):
    assert outline(markdown(text)) == shown


def test_two_dollars_display_a_formula_within_a_paragraph():
    assert '<math display="block">' in markdown("So $$x = 1$$ here")


def test_columns_keep_their_alignment():
    table = markdown("| a | b |\n|:-:|--:|\n| 1 | 2 |")
    assert '<td class="to-center">1</td>\n<td class="to-right">2</td>' in table
    formula = markdown(r"$$\begin{aligned}a &= \boxed{b}\end{aligned}$$")
    assert re.findall(r'<mtd class="(.*?)">', formula) == ["to-right", "to-left"]
    assert '<menclose notation="box">' in formula
