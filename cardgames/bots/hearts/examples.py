"""Plays two cards out in an imagined deal, which fits all that the seat had seen."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from cardgames.bots.advice import Example
from cardgames.bots.dice import dice_for, pick
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.hearts.rules_of_thumb import simple_card
from cardgames.bots.masks import QUEEN, bits, highest, mask_of
from cardgames.cards import Card
from cardgames.rules.game import IllegalMove
from cardgames.rules.hearts import PASS_SIZE, Hearts, HeartsView, Played
from cardgames.rules.tricks import ALL_POINTS, PASS_OFFSETS, SEATS, Trick

MOST_DEALS = 60


def examples(memory: HeartsMemory, played: Card, better: Card, feared: int) -> tuple[Example, ...]:
    """Returns both cards in the first deal where only `played` brings what a contrast fears.

    The better card gains no more there than that harm, since the rest would be luck.
    """
    view, seat = memory.view, memory.view.seat
    for hands in islice(imagined_hands(memory), MOST_DEALS):
        with suppress(IllegalMove):  # the memory misses a rare inference, which the rules do not
            worse = played_out(view, hands, played)
            if (at := _feared_trick(worse, seat, feared)) is not None:
                wiser, harm = played_out(view, hands, better), tricks_of(worse)[at]
                escape = _same_trick(wiser, view, harm, at, feared)
                gain = worse.scores[seat] - wiser.scores[seat]
                if escape is not None and 0 < gain <= (harm.points if feared else ALL_POINTS):
                    return Example(played, worse, at), Example(better, wiser, escape)
    return ()


def _feared_trick(game: Hearts, seat: int, feared: int) -> int | None:
    """Finds the trick in which the seat takes the cards, or another seat completes the moon."""
    scoring = [(number, trick) for number, trick in enumerate(tricks_of(game)) if trick.points]
    if not feared:
        return scoring[-1][0] if len({trick.taker for _, trick in scoring}) == 1 else None
    own = (n for n, trick in scoring if trick.taker == seat and not feared & ~mask_of(trick.cards))
    return next(own, None)


def _same_trick(game: Hearts, view: HeartsView, harm: Trick, at: int, feared: int) -> int | None:
    """Finds the trick that stands in for the harmful one, unless the seat takes points in it too.

    That is the trick of the card itself, the queen's, or else the next one in the same suit.
    """
    if not feared:
        return len(view.tricks)
    for number, trick in enumerate(tricks_of(game)):
        is_same = number >= at and trick.cards[0].suit is harm.cards[0].suit
        is_same |= number == at == len(view.tricks) and not view.is_passing
        if mask_of(trick.cards) & QUEEN if feared & QUEEN else is_same:
            return None if trick.taker == view.seat and trick.points else number
    return None


def tricks_of(game: Hearts) -> list[Trick]:
    """Returns the tricks of the last finished deal."""
    tricks = [event for event in game.history if isinstance(event, Trick)]
    return tricks[: 13 * len(game.deal_scores)][-13:]


def imagined_hands(memory: HeartsMemory) -> Iterator[list[list[Card]]]:
    """Deals the unseen cards at random, without end, each to a seat that may hold it."""
    dice = dice_for(memory.view)
    holders = {bit: [s for s in SEATS if memory.may_hold[s] & bit] for bit in bits(memory.out)}
    while True:
        hands = [[*memory.view.hand] if seat == memory.view.seat else [] for seat in SEATS]
        for bit in sorted(holders, key=lambda bit: (len(holders[bit]), dice())):
            room = [
                seat for seat in holders[bit] for _ in range(len(hands[seat]), memory.sizes[seat])
            ]
            if not room:
                break
            hands[pick(room, dice)].append(highest(bit))
        else:
            yield hands


def played_out(view: HeartsView, hands: list[list[Card]], card: Card) -> Hearts:
    """Replays the deal as the seat saw it, with these `hands` left, and plays on from `card`."""
    step, since = PASS_OFFSETS[view.direction], 4 * len(view.tricks) + len(view.trick)
    plays = [event for event in view.history if isinstance(event, Played)]
    seen = [[p.card for p in plays[len(plays) - since :] if p.seat == seat] for seat in SEATS]
    held = [[*hands[seat], *seen[seat]] for seat in SEATS]
    # Any three cards of a hand can be the ones that it got, unless the seat knows which.
    sent = [held[(seat + step) % 4][:PASS_SIZE] if view.received else [] for seat in SEATS]
    sent[(view.seat - step) % 4], sent[view.seat] = [*view.received], [*view.passed]
    dealt = [{*held[seat], *sent[seat]} - {*sent[(seat - step) % 4]} for seat in SEATS]
    game = Hearts(view.rules, seed=0, hands=dealt, deal_number=view.deal_number, scores=view.scores)
    known = [sent[seat] + seen[seat] for seat in SEATS]
    known[view.seat].append(card)
    while game.turn is not None and not game.deal_scores:
        moves = known[game.turn]
        game.play(moves.pop(0) if moves else simple_card(HeartsMemory(game.view(game.turn))))
    return game
