"""A guide page as JupyterLab's Markdown preview can show it, and the way back to the site."""

import posixpath
import re
from html import unescape
from pathlib import Path

from bs4 import BeautifulSoup
from mkdocs.utils.meta import get_data

from cardgames.scenes.activity import Activity
from cardgames_site.build.activities import with_site_art
from cardgames_site.build.contents import decoded
from cardgames_site.build.markdown import to_html
from cardgames_site.build.page_info import PageInfo
from cardgames_site.worker import activities as live

_FRONT_MATTER = re.compile(r"\A(---\n.*?\n(?:---|\.\.\.)\n)?", re.DOTALL)
_COPIED_ART = re.compile(r'src="(?:\.\./)+art/([\w-]+)\.svg"([^>]*?) width="\d+"')
# JupyterLab takes style sheets out of Markdown, but leaves these.
_STYLES = {
    ".still-card, .still-seat, .still-picture": "display:inline-block;margin:3px",
    ".still-card > img": "border:1px solid #888;border-radius:5px",
    ".is-lit > img": "border:4px solid #ffd34e;border-radius:5px",
    ".still-caption, .still-name, .still-bubble": "display:block",
}


def preview(name: str, text: str) -> str:
    """The page as HTML, with its pictures drawn."""
    language, _, path = name.partition("/")
    place, variables = PageInfo(path, language, "../" * name.count("/")), live.namespace(print)
    page = to_html(get_data(text)[0], is_page=True)
    for code in page.select("pre > code.language-cardgames"):
        value = live.run(code.get_text(), language, variables)
        if isinstance(value, Activity):  # it needs a kernel, so show the line to run in a notebook
            code["class"] = "language-python"
        else:
            drawn = with_site_art(value._repr_html_(), place)
            code.find_parents("pre")[0].replace_with(BeautifulSoup(drawn, "html.parser"))
    for image in page.select("img"):
        if str(image["src"]).startswith("art:"):
            image["src"] = place.art_url(str(image["src"])[4:])
        image["width"] = "24" if "still-crown" in image.get_attribute_list("class") else "60"
    for selector, style in _STYLES.items():
        for element in page.select(selector):
            element["style"] = style
    for link in page.select("a[href*='.ipynb']"):
        notebook = posixpath.normpath(posixpath.join(posixpath.dirname(name), str(link["href"])))
        # JupyterLab would take a query for a part of the file's name.
        link["href"] = f"{place.root}../notebooks/{notebook.replace('?', '#?')}"
    return str(page)


def restored(text: str, ours: Path) -> str:
    """Undoes `preview` in a page that a teacher has changed. Our file lends it its front matter."""
    text = re.sub(
        r'(?s)<pre><code class="language-python">(.*?)</code></pre>',
        lambda code: f"\n\n```cardgames\n{unescape(code[1]).strip()}\n```\n\n",
        text,
    )
    text = _COPIED_ART.sub(r'src="art:\1"\2', text).replace(".ipynb#?", ".ipynb?")
    for style in _STYLES.values():
        text = text.replace(f' style="{style}"', "")
    if front := _FRONT_MATTER.findall(text)[0]:  # MkDocs would show any that it cannot read
        return text if get_data(text)[1] else text.replace(front, "\n", 1)
    # Without the empty line, MkDocs would take a first line such as "Note: …" for front matter.
    original = decoded(ours.read_bytes()) if ours.exists() else ""
    return f"{_FRONT_MATTER.findall(original)[0]}\n{text}"
