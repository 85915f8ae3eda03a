"""A Hearts table as the child sees it, and a position to play from."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cardgames.cards import Card, Cards
from cardgames.rules.game import IllegalMove
from cardgames.rules.tricks import POINTS, SEATS, Deal, moon_shooter, taking_card
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children, Node
from cardgames.tasks.task import (
    YOU,
    Frame,
    Outcome,
    Progress,
    Task,
    Voice,
    mistake,
    player,
    seat_key,
)
from cardgames.tasks.tray import cheer

AREAS = ("south", "west", "north", "east")
TIME_TO_PLAY = 550
TIME_TO_SEE = 1200


def compass(
    centre: Node, voice: Voice, parts: Callable[[int], Mapping[str, Any]], *, with_you: bool = True
) -> Node:
    """The seats round `centre`. `parts` gives each seat's badges, cards and so on.

    Where you take no trick, your hand alone shows where you sit, and a low screen fits the task.
    """
    shown = [seat for seat in SEATS if with_you or seat != YOU]
    seats = [voice.seat(seat, area=AREAS[seat], **parts(seat)) for seat in shown]
    return scenes.group("compass", [*seats, centre | {"area": "centre"}])


def trick(
    cards: Sequence[Card], leader: int, voice: Voice, *, crown: bool = False, tappable: bool = False
) -> Node:
    nodes = []
    for place, card in enumerate(cards):
        seat = (leader + place) % len(SEATS)
        nodes.append(
            voice.card(
                card,
                area=AREAS[seat],
                origin=seat_key(seat),
                label=voice("trick.card", player=player(seat), card=card),
                badge=not place and voice("trick.first"),
                marks=[crown and card is taking_card(cards) and "taker"],
                tap=tappable and card.code,
            )
        )
    return scenes.group("trick", nodes)


def taken_pile(cards: Iterable[Card], seat: int, voice: Voice) -> Node:
    return scenes.pile("fan", voice.cards(cards), size="tiny" if seat % 2 else "small")


def hand_pile(cards: Children, voice: Voice) -> Node:
    return scenes.pile("hand", cards, label=voice("your_hand"))


@dataclass(frozen=True)
class Position(Task):
    """Four short hands, yours first. Each other player plays their first legal card, as written.

    Without a `leader` it is the first trick. `played` are cards that you played before the task.
    """

    hands: tuple[str, str, str, str]
    leader: int | None = None
    played: str = ""
    points_open: bool = False
    taken: tuple[int, int, int, int] = (0, 0, 0, 0)

    def _play(self, yours: Iterable[str]) -> Iterator[Deal]:
        """The one deal: at the start, and after each card up to your next choice."""
        deal = Deal(self.hands, leader=self.leader, points_open=self.points_open, taken=self.taken)
        cards = list(Cards(self.played) + yours)
        yield deal
        while not deal.is_over and not self._stops(deal) and (cards or deal.turn != YOU):
            scripted = (card for card in Cards(self.hands[deal.turn]) if card in deal.legal_moves)
            deal.play(cards.pop(0) if deal.turn == YOU else next(scripted))
            yield deal

    @property
    def _may_take_a_trick(self) -> bool:
        return True

    def _stops(self, deal: Deal) -> bool:
        return False

    def deal(self, yours: Iterable[str] = ()) -> Deal:
        *_, deal = self._play(yours)
        return deal

    def _table(
        self, deal: Deal, voice: Voice, hand: Children | None = None, *, crown: bool = False
    ) -> Children:
        """With `crown`, the last trick still lies on the table."""
        last = deal.tricks[-1] if deal.tricks else None
        if last and crown:
            centre = trick(last.cards, last.leader, voice, crown=True)
        elif deal.is_over:
            has_moon = moon_shooter(deal.taken) == YOU
            centre = scenes.group("column", [cheer("moon" if has_moon else "party")])
        else:
            centre = trick(deal.trick, deal.leader, voice)

        def parts(seat: int) -> dict[str, Any]:
            # Point cards stay face up by whoever took them, and so does all of the last trick.
            won = [
                card
                for each in deal.tricks
                for card in each.cards
                if each.taker == seat and (not crown if each is last else POINTS[card])
            ]
            return {
                "badges": [voice("points", count=deal.taken[seat])] if deal.taken[seat] else [],
                "children": [taken_pile(won, seat, voice)] if won else [],
            }

        return [
            compass(centre, voice, parts, with_you=self._may_take_a_trick),
            hand_pile(hand or voice.cards(deal.hands[YOU]), voice),
        ]

    def _frames(self, yours: Progress, since: int, voice: Voice) -> list[Frame]:
        """The play from the moment when `since` cards had been played."""
        frames = []
        for deal in islice(self._play(yours), since, None):
            if deal.tricks and not deal.trick:
                last = deal.tricks[-1]
                sentence = voice("trick.takes", player=player(last.taker))
                frames.append(Frame(self._table(deal, voice, crown=True), TIME_TO_SEE, sentence))
            else:
                frames.append(Frame(self._table(deal, voice), TIME_TO_PLAY))
        return frames

    def opening(self, voice: Voice) -> Sequence[Frame]:
        frames = self._frames((), 0, voice)
        return frames if self.played else frames[:-1]

    def _refusal(self, progress: Progress, deal: Deal, card: Card, voice: Voice) -> Outcome | None:
        """The engine's reason why the card may not be played, if it may not."""
        try:
            deal.check(card)
        except IllegalMove as error:
            why = error.sentence(voice.language)
            if error.reason in ("follow_suit", "lead_two_of_clubs"):
                why = f"{voice('trick.not_now', card=card)} {why}"
            return mistake(progress, why, [*deal.trick[:1], *error.cards])
        return None
