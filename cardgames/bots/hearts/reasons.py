"""What can truly be said for and against a card in Hearts, from what one seat knows."""

from collections.abc import Iterator

from cardgames.bots.advice import Fact
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.hearts.rules_of_thumb import MOON_ALARM
from cardgames.bots.masks import (
    ABOVE_QUEEN,
    BELOW_QUEEN,
    HEARTS,
    POINT_CARDS,
    QUEEN,
    above,
    below,
    cards_in,
    mask_of,
    suit_of,
)
from cardgames.cards import Card, Rank
from cardgames.language import Player
from cardgames.rules.tricks import points

SHORT = 3
# A player who alone has taken this many points is worth stopping.
MOON_THREAT = 4
# The reasons that say why a card is worth more points, or more risk, than another.
WORTH_A_RISK = {
    f"hearts.{name}"
    for name in ("moon", "stop_moon", "split_points", "pay_now", "low_lead", "drive_queen")
}


def reasons_for(memory: HeartsMemory, card: Card, for_moon: bool = False) -> Iterator[Fact]:
    """Yields every true reason for a legal card, the plainest first."""
    legal = memory.view.legal_moves
    if len(legal) == 1:
        yield Fact("hearts.only_card" if memory.sizes != [13] * 4 else "hearts.two_of_clubs")
    if not (memory.out | memory.hand) & POINT_CARDS and not memory.points:
        yield Fact("hearts.no_points_left")
    if for_moon:
        yield Fact("hearts.moon_hand" if memory.view.is_passing else "hearts.moon")
    yield from _against_the_moon(memory, card)
    reasons = {"pass": _to_pass, "lead": _to_lead, "follow": _to_follow, "discard": _to_discard}
    yield from reasons[memory.action](memory, card, 1 << card.index)
    # One run, with no card that is still in play between them.
    others = memory.out | memory.hand ^ memory.legal | mask_of(memory.view.trick) | QUEEN
    between = others & above(legal[0]) & below(legal[-1])
    if legal[0].suit is legal[-1].suit and not between and not memory.legal & QUEEN:
        yield Fact("hearts.all_alike", legal)
    # A card to get out with: of its own suit, or of any suit when discarding.
    kept = [c for c in legal if c.suit is card.suit or memory.action == "discard"]
    lows = [c for c in kept if c.rank < card.rank and memory.is_low(c)]
    risks_queen = memory.beats_table(card) and memory.points + card.points >= 13
    if lows and not risks_queen:
        low = min(lows, key=lambda c: c.rank.index)
        yield Fact("hearts.keep_low", [low], low=low)
    yield from _last_reasons(memory, card)


def _against_the_moon(memory: HeartsMemory, card: Card) -> Iterator[Fact]:
    if not memory.threatens(MOON_THREAT):
        return
    player = Player(memory.collector)
    if memory.points + card.points and memory.surely_takes(card):
        yield Fact("hearts.stop_moon", filter(None, [memory.top]), player=player)
    elif memory.points + card.points and memory.may_take(card):
        yield Fact("hearts.split_points", player=player)
    stoppers = [c for c in memory.view.legal_moves if c.rank > card.rank and memory.rivals(c)[0]]
    if stoppers and memory.threatens(MOON_ALARM) and memory.top and not card.points:
        stopper = min(stoppers, key=lambda c: (memory.rivals(c)[1], -c.rank.index))
        yield Fact("hearts.keep_stopper", [stopper], player=player, stopper=stopper)


def _to_pass(memory: HeartsMemory, card: Card, bit: int) -> Iterator[Fact]:
    if bit == QUEEN:
        yield Fact("hearts.pass_queen")
    if bit & ABOVE_QUEEN and not memory.hand & QUEEN:
        yield Fact("hearts.catches_queen")
    if card.rank >= Rank.TEN and not bit & BELOW_QUEEN:
        yield Fact("hearts.high_heart" if bit & HEARTS else "hearts.high_card")
    yield from _short_suit(memory, card)


def _to_lead(memory: HeartsMemory, card: Card, bit: int) -> Iterator[Fact]:
    lower, higher = memory.rivals(card)
    if bit & BELOW_QUEEN and memory.out & QUEEN and not memory.hand & ABOVE_QUEEN:
        yield Fact("hearts.drive_queen")
    if higher and not lower:
        yield Fact("hearts.lowest_left", suit=card.suit)
    if bit & BELOW_QUEEN and memory.out & QUEEN:
        yield Fact("hearts.under_queen")
    if higher > 1 and memory.is_low(card) and bit != QUEEN:
        yield Fact("hearts.low_lead", suit=card.suit, count=higher)
    yield from _high_while_safe(memory, card)
    if not any(memory.rivals(own)[1] for own in memory.view.hand):
        yield Fact("hearts.takes_the_rest")
    if memory.held(card) == 1 and higher + lower and bit != QUEEN:
        yield Fact("hearts.last_of_suit", suit=card.suit)
    if higher > 1 and not memory.hand & below(card) and bit != QUEEN:
        yield Fact("hearts.low_lead", suit=card.suit, count=higher)


def _to_follow(memory: HeartsMemory, card: Card, bit: int) -> Iterator[Fact]:
    top, view, in_trick = memory.top, memory.view, memory.points + card.points
    assert top
    if bit & memory.under:
        yield _ducking(memory, card, top)
    if bit == QUEEN:
        return
    if not memory.legal & ~QUEEN & above(card):
        if not in_trick and not memory.after_me:
            yield Fact("hearts.free_trick", view.trick)
        if not in_trick and not view.tricks:
            yield Fact("hearts.first_trick")
        if all(map(memory.surely_takes, view.legal_moves)):
            yield Fact("hearts.takes_anyway", [top])
    if bit & BELOW_QUEEN and memory.still_to_play & QUEEN:
        yield Fact("hearts.under_queen")
    if not memory.legal & (below(card) | memory.under) and not memory.surely_takes(card):
        yield Fact("hearts.lowest_held", [top], top=top)
    if not in_trick:
        yield from _high_while_safe(memory, card)


def _ducking(memory: HeartsMemory, card: Card, top: Card) -> Fact:
    if 1 << card.index == QUEEN:
        return Fact("hearts.queen_under", [top], top=top)
    if count := memory.points + card.points:
        lit = [top, *(played for played in memory.view.trick if played.points)]
        return Fact("hearts.duck_points", lit, top=top, count=count)
    if memory.legal & below(card) and not memory.legal & memory.under & above(card):
        return Fact("hearts.just_under", [top], top=top)
    return Fact("hearts.duck", [top], top=top)


def _to_discard(memory: HeartsMemory, card: Card, bit: int) -> Iterator[Fact]:
    lower, higher = memory.rivals(card)
    if bit & POINT_CARDS:
        yield Fact("hearts.discard_queen" if bit == QUEEN else "hearts.discard_heart")
    if bit & ABOVE_QUEEN and memory.out & QUEEN:
        yield Fact("hearts.catches_queen")
    if lower > higher:
        yield Fact("hearts.discard_high", suit=card.suit)
    if not any(memory.rivals(kept)[0] for kept in memory.view.hand if kept is not card):
        yield Fact("hearts.no_more_tricks")
    yield from _short_suit(memory, card)
    if not lower + higher:
        yield Fact("hearts.alone_in_suit", suit=card.suit)


def _high_while_safe(memory: HeartsMemory, card: Card) -> Iterator[Fact]:
    lower, higher = memory.rivals(card)
    is_plain = not card.points and not memory.out & suit_of(card) & QUEEN
    if is_plain and lower > higher and memory.all_should_follow(card):
        yield Fact("hearts.high_early", suit=card.suit, count=lower + higher)


def _short_suit(memory: HeartsMemory, card: Card) -> Iterator[Fact]:
    own = [held for held in memory.view.hand if held.suit is card.suit]
    # The cards chosen to pass are still in sight, so a count without them would look wrong.
    chosen = [sent for sent in memory.view.passed if sent.suit is card.suit]
    if len(own) <= min(SHORT, len(memory.view.hand) // 2) and any(memory.rivals(card)):
        key = "pass_more" if chosen and memory.view.is_passing else "short_suit"
        yield Fact(f"hearts.{key}", own, suit=card.suit, count=len(own), chosen=chosen)


def _last_reasons(memory: HeartsMemory, card: Card) -> Iterator[Fact]:
    """Says what any card keeps or gives up."""
    lower, in_trick = memory.rivals(card)[0], memory.points + card.points
    if not memory.may_take(card):
        yield Fact("hearts.give_up" if lower else "hearts.shorter", suit=card.suit)
        return
    lows = cards_in(memory.legal & below(card))
    points_left = points(cards_in(memory.out))
    if lows and lower and 0 < in_trick < min(13, points_left) and not memory.surely_takes(lows[0]):
        yield Fact("hearts.pay_now", lows[:1], low=lows[0])
    if not in_trick and not memory.after_me:
        yield Fact("hearts.keep_lead")
    if not in_trick and lower and not memory.lacking(card):
        yield Fact("hearts.sooner", suit=card.suit)
    if all(map(memory.may_take, memory.view.legal_moves)):
        yield Fact("hearts.no_way_out")
    yield Fact("hearts.shorter", suit=card.suit)
