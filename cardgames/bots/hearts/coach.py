"""The coach at Hearts: the search finds the good cards, and one that can be explained is named."""

from collections.abc import Iterator
from typing import NamedTuple

from cardgames.bots.advice import MOST_MOMENTS, Fact, Hint, Moment, Review
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.hearts.reasons import action, moon_reason, reason_for, warning_about
from cardgames.bots.hearts.rules_of_thumb import simple_card
from cardgames.bots.hearts.search import costs
from cardgames.cards import Card
from cardgames.language import entry
from cardgames.rules.hearts import Chose, Dealt, Hearts, HeartsView, Played, Scored
from cardgames.rules.tricks import ALL_POINTS, Trick

# Imagined cards played for a careful look at one position, and for a glance.
CAREFUL, GLANCE = 100_000, 15_000
MOST_DEALS = 200
MOST_SUSPECTS = 5
# In points a deal: a card this close to the best is as good, and one this far off is a slip.
AS_GOOD, SLIP = 0.4, 1.0
# A slip must also be this many standard errors, so that it is not the luck of the imagined deals.
SURE = 2.5
# Reasons that make a fair hint, but no ground for saying that a child chose wrongly.
_NO_LESSON = ("hearts.tried", "hearts.moon", "hearts.moon_hand", "hearts.moon_taker")


class Appraisal:
    """Every legal card tried in the same imagined deals, and the card to advise."""

    def __init__(self, memory: HeartsMemory, budget: int) -> None:
        self.memory = memory
        deals = budget // (len(memory.view.legal_moves) * sum(memory.sizes))
        self.costs = costs(memory, deals=min(deals, MOST_DEALS))
        self.means = {card: sum(own) / len(own) for card, own in self.costs.items()}
        self.card, self.reason = self._advice()

    def _advice(self) -> tuple[Card, Fact]:
        ranked = sorted(self.means, key=self.means.__getitem__)
        good = [card for card in ranked if self.means[card] <= self.means[ranked[0]] + AS_GOOD]
        # The rules of thumb are what the guide teaches, so they go first among equals.
        usual = simple_card(self.memory)
        good.sort(key=lambda card: card is not usual)
        for card in good:
            if reason := self.reason_for(card):
                return card, reason
        return ranked[0], Fact("hearts.tried")

    def reason_for(self, card: Card) -> Fact | None:
        # Only taking every point can gain this much.
        moons = sum(cost <= -ALL_POINTS for cost in self.costs[card])
        if self.memory.may_shoot and 3 * moons > len(self.costs[card]):
            return moon_reason(self.memory, card)
        return reason_for(self.memory, card)

    def loss(self, card: Card) -> float:
        return self.means[card] - self.means[self.card]

    def is_slip(self, card: Card) -> bool:
        """Whether the advised card is surely better, for a reason that this one does not share."""
        loss, own = self.loss(card), self.reason_for(card)
        if loss < SLIP or self.reason.key in (*_NO_LESSON, own and own.key):
            return False
        pairs = list(zip(self.costs[card], self.costs[self.card], strict=True))
        spread = sum((mine - best - loss) ** 2 for mine, best in pairs) ** 0.5
        return bool(loss > SURE * spread / len(pairs))


class Choice(NamedTuple):
    position: Hearts
    played: Card
    glance: Appraisal


def hint(view: HeartsView, language: str) -> Hint:
    memory = HeartsMemory(view)
    card, reason = advice(memory)
    return reason.hint(card, Fact(f"hearts.do.{action(memory)}", [card], card=card), language)


def advice(memory: HeartsMemory) -> tuple[Card, Fact]:
    card, *others = memory.view.legal_moves
    if not others and (reason := reason_for(memory, card)):
        return card, reason
    appraisal = Appraisal(memory, CAREFUL)
    return appraisal.card, appraisal.reason


def review(game: Hearts, seat: int, language: str) -> Review | None:
    """Glance at every choice, and look carefully at those that seem worst."""
    if not game.deal_scores:
        return None
    taken = [trick.points for trick in _tricks(game) if trick.taker == seat]
    if sum(taken) == ALL_POINTS:
        return Review((), Fact("praise.all_points").sentence(language))
    choices = [
        Choice(position, played, Appraisal(HeartsMemory(position.view(seat)), GLANCE))
        for position, played in _positions(game, seat)
        if len(position.legal_moves) > 1
    ]
    suspects = sorted(choices, key=lambda choice: -choice.glance.loss(choice.played))
    passes = [choice for choice in suspects if choice.position.is_passing]
    suspects = [choice for choice in suspects if choice not in passes[1:]]
    moments: list[Moment] = []
    for position, played, glance in suspects[:MOST_SUSPECTS]:
        if len(moments) < MOST_MOMENTS and glance.loss(played) > AS_GOOD:
            careful = Appraisal(glance.memory, CAREFUL)
            if careful.is_slip(played):
                moments.append(_moment(position, played, careful, language))
    moments.sort(key=lambda moment: len(moment.position.moves))
    praise = _praise(choices) or Fact("praise.tricks", count=13 - len(taken))
    return Review(tuple(moments), praise.sentence(language))


def _last_deal(game: Hearts) -> tuple[int, int]:
    """Where the last finished deal starts and ends in the history."""
    history = game.history
    end = max(index for index, event in enumerate(history) if isinstance(event, Scored))
    return max(index for index in range(end) if isinstance(history[index], Dealt)), end


def _tricks(game: Hearts) -> list[Trick]:
    return [event for event in game.history[slice(*_last_deal(game))] if isinstance(event, Trick)]


def _positions(game: Hearts, seat: int) -> Iterator[tuple[Hearts, Card]]:
    """Each card that the seat chose in the last finished deal, and the game just before it."""
    start, end = _last_deal(game)
    moves = [(i, e) for i, e in enumerate(game.history[:end]) if isinstance(e, Chose | Played)]
    own = [n for n, (index, event) in enumerate(moves) if index > start and event.seat == seat]
    passed = [game.moves[n] for n in own if isinstance(moves[n][1], Chose)]
    # The three cards are one choice, in no order, so each is judged as the last of them.
    for card in passed:
        position = game.after(own[0])
        for other in passed:
            if other is not card:
                position.play(other)
        yield position, card
    for n in own[len(passed) :]:
        yield game.after(n), game.moves[n]


def _moment(position: Hearts, played: Card, appraisal: Appraisal, language: str) -> Moment:
    card, warning = appraisal.card, warning_about(appraisal.memory, played)
    better = appraisal.reason.hint(card, Fact("hearts.wiser", [card], card=card), language)
    halfway = appraisal.loss(played) / 2
    good = tuple(other for other in appraisal.means if appraisal.loss(other) < halfway)
    return Moment(position, played, warning.sentence(language) if warning else "", better, good)


def _praise(choices: list[Choice]) -> Fact | None:
    """For the sound choice that gained most over the other cards."""
    best, most = None, AS_GOOD
    for _, played, glance in choices:
        reason = glance.reason_for(played)
        name = reason.key.removeprefix("hearts.") if reason else ""
        gain = sum(glance.means.values()) / len(glance.means) - glance.means[played]
        is_sound = glance.loss(played) <= AS_GOOD and name in entry("coach.praise")
        if reason and is_sound and gain > most:
            best, most = Fact(f"praise.{name}", card=played, **reason.values), gain
    return best
