"""A teacher's page shows what Jupyter shows, and the build names what it cannot."""

import json
from urllib.parse import unquote

import nbformat
import pytest
from nbformat import v3

from cardgames_site.build import notebooks
from cardgames_site.build.markdown import to_html
from cardgames_site.build.page_html import PageHtml
from cardgames_site.build.page_info import PageInfo
from cardgames_site.language import say
from tests.cardgames_site.teacher.planting import photo
from tests.cardgames_site.teacher.publishing import Published
from tests.cardgames_site.writing import code, notebook, write

HEADINGS = """# Räkna
[a](#Del-to) [b](#Spør-om-kløver?) [c](#Saknas)
## Del to
## Spør om kløver?"""
MARKDOWN = r"""Obs: läs först
- ett
  - två

$a_1 < b_1$, ~~fel~~, https://example.org och tips.md. <img src=Bilder\Bord.PNG width="60">

!!! note "Tips"
    [Spela](../../notebooks/sv/page.ipynb){.play}
"""
TEXTS = [
    "# Kort och gott\n\nEn *till*, med $a_1 < b_1$ och `kod`.\n\n- ett\n- två",
    "| a | b |\n| --- | --- |\n| c | d |\n\n```python\nif a:\n    pass\n```",
    '<div class="alert alert-info">Obs!</div>',
    "[upp](#Kort-och-gott) [bort](a.ipynb) ![](bilder/bord.png)",
]
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "windows-1252")
PLOT = "> %matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    others = '[d](b.md#Del-to) <a href="a.ipynb" download>e</a> [f](a.ipynb) [g](borta.pdf)'
    badge = '<a href="https://example.org/a"><img src="https://example.org/badge.svg"/></a>'
    film = '<video poster="//example.org"></video>'
    plots = ["# Läxa", PLOT, "> plt.bar([1], [2]);", "Svara", code("", "live"), "> 1 + 1", "> "]
    files = {
        "a.ipynb": notebook(HEADINGS, others, badge, "![](attachment:borta.png)", film),
        "b.md": HEADINGS,
        "bilder/bord.png": photo("PNG"),
        "plot.ipynb": saved_by("Colab", *plots),
        "text.ipynb": notebook(*TEXTS),
    }
    for each in ENCODINGS:
        files[f"{each}.md"] = f"{MARKDOWN}\n# Sida".replace("\n", "\r\n").encode(each)
    named = {f"notebooks/sv/{name}": content for name, content in files.items()}
    return Published(tmp_path_factory.mktemp("jupyter"), named)


def test_links_lead_where_they_do_in_jupyter_and_a_dead_one_is_named(built):
    page = built.page

    def leads_to(address):
        for link in page(address).select("#site-content p a"):
            path, _, anchor = unquote(link["href"]).partition("#")
            yield page(f"{address}/{path}").find(id=anchor).string if anchor else path

    headings = ["Del to", "Spør om kløver?"]
    assert list(leads_to("sv/a")) == [*headings, "Del to", "a.ipynb", "a.ipynb"]
    assert list(leads_to("sv/b")) == headings
    assert nbformat.read(built.site / "sv/a/a.ipynb", 4).cells
    assert "example.org" not in str(page("sv/a"))
    for place, key, link in [
        ("a.ipynb, cell 1", "dead_link", "#Saknas"),
        ("a.ipynb, cell 2", "dead_link", "borta.pdf"),
        ("a.ipynb, cell 3", "other_host", "https://example.org/badge.svg"),
        ("a.ipynb, cell 4", "dead_link", "borta.png"),
        ("a.ipynb, cell 5", "other_host", "//example.org"),
        ("b.md", "dead_link", "#Saknas"),
    ]:
        assert f"notebooks/sv/{place}: {say(f'build.{key}', 'sv', link=link)}" in built.told


def test_a_markdown_page_is_read_as_in_jupyterlab_however_it_was_saved(built):
    first, *others = [built.page(f"sv/{each}").find(id="site-content") for each in ENCODINGS]
    for content in (first, *others):
        content.nav.decompose()
    assert [other.contents for other in others] == [first.contents] * 3
    assert first.p.string == "Obs: läs först"
    assert first.select_one("ul ul li").string == "två"
    assert (first.math.get_text(), first.s.string) == ("a1<b1", "fel")
    assert [link["href"] for link in first.select("a")] == ["https://example.org", "../page/"]
    assert first.select(".admonition a.play")
    assert first.img.attrs == {"src": "../bilder/bord.png", "width": "60"}


def saved_by(editor, *cells):
    saved = json.loads(notebook(*cells))
    if editor == "version 3":
        old = [
            v3.new_code_cell(input="".join(cell["source"]))
            if cell["cell_type"] == "code"
            else v3.new_text_cell("markdown", source="".join(cell["source"]))
            for cell in saved["cells"]
        ]
        return v3.writes_json(v3.new_notebook(worksheets=[v3.new_worksheet(cells=old)]))
    for cell in saved["cells"]:
        name = cell.pop("id")
        if editor == "Colab":
            cell["metadata"]["id"] = name
    if editor != "VS Code":  # which may leave out the ids that version 4.5 asks for
        saved["nbformat_minor"] = 0
    return json.dumps(saved, ensure_ascii=False)


@pytest.mark.parametrize("editor", ["Colab", "VS Code", "version 3"])
def test_a_cell_without_an_id_keeps_the_one_it_gets_when_she_inserts_an_exercise(editor, tmp_path):
    def ids(*cells):
        write(tmp_path / "a.ipynb", saved_by(editor, *cells).encode("utf-8-sig"))
        read = notebooks.read(tmp_path / "a.ipynb", "sv")
        nbformat.validate(read)
        return [cell.id for cell in read.cells if cell.cell_type == "code"]

    exercises = ["Fråga 1", "> ", "Fråga 2", "> ", "> ", "Fråga 3", "> x = 1"]
    before = ids("# Läxa", *exercises)
    assert len(set(before)) == 4
    assert ids("# Läxa", "Ny fråga", "> ", *exercises)[1:] == before


def test_a_notebook_with_a_plot_and_an_answer_cell_keeps_both(built):
    content = built.page("sv/plot")
    assert len(content.select('.site-workshop > img[src^="data:image/png"][alt=""]')) == 2
    editors = content.select(".site-cell")
    assert [cell["data-source"] for cell in editors] == ["", "1 + 1"]
    assert [cell["data-position"] for cell in editors] == ["4", "5"]
    why = say("build.missing_name", "sv", name="plt", number=2)
    assert f"cell 3: {say('build.not_editable', 'sv', cause=why)}" in "\n".join(built.told)
    download = json.loads((built.site / "sv/plot/plot.ipynb").read_bytes())
    assert editors[0]["data-cell"] in {cell["id"] for cell in download["cells"]}


def test_a_download_has_the_pages_text_as_markdown_and_its_pictures(built):
    download = nbformat.read(built.site / "sv/text/text.ipynb", 4)
    nbformat.validate(download)
    _, *kept, links = [cell.source for cell in download.cells]
    assert kept == TEXTS[:-1]
    assert links.startswith("[upp](#Kort-och-gott) [bort](SITE_ADDRESS/sv/")
    assert "![](data:image/png;" in links


def test_no_page_fetches_a_renderer_of_maths(built):
    assert built.page("sv/text").select("mjx-container > svg path")
    assert not [file for file in built.site.rglob("*.js") if b"MathJax" in file.read_bytes()]


@pytest.mark.parametrize(
    ("source", "selector", "words"),
    [
        ('<div class="alert alert-block alert-warning">\n\n**a**\n</div>', ".alert-warning", "a"),
        ("| a | b |\n|---|---|\n| c |", "tbody tr:has(td:empty)", "c"),
        ("Se www.udir.no.", "a[href='http://www.udir.no']", "www.udir.no"),
        ("a\n\n    $x$ och $y$", "pre code", "$x$ och $y$"),
        ("- [x] klar", "li:has(input[checked])", "klar"),
        ("```python\nif a: pass\n```", ".highlight .k", "if"),
        ("Mängden {x=1} och\n: mer", "p", "Mängden {x=1} och\n: mer"),
        ('<font color="red">a</font>', "font[color=red]", "a"),
        ('<p style="color: red">a</p>', "p[style='color:red']", "a"),
    ],
)
def test_markdown_is_read_as_jupyterlab_reads_it(source, selector, words):
    with PageHtml(PageInfo("a", "sv", "", is_teachers=True)) as pieces:
        html = pieces.finished(str(to_html(source)), 1)
    assert html.select_one(selector).get_text().strip() == words


def test_formulas_are_drawn_as_jupyterlab_draws_them():
    cells = [
        (r"$\newcommand{\p}{q}$", "math", ""),
        (r"$$\p \tag{2} \label{a}$$", "mlabeledtr", "(2)q"),
        (r"\eqref{a}", "math", "(2)"),
        (r"$\cancel{3}$", "menclose", "3"),
        (r"$\mathbf{x}$", "[mathvariant=bold]", "x"),
        (r"$\text{25 \%}$", "math", "25\xa0%"),
        (r"$\text{a<b}$ *c* $d_1 * e_1$", "math", "a<b"),
        (r"\\(a_1\\) och \\[b_1\\]", "math[display=block]", "b1"),
        (r"\$5 eller \\$6", "p", "$5 eller $6"),
    ]
    page = PageInfo("a", "sv", "", is_teachers=True)
    with PageHtml(page) as pieces:
        for source, selector, words in cells:
            html = pieces.finished(str(to_html(source)), 1)
            assert html.select_one(selector).get_text().split() == words.split(), source
    assert page.notes == []
