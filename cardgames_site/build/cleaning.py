"""Makes a teacher's HTML and SVG anew, from what a reader sees and shown.toml allows."""

import re
import tomllib
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.request import DataHandler, Request
from xml.etree import ElementTree

import tinycss2
from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from pygments.token import STANDARD_TYPES
from soupsieve import SelectorSyntaxError

from cardgames_site.build.contents import read_files
from cardgames_site.build.pictures import MOST_PIXELS, LeftOut, redrawn
from cardgames_site.paths import CONTENT, GAME_PACKAGE

Note = Callable[..., None]

_LISTS = tomllib.loads(Path(__file__).with_name("shown.toml").read_text("utf-8"))
_SHOWN = {name: set(words.split()) for name, words in _LISTS.items()}
_OUR_PREFIXES = ("language-", "still-", "is-")  # of classes that code and figures get
_SVG = "http://www.w3.org/2000/svg"
_PROPERTY = re.compile(rf"({'|'.join(_SHOWN['properties'])})(-[a-z]+)*")
_HIDES = re.compile(
    r"display:none|visibility:(hidden|collapse)|color:transparent"
    r"|(opacity|font-size|(max-)?(width|height)):0(\.0*)?[a-z%]*"
    r"|(left|top|right|text-indent|margin-(left|top)):-(999|\d{4}).*"
)
_ON_EVERY_SCREEN = re.compile(r"layer.*|media ((only )?(screen|all)(,.*)?|not print)")
_ID = re.compile(r"""( id="|href="#|url\(['"]?#)([^"')]+)""")
_FETCHES = re.compile(r"""image-set|url\(\s*(?!["']?#)""", re.IGNORECASE)


@cache
def _our_sheets() -> set[str]:
    """Returns the style sheets that figures, charts and steps bring with them."""
    return {file.read_text("utf-8") for file in GAME_PACKAGE.glob("display/*.css")}


@cache
def _our_words() -> set[str]:
    """A class or a data attribute may stay if the course has that word: then it is no secret."""
    pages = b" ".join(read_files(CONTENT, "tutorial/**/*.md", "tutorial/**/*.css").values())
    words = re.findall(r"[\w-]+", " ".join([pages.decode(), *_our_sheets()]))
    return {*words, *_SHOWN["classes"], *STANDARD_TYPES.values()}


def cleaned(source: str, note: Note) -> BeautifulSoup:
    """Returns what a reader sees of some HTML. `note` is told of each loss that could be seen."""
    return BeautifulSoup(_cleaned_body(source, note).decode_contents(), "html.parser")


def _cleaned_body(source: str, note: Note) -> Tag:
    body = BeautifulSoup(f"<body>{source}", "html5lib").find_all("body")[0]
    ours = [sheet.extract() for sheet in body("style") if sheet.string in _our_sheets()]
    _inline_sheets(body)
    _clean_children(body, note)
    body.insert(0, *ours)
    return body


def _screen_rules(sheet: Any) -> Iterator[Any]:
    """Yields the style rules that hold on every screen, also inside `@media screen` and layers."""
    for rule in tinycss2.parse_stylesheet(sheet):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content:
            condition = f"{rule.at_keyword} {tinycss2.serialize(rule.prelude)}"
            if _ON_EVERY_SCREEN.fullmatch(" ".join(condition.lower().split())):
                yield from _screen_rules(rule.content)


def _inline_sheets(body: Tag) -> None:
    """Puts each rule into the elements that it styles, where it can be seen to hide them."""
    text = "".join(sheet.string or "" for sheet in body("style"))
    rules = _screen_rules(text)
    selectors = [(tinycss2.serialize(rule.prelude), rule.content) for rule in rules]
    selectors.sort(key=lambda rule: ("#" in rule[0], rule[0].count(".")))  # the weakest first
    for selector, content in reversed(selectors):
        with suppress(SelectorSyntaxError, NotImplementedError):
            for element in body.select(selector):
                element["style"] = f"{tinycss2.serialize(content)};{element.get('style', '')}"


def _declarations(element: Tag) -> list[tuple[str, str]]:
    found = tinycss2.parse_blocks_contents(str(element.get("style", "")), skip_comments=True)
    declarations = [each for each in found if each.type == "declaration"]
    return [(each.lower_name, tinycss2.serialize(each.value).strip()) for each in declarations]


def _is_seen(element: Tag) -> bool:
    is_svg = element.namespace == _SVG
    if is_svg and not (element.name in _SHOWN["svg"] or element.name.startswith("fe")):
        return False
    styles = [*_declarations(element), *(element.attrs.items() if is_svg else ())]
    return not (
        element.name in _SHOWN["unseen"]
        or (element.has_attr("hidden") or element.get("type") == "hidden")
        or any(_HIDES.fullmatch(f"{name}:{value}".lower()) for name, value in styles)
    )


def _clean_children(parent: Any, note: Note) -> None:
    draws_text = parent.namespace != _SVG or parent.name in ("text", "textPath", "tspan", "a")
    for child in list(parent.children):
        if parent.name in ("audio", "video") and child.name not in ("source", "track"):
            child.extract()
        elif not isinstance(child, Tag):
            if not (draws_text and type(child) is NavigableString):  # a comment is a subclass
                child.extract()
        elif child.name in _SHOWN["active"]:
            note("active", element=child.extract().name)
        elif not _is_seen(child):
            child.extract()
        else:
            _clean_children(child, note)
            if child.namespace == _SVG or child.name in _SHOWN["html"]:
                _clean_attributes(child, note)
            else:
                child.unwrap()


def _clean_attributes(element: Tag, note: Note) -> None:
    is_svg, old = element.namespace == _SVG, dict(element.attrs)
    styles = [
        f"{name}:{value}" for name, value in _declarations(element) if _PROPERTY.fullmatch(name)
    ]
    if any(map(_FETCHES.search, styles)):
        note("active", element="style")
    old["style"] = ";".join(style for style in styles if not _FETCHES.search(style))
    classes = element.get_attribute_list("class")
    old["class"] = " ".join(
        it for it in classes if it in _our_words() or it.startswith(_OUR_PREFIXES)
    )
    if element.name == "a" and "name" in old:
        old.setdefault("id", old["name"])
    allowed = _SHOWN["svg_attributes" if is_svg else "html_attributes"]
    if element.name in ("input", "li", "meter", "progress"):
        allowed = allowed | {"value"}
    element.attrs = {}
    for name, value in ((name.removeprefix("xlink:"), str(value)) for name, value in old.items()):
        if name.startswith("on"):
            note("active", element=name)
        elif (is_svg and _FETCHES.search(value)) or (name in ("style", "class") and not value):
            continue
        elif name in allowed or (is_svg and _PROPERTY.fullmatch(name)) or _is_our_data(name):
            element[name] = value
    for name in filter(element.has_attr, ("href", "src", "poster")):
        _clean_address(element, name, note)


def _is_our_data(attribute: str) -> bool:
    return attribute.startswith("data-") and attribute in _our_words()


def _clean_address(element: Tag, name: str, note: Note) -> None:
    """Redraws a picture that is in the address itself. links.py takes care of other files."""
    address = str(element[name]).strip()
    is_picture = element.name in ("img", "image", "feImage") or name == "poster"
    try:
        if address.lower().startswith("data:" if is_picture else "data:image"):
            kind, content = picture(DataHandler().data_open(Request(address)).read(), note)
            element[name] = f"data:image/{kind};base64,{b64encode(content).decode()}"
        elif element.namespace == _SVG and not address.startswith("#"):
            del element[name]
    except (LeftOut, ValueError) as error:
        reason = str(error) if isinstance(error, LeftOut) else "unreadable"
        note(reason, millions=MOST_PIXELS // 10**6)
        element.extract()


def picture(content: bytes, note: Note) -> tuple[str, bytes]:
    """Returns a picture's type, such as "png" or "svg+xml", and what it shows. Raises LeftOut."""
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError):
        return redrawn(content)
    return "svg+xml", _drawing(root, note).encode()


def _drawing(root: ElementTree.Element, note: Note) -> str:
    for node in root.iter():  # the parser of HTML knows SVG by its plain names
        node.tag = node.tag.removeprefix(f"{{{_SVG}}}")
        node.attrib = {re.sub(r"\{.*/xlink\}", "", key): it for key, it in node.attrib.items()}
    svg: Any = _cleaned_body(ElementTree.tostring(root, "unicode"), note).svg
    if root.tag != "svg" or not svg:
        raise LeftOut("unreadable")
    while unused := _unused_templates(svg):
        for element in unused:
            element.extract()
    svg["xmlns"] = _SVG
    text = str(svg).replace("fedropshadow", "feDropShadow")  # newer than the parser
    # An editor makes ids from the names of layers.
    return _ID.sub(lambda it: f"{it[1]}i{sha256(it[2].encode()).hexdigest()[:8]}", text)


def _unused_templates(svg: Tag) -> list[Tag]:
    used = {name for start, name in _ID.findall(str(svg)) if start.endswith("#")}
    templates = svg.select("defs > *, symbol, clipPath, mask, marker, pattern")
    return [it for it in templates if not any(each.get("id") in used for each in [it, *it()])]
