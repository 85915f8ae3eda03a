"""The coach at Hearts: the network values the cards, and the best that has a reason is named."""

from collections.abc import Iterator

from cardgames.bots.advice import MOST_MOMENTS, Fact, Hint, Moment, Review, own_turns
from cardgames.bots.hearts.contrasts import contrasts
from cardgames.bots.hearts.examples import examples, tricks_of
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.hearts.network import trained_network
from cardgames.bots.hearts.reasons import WORTH_A_RISK, reasons_for
from cardgames.bots.hearts.rules_of_thumb import simple_card
from cardgames.bots.hearts.stakes import stake_of
from cardgames.cards import Card
from cardgames.language import entry
from cardgames.rules.hearts import Hearts, HeartsView
from cardgames.rules.tricks import ALL_POINTS

# In points a deal: a card this close to the advised one is as good, and this far is a mistake.
AS_GOOD, MISTAKE = 0.4, 3.0
# Enough for a card that follows or discards and can take no points, since its gain is surer.
PLAIN_MISTAKE = 1.5
# What a card must gain to be advised before the guide's rule of thumb, or before a safer card.
UNUSUAL, RISKY = 0.05, 0.3
# Chances of the moon among players who watch for it. Among others it comes off more often.
SLIM, LIKELY = 0.2, 0.4
# A deal that scores this much is costly.
COSTLY = 10


class Appraisal:
    """The legal cards of a view, as sound play values them, and the `card` to advise."""

    def __init__(self, view: HeartsView) -> None:
        self.memory = memory = HeartsMemory(view)
        self.values = trained_network().values(memory.sight(careful=True))
        self.stakes = {card: stake_of(memory, card) for card in view.legal_moves}
        usual = simple_card(memory)

        def order(card: Card) -> float:
            doubts = UNUSUAL * (card is not usual) + RISKY * self.is_risky(card)
            return self.values[card].cost + doubts

        # The safest card always has a reason.
        explained = ((card, self.reason_for(card)) for card in sorted(self.values, key=order))
        self.card, self.reason = next((card, reason) for card, reason in explained if reason)

    def is_for_moon(self, card: Card) -> bool:
        return self.memory.may_shoot and self.values[card].moon >= LIKELY

    def is_risky(self, card: Card) -> bool:
        return self.stakes[card].exceeds(min(self.stakes.values()))

    def reason_for(self, card: Card) -> Fact | None:
        """Returns the plainest reason. For a risky card, it must say why the risk is worth it."""
        reasons = reasons_for(self.memory, card, self.is_for_moon(card))
        is_risky = self.is_risky(card)
        return next((fact for fact in reasons if not is_risky or fact.key in WORTH_A_RISK), None)

    def loss(self, card: Card) -> float:
        """Returns how many points a deal the card is worse than the advised one."""
        return self.values[card].cost - self.values[self.card].cost


def hint(view: HeartsView, language: str) -> Hint:
    best = Appraisal(view)
    naming = Fact(f"hearts.do.{best.memory.action}", [best.card], card=best.card)
    return Hint.of(best.card, [naming, best.reason, *best.stakes[best.card].facts()], language)


def review(game: Hearts, seat: int, language: str) -> Review | None:
    if not game.deal_scores:
        return None
    taken = [trick.points for trick in tricks_of(game) if trick.taker == seat]
    if sum(taken) == ALL_POINTS:
        return Review((), Fact("praise.all_points").sentence(language))
    choices = [(Appraisal(at.view(seat)), card, at) for at, card in _positions(game, seat)]
    choices.sort(key=lambda choice: -choice[0].loss(choice[1]))
    moments: list[Moment] = []
    other_passes = [position for _, _, position in choices if position.is_passing][1:]
    for _, played, position in choices:
        if len(moments) < MOST_MOMENTS and position not in other_passes:
            moments += filter(None, [correction(position, played, language)])
    moments.sort(key=lambda moment: len(moment.position.moves))
    praises = (found for appraisal, played, _ in choices for found in _praise(appraisal, played))
    _, praise = max(praises, key=lambda found: found[0], default=(0, None))
    if (score := game.deal_scores[-1][seat]) >= COSTLY:
        facts = [Fact("costly", count=score), praise]
    else:
        facts = [praise or Fact("praise.tricks", count=13 - len(taken))]
    words = " ".join(fact.sentence(language) for fact in facts if fact)
    return Review(tuple(moments), words, score >= COSTLY)


def correction(position: Hearts, played: Card, language: str) -> Moment | None:
    """Corrects a card that is clearly worse, by its first contrast that can be played out.

    Trying for the moon, or not trying, is no mistake.
    """
    best = Appraisal(position.view(position.turn or 0))
    memory, better, loss = best.memory, best.card, best.loss(played)
    stake, is_riskier = best.stakes[better], best.stakes[better].exceeds(best.stakes[played])
    margin = PLAIN_MISTAKE if memory.top and not stake.most else MISTAKE
    if loss < margin or max(best.values[card].moon for card in (better, played)) > SLIM:
        return None
    for contrast, feared in contrasts(memory, played, better):
        if (not is_riskier or not feared) and (pair := examples(memory, played, better, feared)):
            values = contrast.values | {"played": played, "better": better}
            warning, reason = (
                Fact(f"contrast.{contrast.key}.{side}", contrast.lit, **values)
                for side in ("played", "better")
            )
            naming = Fact(f"hearts.wiser.{memory.action}", [better], card=better)
            advice = Hint.of(better, [naming, reason, *stake.facts()], language)
            good = tuple(card for card in position.legal_moves if best.loss(card) < loss / 2)
            return Moment(position, played, warning.sentence(language), advice, good, pair)
    return None


def _positions(game: Hearts, seat: int) -> Iterator[tuple[Hearts, Card]]:
    """Yields each card that the seat chose in the last finished deal, with the game before it."""
    last = game.first_deal_number + len(game.deal_scores) - 1
    own = [(n, view) for n, view in own_turns(game, seat) if view.deal_number == last]
    passed = [game.moves[number] for number, _ in own[:-13]]
    # The three cards are one choice, in no order, so each is judged as the last of them.
    for card in passed:
        position = game.after(own[0][0])
        for other in passed:
            if other is not card:
                position.play(other)
        yield position, card
    for number, view in own[-13:]:
        if len(view.legal_moves) > 1 and sum(view.taken) < ALL_POINTS:
            yield game.after(number), game.moves[number]


def _praise(appraisal: Appraisal, played: Card) -> Iterator[tuple[float, Fact]]:
    """Yields the praise for a sound card, if it has any, after its gain over the other cards."""
    reason, loss = appraisal.reason_for(played), appraisal.loss(played)
    gain = sum(map(appraisal.loss, appraisal.values)) / len(appraisal.values) - loss
    name = reason.key.removeprefix("hearts.") if reason else ""
    if reason and loss <= AS_GOOD < gain and name in entry("coach.praise"):
        yield gain, Fact(f"praise.{name}", card=played, **reason.values)
