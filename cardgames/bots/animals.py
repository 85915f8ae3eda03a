"""The ladder: five animals for each game, each harder to beat than the one before."""

from typing import Any, NamedTuple

from cardgames.bots.asking import Bot
from cardgames.bots.go_fish.memory import FishMemory
from cardgames.bots.opponents import clever_bot, random_bot, simple_bot
from cardgames.cards import Card
from cardgames.rules.go_fish import Ask, Asked, GoFish, GoFishRules, GoFishView
from cardgames.rules.hearts import Hearts, HeartsView
from cardgames.rules.saving import AnyGame
from cardgames.rules.tricks import HeartsRules

CHILD_SEAT, ANIMAL_SEAT = 0, 1
HEARTS_DEALS = 3  # a step at Hearts ends after these, within ten minutes


class Animal(NamedTuple):
    """A step of a ladder. A child who has done its `lesson` is ready for it."""

    name: str
    bot: Bot
    rules: GoFishRules | HeartsRules
    players: int = 4
    lesson: str = ""

    @property
    def game(self) -> str:
        return Hearts.name if isinstance(self.rules, HeartsRules) else GoFish.name

    @property
    def number(self) -> int:
        return LADDERS[self.game].index(self) + 1

    def deal(self, seed: int | None = None) -> AnyGame:
        if isinstance(self.rules, HeartsRules):
            return Hearts(self.rules, seed=seed)
        return GoFish(self.players, self.rules, seed=seed)

    def bot_at(self, seat: int) -> Bot:
        """At Hearts the animal alone must be beaten, and the two others play as usual."""
        return simple_bot if self.game == Hearts.name and seat != ANIMAL_SEAT else self.bot

    def winners(self, game: AnyGame) -> tuple[int, ...]:
        """Returns the seats that won the step; none until it is over."""
        if isinstance(game, GoFish):
            return game.winners
        if not game.is_over and len(game.deal_scores) < HEARTS_DEALS:
            return ()
        rivals = {seat: game.scores[seat] for seat in (CHILD_SEAT, ANIMAL_SEAT)}
        return tuple(seat for seat in rivals if rivals[seat] == min(rivals.values()))


def wishful_bot(view: GoFishView) -> Ask:
    """Asks for what it is least likely to get."""
    return min(view.legal_moves, key=FishMemory(view).chance)


def orderly_bot(view: GoFishView) -> Ask:
    """Asks for the rank that it has asked for least often."""
    own = [it.ask.rank for it in view.history if isinstance(it, Asked) and it.seat == view.seat]
    return min(view.legal_moves, key=lambda ask: own.count(ask.rank))


def attentive_bot(view: GoFishView) -> Any:
    """Takes a card that it knows another to hold, or else asks as `simple_bot` does."""
    memory = FishMemory(view)
    return next((ask for ask in view.legal_moves if memory.chance(ask) == 1), simple_bot(view))


def ducking_bot(view: HeartsView) -> Any:
    """Plays under the card that is taking the trick and discards high, or else plays at random."""
    top = view.taking_card
    if top and view.legal_moves[0].suit is not top.suit:
        return max(view.legal_moves, key=_danger)
    under = [card for card in view.legal_moves if top and card < top]
    return max(under) if under else random_bot(view)


def shedding_bot(view: HeartsView) -> Any:
    """Passes high and leads low, and otherwise ducks."""
    if view.trick:
        return ducking_bot(view)
    return (max if view.is_passing else min)(view.legal_moves, key=_danger)


def _danger(card: Card) -> int:
    return card.rank.index + card.points


LADDERS = {
    GoFish.name: (
        Animal("duck", wishful_bot, GoFishRules(pairs=True, small_deck=True), 2),
        Animal("otter", orderly_bot, GoFishRules(small_deck=True), 2, "06-four-of-a-kind"),
        Animal("seal", simple_bot, GoFishRules(), 3, "07-listening"),
        Animal("dolphin", attentive_bot, GoFishRules(), 3),
        Animal("shark", clever_bot, GoFishRules(), 3),
    ),
    Hearts.name: (
        Animal("mouse", random_bot, HeartsRules()),
        Animal("goat", ducking_bot, HeartsRules()),
        Animal("deer", shedding_bot, HeartsRules()),
        Animal("wolf", simple_bot, HeartsRules()),
        Animal("dragon", clever_bot, HeartsRules()),
    ),
}
ANIMALS = {animal.name: animal for ladder in LADDERS.values() for animal in ladder}
