"""Learn suits, ranks, Go Fish and Hearts, in Norwegian and Swedish."""

from cardgames.cards import Card, Cards, Rank, Suit, full_deck
from cardgames.language import set_language
from cardgames.rules.game import IllegalMove
from cardgames.rules.go_fish import Ask, GoFish, GoFishRules
from cardgames.rules.hearts import Hearts
from cardgames.rules.saving import load_game, save_game
from cardgames.rules.tricks import HeartsRules

_LATER = {
    "cardgames.bots": "clever_bot hint random_bot simple_bot tournament",
    "cardgames.activities.play": "play",
    "cardgames.activities.exercises": "exercise",
    "cardgames.activities.figures": "show",
    "cardgames.activities.examples": "example",
    "cardgames.activities.score_pad": "score_pad",
}


def __getattr__(name: str) -> object:
    from importlib import import_module

    for module, names in _LATER.items():
        if name in names.split():
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'cardgames' has no attribute {name!r}")
