"""The bars and the curve that the notebook on chance draws."""

import re
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from cardgames.display.plots import bars, curve
from cardgames.language import speaking


def drawn(plot):
    return BeautifulSoup(plot._repr_html_(), "html.parser")


def test_a_bar_is_as_long_as_its_share_and_typed_text_stays_text():
    page = drawn(bars({"<i>": Fraction(1, 4), 7: 1, "none": 0.0004}, "<u>"))
    assert [bar["width"] for bar in page.select("rect")] == ["25.00%", "100.00%", "0.04%"]
    assert [it.text.split()[0] for it in page.select("b")] == ["25", "100", "0"]
    assert (page.select("i, u"), page.figcaption.text, page.span.text) == ([], "<u>", "<i>")


@pytest.mark.parametrize("trials", [4, 1000, 100_004])
def test_the_curve_ends_on_the_exact_line_when_the_trials_agree_with_it(trials):
    page = drawn(curve((number % 4 == 0 for number in range(trials)), Fraction(1, 4)))
    points = page.select_one(".is-trials")["d"].split()
    line = re.search(r",([\d.]+)h", page.select_one(".is-exact")["d"])[1]
    assert points[-1] == f"310.0,{line}"
    assert len(points) <= 1002


def test_a_plot_says_in_words_what_it_shows_in_the_language_that_it_was_made_in():
    with speaking("sv"):
        plot = curve([True, False, False], 0.5)
    assert " ".join(repr(plot).split()) == (
        "Ja i 1 av 3 försök. Det är 33,3 %. Den streckade linjen är facit: 50 %."
    )


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: bars({"a": 25}), "0 til 1, men her kom 25"),
        (lambda: bars({"a": None}), "0 til 1, men her kom None"),
        (lambda: curve([True], float("nan")), "0 til 1"),
        (lambda: curve([], 0.5), "minst ett"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_its_cause(draw, cause):
    with speaking("nb"), pytest.raises(ValueError, match=cause):
        draw()
