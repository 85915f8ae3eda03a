"""The notebooks round the lessons and the two games."""

import pytest

from cardgames.language import LANGUAGES
from cardgames.publish.live import run
from cardgames.tasks.course import LESSONS, WITH_A_GAME, page_after
from tests.language.texts import ROOT, cells

pytestmark = pytest.mark.parametrize("language", LANGUAGES)
GAMES = ["go-fish", "hearts"]


def sources(name: str, language: str) -> dict[str, str]:
    """Each cell's source by its id, in order."""
    found = cells(ROOT / "notebooks" / language / f"{name}.ipynb")
    return {cell["id"]: cell["source"] for cell in found}


@pytest.mark.parametrize("name", [*LESSONS, *GAMES])
def test_an_unrun_notebook_says_how_to_start_under_its_title(name: str, language: str) -> None:
    _, start, *_ = cells(ROOT / "notebooks" / language / f"{name}.ipynb")
    assert "Run All Cells" in start["source"]
    assert start["metadata"]["tags"] == ["jupyter-only"]


@pytest.mark.parametrize("name", [*LESSONS, *GAMES])
def test_a_cell_shows_the_same_alone_twice_and_out_of_order(name: str, language: str) -> None:
    code = [source for source in sources(name, language).values() if "import" in source]
    [other] = set(LANGUAGES) - {language}
    alone = [repr(run(source, other, {})) for source in code]
    kernel = {}
    backwards = [repr(run(source, other, kernel)) for source in reversed(code * 2)]
    assert backwards == alone[::-1] * 2
    assert f" {language} " in alone[0]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_an_idea_its_tasks_real_cards_and_a_way_on(name: str, language: str) -> None:
    found = sources(name, language)
    game = ["about-the-game", "game"] if name in WITH_A_GAME else []
    ids = [each for each in found if each != "picture"]
    assert ids == ["title", "start", "idea", "tasks", *game, "real-cards", "onward"]
    assert found["tasks"].endswith(f'exercise("{name}")')
    assert found["onward"].endswith(f"({page_after(name)}.ipynb)")
    assert ('id="game"' in found.get("about-the-game", "")) == bool(game)
