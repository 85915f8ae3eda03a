"""A teacher's folder, laid over a course of two pages."""

import json
import re
from pathlib import Path
from threading import Thread
from unicodedata import normalize
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest
from mkdocs.utils.meta import get_data

from cardgames_site.build import site as building
from cardgames_site.build.cleaning import cleaned
from cardgames_site.build.contents import read_files
from cardgames_site.build.markdown import to_html
from cardgames_site.build.menu import TEACHERS_LESSONS, Menu
from cardgames_site.build.page_info import PageInfo
from cardgames_site.cli import _announce, main
from cardgames_site.language import say
from cardgames_site.paths import CONTENT
from cardgames_site.server import SiteServer
from cardgames_site.teacher import copying
from cardgames_site.teacher.folder import TeachersFolder, has_changes
from cardgames_site.teacher.previews import preview, restored
from tests.cardgames_site.teacher.planting import photo
from tests.cardgames_site.teacher.publishing import LESSON, MINE, Published, page, publish
from tests.cardgames_site.writing import notebook, write

PAGE = "notebooks/sv/page.ipynb"
FRONT = "tutorial/sv/index.md"


def edit(name: str, old: str, new: str) -> None:
    write(MINE / name, (MINE / name).read_text("utf-8").replace(old, new))


RELEASED_FRONT = Path(__file__).with_name("front-page-version-1.md").read_text("utf-8")


@pytest.fixture(scope="module")
def built(tmp_path_factory: pytest.TempPathFactory) -> Published:
    text = "# Kort & <färg>\n\nZebra [sida](page.ipynb) [läxa](4%20B/läxa.ipynb) ![](bild.png)"
    files = {
        normalize("NFD", "notebooks/sv/min första #1.ipynb"): notebook(text, LESSON),
        "notebooks/sv/4 B/läxa.ipynb": notebook("Utan rubrik"),
        "tutorial/sv/tips.md": "# Tips\r\n\r\n[Läxa](../../notebooks/sv/page.ipynb)",
        "notebooks/sv/bild.png": photo("PNG"),
        "notebooks/sv/betyg.txt": "x",
        "notebooks/sv/.ipynb_checkpoints/old.ipynb": "x",
        "notebooks/sv/Untitled.ipynb": notebook("> "),
        "astray.ipynb": notebook("# Astray"),
        "notebooks/sv/lesson.ipynb": notebook("# Min"),
        "notebooks/nb/01-suits.ipynb": notebook("# Hers", LESSON),
        FRONT: RELEASED_FRONT.replace("Hej!", "Tjena!"),
    }
    for top in ("notebooks", "tutorial"):
        files[f"{top}/sv/{top}.md"] = "[y](lista.txt) [x](index.html)"
        files[f"{top}/sv/lista.txt"] = files[f"{top}/sv/index.html"] = top
    return Published(tmp_path_factory.mktemp("own"), files, encoding="ascii")


def test_new_pages_get_an_address_a_place_in_the_menu_search_and_an_offline_copy(built) -> None:
    page = built.page
    for line in (
        say("build.file.outside", "sv", file="astray.ipynb"),
        say("build.takes_address", "sv", file="notebooks/sv/lesson.ipynb", name="lesson"),
    ):
        assert line.encode("ascii", "backslashreplace").decode() in built.told  # as its terminal
    mine, url = page("sv/min första #1"), "sv/min%20f%C3%B6rsta%20%231/"
    links = [each.get("href") or each["src"] for each in mine.select(".site-text :is(a, img)")]
    assert [urljoin(f"/{url}", link) for link in links] == [
        *("/sv/page/", "/sv/4%20B/l%C3%A4xa/", "/sv/bild.png")
    ]
    assert urljoin(f"/{url}", mine.select_one(".site-language")["href"]) == "/"
    assert page("sv/tips").select_one("#site-content p a")["href"] == "../page/"

    menu = page("sv").select_one("#site-menu")
    tile = menu.select_one('[data-lesson="min första #1"]')
    assert (tile["href"], tile.select_one(".site-title").string) == (f"../{url}", "Kort & <färg>")
    assert tile.select("[data-stars]") and not tile.select(".site-number")
    assert not mine.select("a[rel=next]")
    assert {"läxa", "Tips"} <= set(menu.stripped_strings)
    assert "första" not in str(page(""))

    index = json.loads((built.site / "sv/search/search_index.json").read_bytes())["docs"]
    assert [doc["location"] for doc in index if "Zebra" in doc["text"]] == [url]
    offline = (built.site / "service-worker.js").read_text("utf-8")
    assert json.dumps("sv/min första #1/index.html") in offline
    assert not re.search("betyg|Untitled|astray|checkpoints", offline)


def test_a_changed_notebook_and_page_replace_ours(
    course: Path, capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    copying.copy_notebooks(MINE)
    edit(PAGE, "Ours", "Hers")
    edit(FRONT, "Hej!", "Tjena!")
    with monkeypatch.context() as there:
        there.chdir(MINE)
        _announce(None)
    assert 'not in this site. To add them, use --from "."' in capsys.readouterr().out

    publish()
    assert "--from" not in capsys.readouterr().out
    assert (page("sv/page").h1.string, page("page").h1.string) == ("Hers", "Ours")

    assert "Tjena!" in page("sv").get_text()
    assert page("sv").select("figure.still") and page("sv").select(".site-activity script")


def test_a_page_that_she_changed_in_a_released_copy_comes_out_whole(built) -> None:
    front = built.page("sv")
    content = front.select_one("#site-content")
    assert "Tjena!" in content.p.get_text()
    assert [link["href"] for link in content.select("p a")] == ["page/?a=1", "#mer-här"]
    assert [img["src"] for img in content.select("img")] == ["../art/fox.svg", "../art/QS-sv.svg"]
    assert content.select("figure.still .still-card:not([style])")
    assert "recording" in json.loads(content.select_one(".site-activity script").string)


def test_two_files_with_one_name_stay_apart(built) -> None:
    for top in ("notebooks", "tutorial"):
        links = built.page(f"sv/{top}").select("#site-content p > a")
        files = [built.site / "sv" / top / link["href"] for link in links]
        assert [file.read_text()[: len(top)] for file in files] == [top] * 2
    assert built.page("sv").h1.string == "Front"


def test_the_front_page_plays_her_version_of_its_lesson(built) -> None:
    played = json.loads(built.page("").select_one(".site-activity script").string)
    assert (played["name"], played["first"]["frames"][-1]["say"]) == ("01-suits", "<b>Min</b>")


def test_what_was_only_run_or_saved_on_windows_is_no_change(course: Path) -> None:
    copying.copy_notebooks(MINE)
    ran = json.loads((MINE / PAGE).read_bytes())
    ran["cells"][1] |= {"execution_count": 1, "outputs": [{"output_type": "stream"}]}
    ran["cells"].append({"cell_type": "code", "source": [], "metadata": {}})
    write(MINE / PAGE, saved := json.dumps(ran | {"metadata": {"widgets": {}}}))
    edit(FRONT, "\n", "\r\n")
    assert copying.copy_notebooks(MINE) == []
    assert (MINE / PAGE).read_text() == saved

    manifest = (MINE / copying.MANIFEST).rename("manifest")
    assert not has_changes(MINE)
    assert TeachersFolder(MINE).report() == []
    manifest.rename(MINE / copying.MANIFEST)
    write(course / PAGE, newer := notebook("# Newer"))
    assert not has_changes(MINE)
    assert TeachersFolder(MINE).report() == []
    assert copying.copy_notebooks(MINE) == []
    assert (MINE / PAGE).read_text() == newer


def test_a_course_with_windows_line_ends_is_copied_the_same(course: Path) -> None:
    copying.copy_notebooks(MINE)
    write(course / FRONT, (course / FRONT).read_text("utf-8").replace("\n", "\r\n"))
    copying.copy_notebooks(Path("windows"))
    assert Path("windows", FRONT).read_bytes() == (MINE / FRONT).read_bytes()
    assert "art/QS-sv.svg" in (MINE / FRONT).read_text("utf-8")


def test_a_mistake_is_named_and_leaves_the_earlier_site_whole(course, caplog) -> None:
    write(Path("site", building.MANIFEST), '{"files": ["index.html"], "sources": []}')
    write(Path("site/index.html"), "earlier")
    before = read_files(Path("site"), "**/*")
    for name, text, told in [
        ("notebooks/sv/a.ipynb", notebook("# A", "> 1 / 0"), "a.ipynb, cell 2: Zero"),
        ("notebooks/sv/a.ipynb", "{", "kan inte öppna .*a.ipynb"),
        ("notebooks/nb/sv.ipynb", notebook("# A"), "nb/sv.ipynb.* samm[ae] adress"),
    ]:
        write(MINE / name, text)
        with pytest.raises(SystemExit, match="is as it was") as stopped:
            publish()
        assert re.search(told, caplog.text + str(stopped.value))
        (MINE / name).unlink()
    assert read_files(Path("site"), "**/*") == before


def test_a_folder_that_holds_no_course_is_refused(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    with pytest.raises(SystemExit):
        main(["--from", str(tmp_path)])
    assert "no folder called notebooks" in capsys.readouterr().err


def test_while_serving_a_reload_shows_what_was_last_saved_without_a_mistake(course, capsys):
    file = MINE / "notebooks/sv/a.ipynb"
    write(file, notebook("# First"))
    write(MINE / "notebooks/sv/lista.txt", "Ola")
    served = building.Preview(MINE)
    with SiteServer(served.folder) as server:
        server.refresh = served.refresh
        Thread(target=server.serve_forever, daemon=True).start()

        def after_saving(*cells: str, address: str = "sv/a/") -> str:
            write(file, notebook(*cells))
            url = f"http://127.0.0.1:{server.server_port}/{address}"
            return build_opener(ProxyHandler({})).open(url).read().decode()

        assert "Second" in after_saving("# Second", "[x](lista.txt)", address="sv/page/")
        assert (served.folder / "sv/lista.txt").exists()
        write(taken := MINE / "tutorial/sv/a.md", "Samma adress")
        assert "Second" in after_saving("# Third")
        taken.unlink()
        assert ">42<" in after_saving("# Third", "> 6 * 7")
        server.shutdown()
    file.unlink()
    write(MINE / "notebooks/b.ipynb", notebook("# Astray"))
    served.refresh()
    published = read_files(served.folder, "**/*")
    assert not re.search(
        rb"Third|lista\.txt|sv/a/", b"".join([*published.values(), *map(str.encode, published)])
    )
    assert say("build.file.outside", "nb", file="notebooks/b.ipynb") in capsys.readouterr().out


def test_her_lessons_sort_as_a_person_sorts_them():
    names = ["1 först", "Leksjon 2", "leksjon 10", "zebra", "ål", "älg", "öra"]
    pages = [PageInfo(name, "sv", "", is_teachers=True, lessons={name: ""}) for name in names]
    assert list(Menu({}).sections(pages[::-1], "sv")[TEACHERS_LESSONS]) == names


def test_a_guide_page_that_she_touches_loses_nothing_of_ours():
    """Her copy is HTML, which is cleaned as all of hers is."""

    def shape(html):
        for drawn in html.select("figure, pre, .story"):
            drawn.extract()
        return [(tag.name, tag.attrs.keys() - {"style"}, tag.get("class")) for tag in html()]

    for file in CONTENT.glob("tutorial/sv/**/*.md"):
        uri, ours = file.relative_to(CONTENT / "tutorial").as_posix(), file.read_text("utf-8")
        text = get_data(restored(preview(uri, ours), file))[0]
        hers = cleaned(str(to_html(text, is_page=True)), note=pytest.fail)
        assert shape(hers) == shape(to_html(get_data(ours)[0], is_page=True)), uri


def test_the_welcome_notebook_leads_to_every_notebook() -> None:
    links = re.findall(r"\]\((\S+\.ipynb)\)", (CONTENT / copying.WELCOME).read_text("utf-8"))
    assert set(links) == set(read_files(CONTENT / "notebooks", "[ns][bv]/**/[!.]*.ipynb"))
