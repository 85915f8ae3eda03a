"""Every kind of task, for `lesson(...)`. docs/lessons.md describes them."""

from cardgames.tasks.arranging import Ladder, Match, Pairs, Sort
from cardgames.tasks.counting import Count, Score
from cardgames.tasks.find import FindAlike, FindHigher, FindPictures, FindPoints, FindSet
from cardgames.tasks.fishing import Answering, Fishing
from cardgames.tasks.listening import Listening
from cardgames.tasks.passing import Passing
from cardgames.tasks.play_out import PlayOut
from cardgames.tasks.task import BEAR, FOX, OWL, YOU
from cardgames.tasks.tricks import Legal, Predict
from cardgames.tasks.verdict import WhoWins, WhoWinsHearts

__all__ = [
    "BEAR", "FOX", "OWL", "YOU", "Answering", "Count", "FindAlike", "FindHigher", "FindPictures",
    "FindPoints", "FindSet", "Fishing", "Ladder", "Legal", "Listening", "Match", "Pairs",
    "Passing", "PlayOut", "Predict", "Score", "Sort", "WhoWins", "WhoWinsHearts",
]  # fmt: skip
