import json
import re
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from cardgames.scenes.nodes import nodes
from cardgames_site.paths import CONTENT

TOP = "http://host/sub/path/"
Pages = dict[str, BeautifulSoup]


@pytest.fixture(scope="module")
def pages(site_folder: Path) -> Pages:
    return {
        file.relative_to(site_folder).as_posix().removesuffix("index.html"): BeautifulSoup(
            file.read_text("utf-8"), "html.parser"
        )
        for file in site_folder.rglob("index.html")
    }


def within_site(page: str, link: str) -> str:
    address = urljoin(TOP + page, link)
    assert address.startswith(TOP), f"{page} leaves the site with {link}"
    return unquote(urlsplit(address).path).removeprefix(urlsplit(TOP).path)


def without_addresses(cell: dict[str, str]) -> tuple[str, str]:
    return cell["id"], re.sub(r"\]\([^)]*\)", "]", "".join(cell["source"]))


def test_every_link_picture_and_script_resolves(pages: Pages, site_folder: Path) -> None:
    anchors = {name: {each["id"] for each in page.select("[id]")} for name, page in pages.items()}
    for name, page in pages.items():
        for element in page.select("[href], [src]"):
            link = element.get("href") or element["src"]
            if name.endswith("credits/") and element.name == "a" and link.startswith("https:"):
                continue
            target, anchor = within_site(name, link), unquote(urlsplit(link).fragment)
            assert target in pages or (site_folder / target).is_file(), (name, link)
            assert not anchor or anchor in anchors[target], (name, link)
            if element.name == "a" and not element.has_attr("download"):
                assert target in pages or target == "licences.txt", (name, link)


def test_style_sheets_find_their_files(site_folder: Path) -> None:
    for sheet in site_folder.rglob("*.css"):
        for link in re.findall(
            r"""url\(["']?(?!["']?(?:data:|#|%23))([^"')]+)""", sheet.read_text("utf-8")
        ):
            assert (sheet.parent / link).is_file(), (sheet, link)


def test_pictures_and_links_in_recordings_resolve(pages: Pages, site_folder: Path) -> None:
    activities = [
        json.loads(script.string)
        for page in pages.values()
        for script in page.select(".site-activity script")
    ]
    recorded = [node for each in activities for node in each.get("recording", {}).get("nodes", ())]
    first_scenes = [
        node for each in activities if each["first"] for node in nodes(each["first"]["frames"][-1])
    ]
    assert recorded and first_scenes
    for art in {node["art"] for node in recorded + first_scenes if "art" in node}:
        assert (site_folder / f"art/{art}.svg").is_file()
    for link in {node["page"] for node in recorded if node.get("type") == "link"}:
        name, anchor = urlsplit(link).path, urlsplit(link).fragment
        for page in (pages[name], pages[f"sv/{name}"]):
            assert not anchor or page.find(id=anchor), link


def test_each_page_has_its_language_and_a_switch_to_its_twin(pages: Pages) -> None:
    assert {"", "sv/", "hearts/", "sv/hearts/"} <= pages.keys()
    for name, page in pages.items():
        is_swedish = name.startswith("sv/")
        assert page.html["lang"] == ("sv" if is_swedish else "nb")
        twin = within_site(name, page.select_one(".site-language")["href"])
        assert twin == (name[3:] if is_swedish else f"sv/{name}")
        assert len(page.select("h1")) == 1, name


def test_every_button_and_link_has_a_name(pages: Pages) -> None:
    """A template prints nothing for a wrong key, and a method for a key such as "clear"."""
    for name, page in pages.items():
        for control in page.select("a, button"):
            assert control.get("aria-label") or control.get_text(strip=True), (name, control)
        assert "built-in method" not in str(page), name


@pytest.mark.parametrize("language", ["nb", "sv"])
def test_notebooks_show_cards_and_can_be_downloaded(
    language: str, pages: Pages, site_folder: Path
) -> None:
    for notebook in (CONTENT / "notebooks" / language).glob("*.ipynb"):
        name = f"{'sv/' * (language == 'sv')}{notebook.stem}/"
        content = pages[name].select_one("#site-content")
        assert content.select(".site-activity, .still, .cg-step"), name
        assert bool(content.select(".highlight")) == notebook.stem.startswith("workshop"), name
        for trace in ("In [", "VBox(", "cell_type", "Run All Cells", "<Lesson", "<Table", "¶"):
            assert trace not in content.get_text(), (name, trace)
        download = within_site(name, pages[name].select_one("a[download]")["href"])
        note, *cells = json.loads((site_folder / download).read_bytes())["cells"]
        ours = json.loads(notebook.read_bytes())["cells"]
        assert [without_addresses(cell) for cell in cells] == list(map(without_addresses, ours))
        assert "%pip install -q SITE_ADDRESS/" in note["source"]
        texts = [cell["source"] for cell in cells if cell["cell_type"] == "markdown"]
        for link in re.findall(r"\]\(([^)]*)", " ".join(texts)):
            assert link.removeprefix("SITE_ADDRESS/") in pages, (name, link)
        shown = [cell["outputs"] for cell in cells if cell["cell_type"] == "code"]
        assert ('"still-scene"' in str(shown)) == bool(content.select(".site-activity")), name
        assert all(shown) or notebook.stem.startswith("workshop"), name
        assert "pip install" not in str(pages[name]), name


def test_licences_are_published(site_folder: Path) -> None:
    text = (site_folder / "licences.txt").read_text("utf-8-sig")
    named = set(re.findall(r"\[([\w.-]+)\]", text.partition("=====")[0]))
    terms = dict(re.findall(r"(?ms)^===== (\S+) =====$(.*?)(?=^===== \S+ =====$|\Z)", text))
    assert {"cards", "nunito", "MPL-2.0"} <= named == terms.keys()
    assert all(len(each) > 500 for each in terms.values())


def test_links_in_notebooks_lead_to_files_in_the_checkout() -> None:
    links = [
        (notebook, link)
        for notebook in CONTENT.glob("notebooks/*/*.ipynb")
        for link in re.findall(r"\]\(([^)#]+)", notebook.read_text("utf-8"))
    ]
    assert links
    for notebook, link in links:
        assert (notebook.parent / link).is_file(), (notebook, link)


@pytest.mark.parametrize(("home", "queen"), [("", "QS"), ("sv/", "QS-sv")])
def test_the_way_through_the_course_has_the_languages_corner_letters(pages, home, queen):
    shown = {Path(img["src"]).stem for img in pages[home].select("a[href*='11-points'] img")}
    assert shown == {queen}
