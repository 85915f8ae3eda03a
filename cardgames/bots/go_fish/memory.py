"""What one player can work out about the other hands in Go Fish. Sets of cards are bit masks."""

from cardgames.bots.masks import RANKS, bits, mask_of
from cardgames.cards import Card
from cardgames.rules.go_fish import Ask, Asked, Drew, GoFishView, LaidDown


def wanted_by(ask: Ask) -> int:
    return 1 << ask.wanted.index if isinstance(ask.wanted, Card) else RANKS[ask.wanted.index]


class HiddenHand:
    """What is known about one player's hand.

    `slots` has an entry for each card in the hand: the set of cards that it might be.
    """

    def __init__(self, slots: list[int]) -> None:
        self.slots = slots
        self.asked_for = 0  # the ranks that it has asked for, and must still hold
        self.shown = 0  # the cards that everyone saw it get

    def count_certain(self, cards: int) -> int:
        """Returns how many of `cards` the hand is known to hold."""
        return sum(not slot & ~cards for slot in self.slots)

    def lacks(self, cards: int) -> None:
        self.slots = [slot & ~cards for slot in self.slots]

    def asks_for(self, rank: int) -> None:
        if not self.count_certain(rank):
            possible = self._remove_slot(rank, rank)  # it replaces the list
            self.slots.append(possible)
        self.asked_for |= rank

    def gains(self, cards: int) -> None:
        self.slots += bits(cards)
        self.shown |= cards

    def loses(self, cards: int, rank: int) -> None:
        for card in bits(cards):
            self._remove_slot(card, rank)
        self.lacks(cards)
        self.shown &= ~cards
        if not self.count_certain(rank):
            self.asked_for &= ~rank

    def holds_no_set(self, rank: int, set_size: int) -> None:
        """Notes that the hand is short of a full set of the rank, which it would have laid down."""
        if self.count_certain(rank) == set_size - 1:
            self.has_no_more_of(rank)

    def has_no_more_of(self, cards: int) -> None:
        """Notes that the hand holds no more of `cards` than it is already known to."""
        self.slots = [slot & ~cards or slot for slot in self.slots]

    def _remove_slot(self, cards: int, rank: int) -> int:
        """Removes the best-known entry that might be one of `cards`, all of which have `rank`.

        Returns those of `cards` that the hand might have held.
        """
        fitting = [slot for slot in self.slots if slot & cards]
        freed = min(fitting, key=lambda slot: (bool(slot & ~rank), slot.bit_count()))
        self.slots.remove(freed)
        # If the card was really in another slot, that slot now stands for the freed one's card.
        self.slots = [slot | freed if slot & cards else slot for slot in self.slots]
        return sum(card for card in bits(cards) if any(slot & card for slot in fitting))


class FishMemory:
    """What a player knows of every hand, from the questions, answers, draws and sets so far."""

    def __init__(self, view: GoFishView) -> None:
        self.view = view
        self._deck = mask_of(view.rules.deck)
        self.hands = [HiddenHand([self._deck] * size) for size in _first_hand_sizes(view)]
        self._not_drawn = 0
        for event in view.history:
            if isinstance(event, Asked):
                self._hear(event)
            elif isinstance(event, Drew):
                self._see_draw(event)
            elif isinstance(event, LaidDown):
                rank = RANKS[event.cards[0].rank.index]
                self.hands[event.seat].loses(mask_of(event.cards), rank)
        self._rule_out_placed_cards()

    def chance(self, ask: Ask) -> float:
        """Estimates the chance that the ask succeeds. It is 0 or 1 only when that is certain."""
        wanted, miss = wanted_by(ask), 1.0
        for slot in self.hands[ask.player].slots:
            miss *= (slot & ~wanted).bit_count() / slot.bit_count()
        return 1 - miss

    def _hear(self, event: Asked) -> None:
        rules, rank = self.view.rules, RANKS[event.ask.rank.index]
        asker, asked = self.hands[event.seat], self.hands[event.ask.player]
        wanted, given = wanted_by(event.ask), mask_of(event.cards)
        if rules.exact_card:
            asker.lacks(wanted)
        asker.asks_for(rank)
        asker.holds_no_set(rank, rules.set_size)
        asked.loses(given, rank)
        asked.lacks(rank if given and rules.pairs else wanted)
        asker.gains(given)
        self._not_drawn = rank if rules.lucky_draw else 0

    def _see_draw(self, event: Drew) -> None:
        hand = self.hands[event.seat]
        if event.lucky:
            hand.gains(mask_of(event.cards))
        else:
            possible = self._deck if event.refill else self._deck & ~self._not_drawn
            hand.slots += [possible] * event.count

    def _rule_out_placed_cards(self) -> None:
        """Removes from each hand's possibilities the cards that are known to be elsewhere."""
        view = self.view
        placed = mask_of(view.hand) | sum(mask_of(cards) for sets in view.sets for cards in sets)
        others = [hand for seat, hand in enumerate(self.hands) if seat != view.seat]
        for hand in others:
            placed |= hand.shown
        for hand in others:
            hand.slots = [slot & ~placed or slot & hand.shown for slot in hand.slots]
            for rank in RANKS:
                if hand.asked_for & rank:
                    hand.holds_no_set(rank, view.rules.set_size)
        for rank in RANKS:
            loose = rank & ~placed
            if loose and sum(hand.count_certain(loose) for hand in others) == loose.bit_count():
                for hand in others:
                    hand.has_no_more_of(loose)


def _first_hand_sizes(view: GoFishView) -> list[int]:
    """Counts back to the hand sizes at the start, since a game can start from any position."""
    sizes = list(view.hand_sizes)
    for event in view.history:
        if isinstance(event, Asked):
            sizes[event.seat] -= len(event.cards)
            sizes[event.ask.player] += len(event.cards)
        elif isinstance(event, Drew):
            sizes[event.seat] -= event.count
        elif isinstance(event, LaidDown):
            sizes[event.seat] += len(event.cards)
    return sizes
