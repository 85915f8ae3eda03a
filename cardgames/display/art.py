"""Every picture by name, as SVG: cards ("QS", "QS-sv"), "back", "suit-H" and emoji ("fox").

The build hook copies Adrian Kennard's deck and the emoji into `_vendor/art`.
"""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from cardgames.cards import Suit, full_deck
from cardgames.language import LANGUAGES, entry
from cardgames.scenes.pen import card_art

_VENDORED = Path(__file__).parents[1] / "_vendor" / "art"
_RED = "#d0121f"
# Drawn like the deck's own letters: strokes in a box from -500 to 500.
_LETTERS = {
    "E": "M235 -300V-460H-255M-165 -460V460M-165 -10H110M-255 460H235V300",
    "D": "M-255 -460H0C170 -460 235 -340 235 -190V190C235 340 170 460 0 460H-255M-165 -460V460",
    "Kn": "M-270 -460V460M60 -460L-270 70M-150 -110L90 460M290 460V-90M290 60C340 -130 570 -150 "
    "570 70V460",
}
_CORNER = re.compile(r'(<symbol id="V\w\w")([^>]*><path d=")([^"]*)("[^>]*stroke-width=")80')
_BACK = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 240 336">
<pattern id="p" width="30" height="30" patternUnits="userSpaceOnUse"
 patternTransform="translate(120 168) rotate(45)">
<path d="M0 0H30V30H0Z" fill="#27509b"/><path d="M0 0H30M0 0V30" stroke="#6c94dc" stroke-width="5"/>
</pattern>
<rect width="240" height="336" rx="16" fill="#fff"/>
<rect x="14" y="14" width="212" height="308" rx="9" fill="url(#p)"/>
<circle cx="120" cy="168" r="54" fill="#27509b" stroke="#fff" stroke-width="7"/>
<path d="M120 132l10.6 23.4 25.5 2.9-19 17.3 5.2 25.1-22.3-12.7-22.3 12.7
 5.2-25.1-19-17.3 25.5-2.9z" fill="#ffd34e"/></svg>"""


@cache
def names() -> tuple[str, ...]:
    cards = {card_art(card, corners) for card in full_deck() for corners in LANGUAGES}
    emoji = (file.stem for file in (_VENDORED / "emoji").glob("*.svg"))
    return tuple(sorted({*cards, *emoji, "back", *(f"suit-{suit.code}" for suit in Suit)}))


@cache
def svg(name: str) -> str:
    if not _VENDORED.is_dir():
        raise FileNotFoundError("The card art is missing. Install the package with pip to get it.")
    if name not in names():
        raise ValueError(f"There is no picture called {name!r}.")
    stem, _, variant = name.partition("-")
    if name == "back":
        return _BACK
    if stem == "suit":
        return _suit(variant)
    if stem[0].islower():
        return (_VENDORED / "emoji" / f"{name}.svg").read_text("utf-8")
    return _card(stem, entry("cards.corner", variant)[stem[0]] if variant else "")


def data_url(name: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg(name).encode()).decode()


def _card(code: str, letter: str) -> str:
    art = (_VENDORED / "cards" / f"{code}.svg").read_text("utf-8")
    # Bolder corners stay readable on a phone, and "Kn" needs more room than its box.
    art = _CORNER.sub(
        lambda m: f'{m[1]} overflow="visible"{m[2]}{_LETTERS.get(letter, m[3])}{m[4]}115', art
    )
    if code[0] == "A":
        art = re.sub(r'height="40" x="-20" y="-20"', 'height="130" x="-65" y="-65"', art)
    art = art.replace('fill="white" stroke="black"', 'fill="white"')
    return art.replace('"red"', f'"{_RED}"')


def _suit(code: str) -> str:
    shape = re.findall(r'<symbol id="S\w2"[^>]*>(.*?)</symbol>', _card(f"2{code}", ""))[0]
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-560 -560 1120 1120">{shape}</svg>'
