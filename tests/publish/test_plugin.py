"""What the build does with an author's mistakes, on a site of one or two pages."""

import json
from pathlib import Path

import pytest
import yaml
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from nbformat import v4, writes
from pymdownx.superfences import SuperFencesException

from cardgames.publish import CONTENT
from cardgames.publish.cells import PageCells


def built(folder: Path, front: str = "", cell: str = "1", text: str = "") -> str:
    """Build a front page and the notebook "page", and return the notebook's HTML."""
    notebook = v4.new_notebook(
        cells=[v4.new_markdown_cell(f"# N\n\n{text}"), v4.new_code_cell(cell)]
    )
    for language in ("nb", "sv"):
        for name, content in {
            f"tutorial/{language}/index.md": f"# Front\n\n{front}",
            f"notebooks/{language}/page.ipynb": writes(notebook),
        }.items():
            (folder / name).parent.mkdir(parents=True)
            (folder / name).write_text(content, "utf-8")
    settings = yaml.unsafe_load((CONTENT / "mkdocs.yml").read_text("utf-8"))
    plugins = [*settings["plugins"][:-1], {"cardgames": {"menu": {"hearts": {"page": "fox"}}}}]
    (folder / "mkdocs.yml").write_bytes((CONTENT / "mkdocs.yml").read_bytes())
    build(load_config(str(folder / "mkdocs.yml"), plugins=plugins, strict=True))
    return (folder / "site/sv/page/index.html").read_text("utf-8")


def test_links_pictures_and_printed_text_reach_the_page(tmp_path: Path) -> None:
    text = "Se ♥7 [hem](../../tutorial/sv/index.md#front) ![räv](art:fox)"
    html = built(tmp_path, cell="print('<b>')\nCard('QS').name()", text=text)
    assert 'href="../#front"' in html
    assert 'src="../../art/fox.svg"' in html
    assert 'data-speech="Se hjärter sju hem"' in html
    assert "&lt;b&gt;" in html
    assert "spader dam" in html


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ({"cell": "1 / 0"}, "page.ipynb failed: ZeroDivisionError"),
        ({"text": "[x](missing.ipynb)"}, "links to missing.ipynb"),
        ({"text": "[x](index.md)"}, "links to index.md"),
        ({"front": "[x](missing.md)"}, "missing.md"),
    ],
)
def test_a_mistake_stops_the_build(
    mistake: dict[str, str], told: str, tmp_path: Path, caplog: pytest.LogCaptureFixture
) -> None:
    with pytest.raises(Abort):
        built(tmp_path, **mistake)
    assert told in caplog.text


def test_a_failing_block_in_the_guide_stops_the_build(tmp_path: Path) -> None:
    with pytest.raises(SuperFencesException, match="NameError"):
        built(tmp_path, front="```cardgames\nnothing\n```")


def test_a_game_that_needs_another_cells_variable_is_refused() -> None:
    cells = PageCells("page", "nb", "")
    cells.run("game = Hearts(seed=1)")
    with pytest.raises(NameError, match="game"):
        cells.run("play(game)")


def test_a_deal_without_a_seed_is_not_put_in_the_page() -> None:
    def first(source: str) -> object:
        html = PageCells("page", "nb", "").run(source)
        return json.loads(html[html.index("{") : html.index("</script>")])["first"]

    assert first("play(Hearts(seed=1))")
    assert first("play(Hearts())") is None
