"""How cards and activities show themselves in a notebook."""

from collections.abc import Callable, Collection
from html import escape
from typing import Any

from cardgames.activities.activity import Activity
from cardgames.activities.scenes import card_art
from cardgames.cards import Card
from cardgames.display.art import data_url
from cardgames.language import resolve

_ROW = "display:flex;flex-wrap:wrap;gap:6px;margin:10px 0"
_CARD = "width:68px;height:95px;border-radius:6px;box-shadow:0 0 0 1px #8888,0 2px 4px #0003"


def cards_html(
    cards: Collection[Card], language: str | None = None, url: Callable[[str], str] = data_url
) -> str:
    """A still row of cards. `url` gives the address of a picture's name."""
    language = resolve(language)
    images = "".join(
        f'<img src="{url(card_art(card, language))}" alt="{escape(card.name(language))}" '
        f'style="{_CARD}">'
        for card in cards
    )
    return f'<div class="cardgames-cards" style="{_ROW}">{images}</div>'


def widget_bundle(activity: Activity) -> Any:
    # anywidget is slow to import, and still pictures do without it.
    from cardgames.display.widget import ActivityWidget

    return ActivityWidget(activity).bundle()
