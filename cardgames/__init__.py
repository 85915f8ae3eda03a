"""Learn suits, ranks, Go Fish and Hearts, in Norwegian and Swedish."""

from cardgames.bots import BotError, clever_bot, hint, random_bot, simple_bot, tournament
from cardgames.cards import Card, Cards, Rank, Suit, full_deck
from cardgames.guard import guard_ipython
from cardgames.language import set_language
from cardgames.rules.game import IllegalMove, shuffled_deck
from cardgames.rules.go_fish import Ask, Asked, Drew, GoFish, GoFishRules, GoFishView, LaidDown
from cardgames.rules.hearts import Chose, Dealt, Hearts, HeartsView, Passed, Played, Scored
from cardgames.rules.saving import load_game, save_game
from cardgames.rules.tricks import HeartsRules, Trick, taking_card
from cardgames.scenes import diagrams
from cardgames.scenes.figures import show
from cardgames.tables.examples import example
from cardgames.tables.play import play
from cardgames.tables.score_pad import score_pad
from cardgames.tasks.course import exercise
from cardgames.tasks.lesson import lesson
from cardgames.tasks.licence import licence
from cardgames.tasks.practice import practice
from cardgames.tasks.saving import load_lesson, save_lesson

__all__ = [
    "Ask",
    "Asked",
    "BotError",
    "Card",
    "Cards",
    "Chose",
    "Dealt",
    "Drew",
    "GoFish",
    "GoFishRules",
    "GoFishView",
    "Hearts",
    "HeartsRules",
    "HeartsView",
    "IllegalMove",
    "LaidDown",
    "Passed",
    "Played",
    "Rank",
    "Scored",
    "Suit",
    "Trick",
    "clever_bot",
    "diagrams",
    "example",
    "exercise",
    "full_deck",
    "hint",
    "lesson",
    "licence",
    "load_game",
    "load_lesson",
    "play",
    "practice",
    "random_bot",
    "save_game",
    "save_lesson",
    "score_pad",
    "set_language",
    "show",
    "shuffled_deck",
    "simple_bot",
    "taking_card",
    "tournament",
]

guard_ipython()
