"""Renders cards and still figures as HTML."""

from collections.abc import Callable
from contextvars import ContextVar
from html import escape
from pathlib import Path
from typing import Any

from cardgames.display.art import data_url
from cardgames.scenes.figures import Figure

FIGURES_CSS = Path(__file__).with_name("figures.css")
# Gives a picture's address by its name. A host that serves the pictures as files sets its own.
PICTURE_URL: ContextVar[Callable[[str], str]] = ContextVar("picture_url", default=data_url)

# Jupyter takes the style sheet out of a notebook that someone else has saved, but leaves these
# attributes. They come right before the class, where a host with the style sheet can drop them.
_FELT = (
    "background-color:#17694a;color:#fffaf0;border-radius:18px;padding:1.5em 0.6em 1.2em;"
    "text-align:center;font-weight:700"
)
_WIDTHS = {"": 64, "tiny": 20, "small": 44, "large": 90}
_RING, _FADED = "outline:0.25em solid #ffd34e", "opacity:0.45"
_MARKS = {"lit": _RING, "taker": _RING, "wrong": _FADED, "dim": _FADED}
_IN_TABLE = {"table": "display:block", "row": "display:inline-block;width:5.5em"}


def styled(html: str) -> str:
    """Adds the figures' style sheet."""
    return f"<style>{FIGURES_CSS.read_text('utf-8')}</style>{html}"


def figure_html(figure: Figure) -> str:
    board = "".join(_node_html(node, "padding:2px", _WIDTHS[""]) for node in figure.nodes)
    caption = f"<figcaption>{escape(figure.caption)}</figcaption>" if figure.caption else ""
    felt = f'<div style="{_FELT}" class="still-felt">{board}</div>'
    return f'<figure class="still">{felt}{caption}</figure>'


def _node_html(node: Any, style: str, width: int) -> str:
    """Every node is a box of the same parts; figures.css gives each type its look."""

    def words(part: str, text: str | None) -> str:
        look = f'style="display:block" class="still-{part}"'
        return f"<span {look}>{escape(text)}</span>" if text else ""

    url, marks = PICTURE_URL.get(), node.get("marks", [])
    width = _WIDTHS.get(node.get("size"), width)
    inner = words("words", node.get("text"))
    if "art" in node:
        ring = ";".join(_MARKS[mark] for mark in marks if mark in _MARKS)
        look = f'width="{width}" style="{ring}" class="still-art"'
        alt = escape(node.get("label", ""))
        inner += f'<img {look} src="{escape(url(node["art"]))}" alt="{alt}">'
    if "taker" in marks:
        inner += f'<img width="24" class="still-crown" src="{escape(url("crown"))}" alt="">'
    inner += words("name", node.get("name"))
    if node["type"] == "seat":
        inner = f'<div class="still-who">{inner}</div>'
    inner += words("bubble", node.get("bubble"))
    beside = _IN_TABLE.get(node["type"], "display:inline-block;vertical-align:top")
    beside += ";margin:0 0.6em" if node.get("style") in ("seats", "topics") else ""
    if children := " ".join(_node_html(each, beside, width) for each in node.get("children", ())):
        inner += f'<div class="still-children">{children}</div>'
    inner += words("caption", node.get("caption"))
    looks = [node.get(part) for part in ("style", "size", "direction", "area")]
    classes = [f"still-{node['type']}", *(f"is-{x}" for x in looks + marks if x)]
    return f'<div style="{style}" class="{" ".join(classes)}">{inner}</div>'
