"""The one Markdown renderer, for notebooks, pages and outputs. It reads what JupyterLab reads."""

import re
from html import escape
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdown.extensions.attr_list import get_attrs_and_remainder
from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

HEADINGS = ":is(h1, h2, h3, h4, h5, h6)"
_IN_PARAGRAPH = r"(?:\\.|[^\\\n]|\\?\n(?![ \t]*\n))+?"
_CODE_OR_TEX = re.compile(
    rf"""(?P<fence>`{{3,}}|~{{3,}})[\s\S]*?(?P=fence)
    | (?<!\\)(?P<ticks>`+)(?:.|\n(?![ \t]*\n))+?(?P=ticks)
    | (?P<tex>
        \\+\$ | \$\${_IN_PARAGRAPH}\$\$ | \$(?!\$)(?:\\.|[^$\\\n`]|\n(?![ \t]*\n))+\$
        | \\\\\[{_IN_PARAGRAPH}\\\\\] | \\\\\({_IN_PARAGRAPH}\\\\\)
        | \\begin\{{(?P<name>\w+\*?)\}}{_IN_PARAGRAPH}\\end\{{(?P=name)\}}
    )""",
    re.VERBOSE,
)
_ATTRIBUTES = re.compile(r"(\s*)\{:? *((?:[.#]|[\w-]+=)[^}\n]*)\}")


def _parser() -> Any:
    parser: Any = MarkdownIt("gfm-like2", {"alerts": False, "linkify": False})
    parser.validateLink = lambda url: True  # links.py names a bad one
    return parser.use(gfm_autolink_plugin)


_CELLS, _PAGES = _parser(), _parser().use(admon_plugin).use(deflist_plugin)


def to_html(text: str, is_page: bool = False) -> BeautifulSoup:
    """Leaves TeX as text. A page may also have `!!!` boxes, definitions and `{.attributes}`."""
    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        if not (tex := found["tex"]):
            return found[0]
        formulas.append(re.sub(r"\A\\(?=\\[$(\[])|\\(?=\\[)\]]\Z)", "", tex))
        return f"@@{len(formulas) - 1}tex@@"

    rendered = (_PAGES if is_page else _CELLS).render(_CODE_OR_TEX.sub(set_aside, text))
    # This parser mends stray tags as a browser does.
    body = BeautifulSoup(f"<body>{rendered}", "html5lib").find_all("body")[0]
    for sheet in body.select("style"):  # JupyterLab drops them too
        sheet.decompose()
    if is_page:
        _apply_attribute_lists(body)
    rendered = body.decode_contents()
    for number, tex in enumerate(formulas):
        rendered = rendered.replace(f"@@{number}tex@@", escape(tex))
    return _with_colours(BeautifulSoup(rendered, "html.parser"))


def _apply_attribute_lists(html: Tag) -> None:
    """Gives `{.play}` to the element right before it, or else to the block that it ends."""
    for text in html.find_all(string=_ATTRIBUTES):
        found = _ATTRIBUTES.search(str(text))
        if not found or text.PREFIX or text.find_parent(["code", "pre", "script", "style"]):
            continue
        follows_element = found.end(1) == 0 and text.previous_sibling
        element: Any = text.previous_sibling if follows_element else text.parent
        for name, value in get_attrs_and_remainder(found[2])[0]:
            if name == ".":
                element["class"] = [*element.get("class", ()), value]
            else:
                element[name] = value
        text.replace_with(str(text).replace(found[0], ""))
    for element in html.select("[markdown]"):  # other renderers need this sign
        del element["markdown"]


def _with_colours(html: BeautifulSoup) -> BeautifulSoup:
    for code in html.select(
        "pre > code[class^=language-]:not(.language-cardgames, .language-mermaid)"
    ):
        try:
            lexer = get_lexer_by_name(code["class"][0].removeprefix("language-"))
        except ClassNotFound:
            del code["class"]
            continue
        spans = highlight(code.get_text(), lexer, HtmlFormatter(nowrap=True))
        code.clear()
        code.extend(BeautifulSoup(f"<pre>{spans}</pre>", "html.parser").find_all("pre")[0].contents)
        code.find_parents("pre")[0].wrap(html.new_tag("div", attrs={"class": "highlight"}))
    return html
