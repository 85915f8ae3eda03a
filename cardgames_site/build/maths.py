"""Draws formulas with MathJax, as JupyterLab does. They become SVG, so a page fetches nothing."""

import json
import re
from collections.abc import Callable
from contextlib import ExitStack
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from py_mini_racer import MiniRacer

from cardgames_site.build.contents import read_files
from cardgames_site.language import say
from cardgames_site.paths import SITE_PACKAGE

_MAY_BE_TEX = re.compile(r"\$|\\(?:[(\[]|begin|ref|eqref)")
_STRAY_TEX = re.compile(r"\$\$|\\[a-z]+\{")  # which was meant as a formula, but is not read as one
_TEX_COMMENT = re.compile(r"(\\.)|%.*?(?:\n|(?=(?:\$+|\\[)\]])\Z))")


class Typesetter(ExitStack):
    """Serves one page, where a macro or a label lasts from one cell to the next."""

    styles = ""  # the style sheet of the formulas so far

    @cached_property
    def _engine(self) -> Any:
        engine: Any = self.enter_context(MiniRacer())
        engine.eval(Path(__file__).with_name("mathjax.js").read_text("utf-8"))
        files = read_files(SITE_PACKAGE / "_vendor/mathjax", "**/*.js")
        engine.eval(f"load({json.dumps({name: files[name].decode() for name in files})})").get()
        return engine

    def typeset(self, html: BeautifulSoup, note: Callable[..., None]) -> BeautifulSoup:
        """Each formula keeps its TeX in `data-tex`. One with a fault stays text, and is noted."""
        if _MAY_BE_TEX.search(html.get_text()):
            done, styles = json.loads(self._engine.eval(f"typeset({json.dumps(str(html))})").get())
            html = BeautifulSoup(re.sub(r' data-latex(-item)?="[^"]*"', "", done), "html.parser")
        for text in html.find_all(string=_STRAY_TEX):
            if not text.find_parent(["code", "pre", "style", "mjx-container"]):
                note("stray_tex", text=text.strip())
        for svg in html.select("mjx-container svg[height]"):  # or the theme overrules the attribute
            unit = "px" if str(svg["height"])[-1].isdigit() else ""
            svg["style"] = f"height:{svg['height']}{unit};{svg.get('style', '')}"
        for formula in html.select("mjx-container"):
            self.styles = styles
            formula["data-tex"] = tex = _TEX_COMMENT.sub(r"\1", str(formula["data-tex"]))
            # Besides errors: a picture, which may lie on another host, and an unknown label.
            if fault := formula.select_one("[data-mjx-error], image, mtext:-soup-contains('???')"):
                note("formula", formula=tex, cause=fault.get("data-mjx-error", "???"))
                formula.replace_with(html.new_tag("span", attrs={"data-tex": tex}, string=tex))
        return html


def in_words(block: Tag, language: str) -> str:
    """Returns a block's text to read aloud, with words for fractions, powers and roots."""
    block = copy(block)
    for unspoken in block.select("svg, mjx-break, mphantom"):
        unspoken.extract()
    for element in reversed(block.select("mfrac, msup, msqrt")):
        parts = [part.get_text() for part in element.contents] or [""]
        kind = "choose" if element.get("linethickness") == "0" else element.name
        values = {"first": parts[0], "second": parts[-1], "whole": "".join(parts)}
        element.replace_with(f" {say(f'build.maths.{kind}', language, **values)} ")
    return " ".join(block.get_text().split())
