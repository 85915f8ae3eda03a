"""Rounds of fresh tasks, which grow harder as the child succeeds."""

from random import Random
from typing import ClassVar
from urllib.parse import parse_qs

from cardgames.language import PlainError
from cardgames.scenes.nodes import button, group, picture, text
from cardgames.scenes.pen import local_art
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Node, Scene
from cardgames.tasks.dealing import Deck
from cardgames.tasks.fresh import FreshSeries
from cardgames.tasks.task import Task
from cardgames.tasks.topics import BEST_CARD, GAME_OF_STAGE, PRACTICE_TOPICS, lessons_for

# A task without a mistake adds one, and a task with one takes one away. Two make a level.
MOST_SKILL = 5
MIXES = {game: lessons_for(game) for game in GAME_OF_STAGE.values()}
# What the child chooses from, under each game.
MENU = {game: [*lessons, game] for game, lessons in MIXES.items()}
MENU["hearts"].append(BEST_CARD)
ART = dict.fromkeys(MIXES, "rainbow") | {name: it.art for name, it in PRACTICE_TOPICS.items()}


class Practice(FreshSeries):
    """Rounds of five tasks. `chosen` is a topic or a mix, or "" while the child chooses.

    `missed` holds the topics whose last task had a mistake. A mix returns to them.
    """

    total = 5
    format = "cardgames-practice"
    stored_fields: ClassVar = FreshSeries.stored_fields | {
        "chosen": lambda name: name in ("", *ART),
        "missed": lambda names: all(name in [*PRACTICE_TOPICS] for name in names),
        "skill": lambda skill: all(
            n in range(MOST_SKILL + 1) and type(n) is int for n in skill.values()
        ),
    }

    def __init__(self, topic: str | None, seed: int | None, language: str | None) -> None:
        super().__init__(seed, language)
        if topic not in (None, *ART):
            names = ", ".join(ART)
            raise PlainError(self.pen.say("unknown", name=repr(topic), names=names))
        self.chosen = topic or ""
        self.missed: list[str] = []
        self.skill: dict[str, int] = {}
        self.begin(0)

    @property
    def is_finished(self) -> bool:
        return not self.chosen or super().is_finished

    def begin(self, number: int) -> list[Scene]:
        self.trouble = ""
        try:
            return super().begin(number)
        except PlainError as error:  # in a browser, the coach's weights may be out of reach
            self.chosen, self.trouble = "", str(error)
            return super().begin(number)

    def deal(self, seed: int) -> tuple[str, Task]:
        topics = MIXES.get(self.chosen, [self.chosen])
        topic = Random(self.seed).sample(topics, len(topics))[self.number % len(topics)]
        if self.number % 2 == 0:
            topic = next((name for name in self.missed if name in topics), topic)
        dealers, deck = PRACTICE_TOPICS[topic].dealers, Deck(seed, self.skill.get(topic, 0) // 2)
        # A lesson's own round takes its kinds in turn. A mix meets each lesson about once.
        if topic == self.chosen:
            return topic, dealers[self.number % len(dealers)](deck)
        return topic, deck.choice(dealers)(deck)

    def note_result(self) -> None:
        skill = self.skill.get(self.lesson, 0) + (-1 if self.has_mistake else 1)
        self.skill[self.lesson] = min(max(skill, 0), MOST_SKILL)
        self.missed = [name for name in self.missed if name != self.lesson]
        if self.has_mistake:
            self.missed.append(self.lesson)

    def on_topic(self, tap: Tap) -> list[Scene]:
        self.chosen = tap.subject
        return self.on_again(tap)

    def follow_link(self, query: str) -> None:
        topic = parse_qs(query.removeprefix("?")).get("topic", [""])[0]
        if topic in ART and (topic != self.chosen or self.is_finished):
            self.on_topic(Tap("topic", topic))

    def _tile(self, name: str) -> Node:
        words = self._say(f"{'mix' if name in MIXES else 'topic'}.{name}")
        return button(words, f"topic:{name}", "tile", art=local_art(ART[name], self.language))

    def top(self, done: int) -> list[Node]:
        return [button(self._say("other"), "topic", "icon", icon="back"), *super().top(done)]

    def finish(self) -> Scene:
        if not self.chosen:
            board: list[Node] = []
            for game, names in MENU.items():
                tiles = group("topics", map(self._tile, names))
                board += [text(self._say(f"game.{game}"), "heading"), tiles]
            return self.pen.scene("topics", self.trouble or self._say("choose"), board)
        more = button(self._say("more"), "again", "primary", icon="next")
        buttons = [button(self._say("other"), "topic", icon="back"), more]
        medal = picture("medal", size="large", marks=["won"])
        return self.ending(self._say("done"), [medal], buttons) | {"celebrate": True}


def practice(
    topic: str | None = None, *, seed: int | None = None, language: str | None = None
) -> Practice:
    """Makes practice for a lesson's name, "go-fish", "hearts" or "best-card", or asks the child."""
    return Practice(topic, seed, language)
