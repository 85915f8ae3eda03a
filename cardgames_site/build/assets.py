"""The files that all pages share, by their address in the site."""

import json
from codecs import BOM_UTF8
from functools import cached_property
from importlib.metadata import distribution
from pathlib import Path

import material

from cardgames.bots.hearts.network import WEIGHTS
from cardgames.display import art
from cardgames.language import LANGUAGES, catalogue
from cardgames_site.build.contents import Contents, digest, read_files, under
from cardgames_site.build.wheel import WHEEL, light_wheel
from cardgames_site.build.worker_sources import game_sources, live_cell_sources
from cardgames_site.bundles import bundles
from cardgames_site.paths import SITE_PACKAGE

_HERE = Path(__file__).parent
_VENDOR = SITE_PACKAGE / "_vendor"


def _licences() -> bytes:
    """One text with the terms of all that the site is made of."""
    icons = Path(material.__file__).parent / "templates/.icons/material/LICENSE"
    theme = distribution("mkdocs-material").read_text("licenses/LICENSE") or ""
    texts = read_files(_HERE / "licences", "*") | read_files(_VENDOR / "licences", "*")
    texts |= {"mkdocs-material.txt": theme.encode(), "material-icons.txt": icons.read_bytes()}
    notice = texts.pop("NOTICE.txt")
    parts = [f"\n\n===== {name[:-4]} =====\n\n".encode() + texts[name] for name in sorted(texts)]
    return BOM_UTF8 + notice + b"".join(parts)  # not every host names the encoding


class Assets:
    """Code lies in folders named after its content, so a browser never mixes two releases."""

    def __init__(self) -> None:
        self._pyodide = read_files(_VENDOR / "pyodide", "*")
        self.pyodide = f"pyodide/{digest(self._pyodide)}"
        self._app = {
            **bundles(SITE_PACKAGE),
            "nunito.woff2": (_VENDOR / "nunito.woff2").read_bytes(),
            "cardgames.json": json.dumps(game_sources(), ensure_ascii=False).encode(),
            "workshop.json": json.dumps(live_cell_sources(), ensure_ascii=False).encode(),
            "hearts-weights.bin": WEIGHTS.read_bytes(),
        }
        for language in LANGUAGES:
            words = catalogue("sharing", language)["code"]
            self._app[f"sharing-{language}.json"] = json.dumps(words, ensure_ascii=False).encode()
        self.app = f"app/{digest(self._app | self._pyodide)}"
        self.early_script = self._app.pop("early.js").decode()
        self.wasm_bytes = len(self._pyodide["pyodide.asm.wasm"])

    @cached_property
    def files(self) -> Contents:
        return (
            under(self.app, self._app)
            | under(self.pyodide, self._pyodide)
            | under("art", {f"{name}.svg": art.svg(name).encode() for name in art.names()})
            | under("icons", read_files(SITE_PACKAGE / "theme/icons", "*"))
            | {"licences.txt": _licences(), WHEEL: light_wheel()}
        )
