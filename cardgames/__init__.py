"""Learn suits, ranks, Go Fish and Hearts, in Norwegian and Swedish."""

from cardgames.bots import clever_bot, hint, random_bot, simple_bot, tournament
from cardgames.cards import Card, Cards, Rank, Suit, full_deck
from cardgames.language import set_language
from cardgames.rules.game import IllegalMove
from cardgames.rules.go_fish import Ask, GoFish, GoFishRules
from cardgames.rules.hearts import Hearts
from cardgames.rules.saving import load_game, save_game
from cardgames.rules.tricks import HeartsRules
from cardgames.scenes.figures import show
from cardgames.tables.examples import example
from cardgames.tables.play import play
from cardgames.tables.score_pad import score_pad
from cardgames.tasks import exercise

__all__ = [
    "Ask",
    "Card",
    "Cards",
    "GoFish",
    "GoFishRules",
    "Hearts",
    "HeartsRules",
    "IllegalMove",
    "Rank",
    "Suit",
    "clever_bot",
    "example",
    "exercise",
    "full_deck",
    "hint",
    "load_game",
    "play",
    "random_bot",
    "save_game",
    "score_pad",
    "set_language",
    "show",
    "simple_bot",
    "tournament",
]
