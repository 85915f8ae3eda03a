"""The card licence: one fresh task for each rule of a game, and a second chance at two of them."""

from typing import ClassVar

from cardgames.language import PlainError
from cardgames.scenes.nodes import button, node, picture
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Node, Scene
from cardgames.tasks import dealing as deal
from cardgames.tasks.dealing import Dealer, Deck
from cardgames.tasks.fresh import FreshSeries
from cardgames.tasks.task import Task
from cardgames.tasks.topics import BEST_CARD, TOPICS

SECOND_CHANCES = 2
TESTS: dict[str, list[Dealer]] = {
    "go-fish": [
        deal.find_set, deal.ask_openly, deal.give_all, deal.make_the_call, deal.after_a_hit,
        deal.after_a_miss, deal.empty_hand, deal.give_all, deal.ask_openly, deal.most_sets,
    ],
    "hearts": [
        deal.pass_sideways, deal.first_card, deal.first_trick, deal.follow_suit, deal.ace_is_high,
        deal.off_suit_ace, deal.too_early, deal.opened, deal.count_points, deal.one_short,
        deal.whole_moon, deal.fewest_points,
    ],
}  # fmt: skip
_LESSON_OF = {dealer: name for name, topic in TOPICS.items() for dealer in topic.dealers}


class Licence(FreshSeries):
    """A test of one game's rules. `missed` holds the indexes of the tasks with a mistake.

    A mistake is forgiven if a new task of its kind goes well, so that a stray tap does not fail
    the child and a false belief does. The test ends with the task that loses it.
    """

    format = "cardgames-licence"
    stored_fields: ClassVar = FreshSeries.stored_fields | {
        "missed": lambda numbers: all(type(n) is int and n >= 0 for n in numbers)
    }

    def __init__(self, game: str, seed: int | None, language: str | None) -> None:
        super().__init__(seed, language)
        if game not in [*TESTS]:
            raise PlainError(self._say("no_licence", name=repr(game)))
        self.game = game
        self.missed: list[int] = []
        self.begin(0)

    @property
    def _dealers(self) -> list[Dealer]:
        test = TESTS[self.game]
        return test + [test[number] for number in self.missed if number < len(test)]

    def _is_lost(self, missed: list[int]) -> bool:
        return len(missed) > SECOND_CHANCES or max(missed, default=0) >= len(TESTS[self.game])

    @property
    def is_finished(self) -> bool:
        return self._is_lost(self.missed) or super().is_finished

    @property
    def total(self) -> int:
        return len(self._dealers)

    def deal(self, seed: int) -> tuple[str, Task]:
        dealer = self._dealers[self.number]
        return _LESSON_OF[dealer], dealer(Deck(seed, level=2))

    def note_result(self) -> None:
        if self.has_mistake:
            self.missed.append(self.number)

    def on_again(self, tap: Tap) -> list[Scene]:
        self.missed = []
        return super().on_again(tap)

    def top(self, done: int) -> list[Node]:
        """Draws a dot for each rule. Only a task without a mistake earns a tick."""
        missed = len(self.missed) + (self.has_mistake and done > self.number)
        right, total = max(done - missed, 0), len(TESTS[self.game])
        label = self._say("right", count=right, total=total)
        return [node("steps", done=right, total=total, label=label)]

    def scene(self) -> Scene:
        scene = super().scene()
        is_missed = self.has_mistake and not self.is_finished and self.task.is_solved(self.progress)
        if is_missed and not self._is_lost([*self.missed, self.number]):
            return scene | self.pen.scene("task", f"{scene['say']} {self._say('once_more')}", [])
        return scene

    def _link(self, topic: str) -> Node:
        return node("link", label=self._say(f"topic.{topic}"), page=f"practice/?topic={topic}")

    def finish(self) -> Scene:
        again = button(self._say("try_again"), "again", icon="again")
        if not self._is_lost(self.missed):
            diploma = node("link", "primary", label=self._say("diploma"), page="print/diploma/")
            trophy = picture("trophy", size="large", marks=["won"])
            onward = [self._link(BEST_CARD)] if self.game == "hearts" else []
            sentence = self._say(f"passed.{self.game}")
            scene = self.ending(sentence, [trophy], [again, *onward, diploma])
            return scene | {"passed": self.game, "celebrate": True}
        failed = [dealer for number, dealer in enumerate(self._dealers) if number in self.missed]
        lessons = sorted({_LESSON_OF[dealer] for dealer in failed})[:3]
        links = [self._link(name) | {"style": "primary"} for name in lessons]
        quoted = [self._say("quoted", title=link["label"]) for link in links]
        owl = picture("owl", size="large")
        return self.ending(self._say("not_yet", lessons=quoted), [owl], [*links, again])


def licence(game: str, *, seed: int | None = None, language: str | None = None) -> Licence:
    """Makes the licence test for "go-fish" or "hearts"."""
    return Licence(game, seed, language)
