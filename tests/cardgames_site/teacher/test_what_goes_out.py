"""Only what a reader can see on a teacher's pages is published."""

import json
import re
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

import pytest

from cardgames_site.build.contents import read_files
from cardgames_site.build.markdown import to_html
from cardgames_site.build.page_html import PageHtml
from cardgames_site.build.page_info import PageInfo
from cardgames_site.language import say
from tests.cardgames_site.teacher.planting import Planter
from tests.cardgames_site.teacher.publishing import Published
from tests.cardgames_site.writing import code, notebook, text

PLANTER = Planter(seed=1)
PICTURES = PLANTER.pictures()
LEFT_OUT = {
    "notebooks/sv/klass.csv": "not_linked",
    "tutorial/sv/foto.jpg": "not_linked",
    "notebooks/sv/_privat/facit.txt": "draft",
    "notebooks/sv/_utkast.ipynb": "draft",
    "notebooks/sv/Untitled1.ipynb": "scratch",
    "notebooks/sv/foto.heic": "unreadable",
    "notebooks/lös.ipynb": "outside",
    "anteckningar.md": "outside",
}
LINKED = """_utkast.ipynb _privat/facit.txt tom.md ../../../ute/a.txt .dold.txt foto.heic
    ut.txt ut/a.txt ut.ipynb in.txt lista.csv"""


def unpacked(content: bytes, depth: int = 3):
    """Yields the bytes, and all that they hold as base64, zip or deflate."""
    yield content
    inner = []
    for found in re.finditer(rb"[A-Za-z0-9+/]{24,}", content):
        inner.append(b64decode(found[0][: len(found[0]) // 4 * 4]))
    for found in re.finditer(rb"\x78[\x01\x5e\x9c\xda]", content):
        with suppress(zlib.error):
            inner.append(zlib.decompressobj().decompress(content[found.start() :]))
    if is_zipfile(BytesIO(content)):
        with ZipFile(BytesIO(content)) as archive:
            inner += map(archive.read, archive.namelist())
    for each in inner if depth else ():
        yield from unpacked(each, depth - 1)


def markers(*contents: bytes) -> set[str]:
    whole = b" ".join(part for content in contents for part in unpacked(content))
    return {found.decode() for found in re.findall(rb"(?:secret|shown)\d+x", whole)}


def test_the_search_for_markers_looks_inside_base64_zip_and_deflate():
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("a", b"," + b64encode(zlib.compress(b"secret1x" * 9) + bytes(9)))
    assert markers(packed.getvalue()) == {"secret1x"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    links = [f"[a]({name})" for name in [*PICTURES, *LINKED.split()]]
    page = f"---\nauthor: {PLANTER.marker()}\n---\n{PLANTER.markdown()}\n\n{' '.join(links)}"
    own = PICTURES | {
        "sida.ipynb": PLANTER.notebook(is_live=False),
        "levande.IPYNB": PLANTER.notebook(is_live=True),
        "text.md": page,
        "huvud.md": f"---\nobs: a: {PLANTER.marker()}\n---\n{PLANTER.marker(is_seen=True)}",
        "vikt.ipynb": notebook("# Vikt", text("Zebra", "hide-cell")),
        "hjelp.py": f"# {PLANTER.marker()}",
        "lista.csv": f"BMI,{PLANTER.marker(is_seen=True)}",
        "tom.md": "",
        "tom.ipynb": notebook(text(PLANTER.marker(), "hidden"), code("1", "jupyter-only"), "> "),
        "../../../ute/a.txt": PLANTER.marker(),
        "../../../ute/a.ipynb": notebook(PLANTER.marker()),
        "ut": Path("../../../ute"),
        "ut.txt": Path("../../../ute/a.txt"),
        "ut.ipynb": Path("../../../ute/a.ipynb"),
        "in.txt": Path("_privat/facit.txt"),
    }
    unlinked = [*LEFT_OUT, "notebooks/sv/.dold.txt", "notebooks/sv/.ipynb_checkpoints/a.ipynb"]
    files = {name: notebook(PLANTER.marker()) for name in unlinked}
    files |= {f"notebooks/sv/{name}": content for name, content in own.items()}
    return Published(tmp_path_factory.mktemp(PLANTER.marker()), files)


def test_every_marker_that_a_reader_can_see_is_published_and_no_other(built):
    files = read_files(built.site, "**/*")
    ours = ("app/", "art/", "pyodide/")  # large, and read from the package
    searched = [
        name.encode() + content for name, content in files.items() if not name.startswith(ours)
    ]
    assert markers(*searched) == PLANTER.seen
    assert {"sv/sida/sida.ipynb", "sv/levande/levande.ipynb", "sv/foto.tif.png"} <= files.keys()


@pytest.mark.parametrize("seed", range(2, 5))
def test_hiding_places_hold_in_any_order(seed):
    planter = Planter(seed)
    with PageHtml(PageInfo("a", "sv", "", is_teachers=True)) as pieces:
        html = pieces.finished(str(to_html(planter.markdown(), is_page=seed % 2 == 0)), 1)
    for link in html.select("[data-in-cell]:not([src^=data])"):  # the build takes these out later
        link.extract()
    assert markers(str(html).encode()) == planter.seen


def test_each_file_is_reported(built):
    reasons = dict.fromkeys([*PICTURES, "sida.ipynb", "levande.ipynb", "text.md"], "published")
    reasons |= dict.fromkeys(["ut", "ut.txt", "ut.ipynb"], "link")
    reasons |= {"tom.md": "empty", "tom.ipynb": "empty", "lista.csv": "published_as_it_is"}
    for name, reason in ({f"notebooks/sv/{it}": reasons[it] for it in reasons} | LEFT_OUT).items():
        assert say(f"build.file.{reason}", "sv", file=name) in built.told


def test_what_is_folded_behind_a_button_is_not_searched(built):
    assert "Zebra" in built.page("sv/vikt").select_one("#site-content details").get_text()
    index = json.dumps(json.loads((built.site / "sv/search/search_index.json").read_bytes()))
    assert ("Vikt" in index, "Zebra" in index) == (True, False)
