"""Opponents, the coach and tournaments. Nothing here sees more than a view."""

from cardgames.bots.advice import Hint, Moment, Review
from cardgames.bots.asking import Bot, BotError, ask_bot
from cardgames.bots.coach import hint, review
from cardgames.bots.opponents import clever_bot, random_bot, simple_bot
from cardgames.bots.tournaments import Standings, tournament

__all__ = [
    "Bot",
    "BotError",
    "Hint",
    "Moment",
    "Review",
    "Standings",
    "ask_bot",
    "clever_bot",
    "hint",
    "random_bot",
    "review",
    "simple_bot",
    "tournament",
]
