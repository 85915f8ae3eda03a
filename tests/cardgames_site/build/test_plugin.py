"""What the build does with an author's mistakes, on a site of two pages."""

from pathlib import Path

import pytest

from cardgames_site.cli import main
from tests.cardgames_site.writing import notebook, write


def built(course: Path, cell: str = "", text: str = "") -> str:
    """Builds the course with this notebook, and returns its HTML."""
    for language in ("nb", "sv"):
        write(course / f"notebooks/{language}/page.ipynb", notebook(f"# N\n\n{text}", f"> {cell}"))
    main(["build", "site"])
    return Path("site/sv/page/index.html").read_text("utf-8")


def test_links_pictures_and_printed_text_reach_the_page(course: Path) -> None:
    text = "Se ♥7 [hem](../../tutorial/sv/index.md#front) ![räv](art:fox)"
    html = built(course, cell="print('<b>')\nCard('QS').name()", text=text)
    assert 'href="../#front"' in html
    assert 'src="../../art/fox.svg"' in html
    assert 'data-speech="Se hjärter sju hem"' in html
    assert "&lt;b&gt;" in html
    assert "spader dam" in html


def test_a_lost_link_stops_the_build_also_when_the_page_is_cached(course, caplog) -> None:
    lost = ["missing.ipynb", "index.md", "#nowhere", "https://example.org/a.png"]
    for _ in range(2):
        caplog.clear()
        with pytest.raises(SystemExit, match="could not be built"):
            built(course, text="[x]({}) [x]({}) [x]({}) ![]({})".format(*lost))
        assert [link for link in lost if f": {link}" not in caplog.text] == []
