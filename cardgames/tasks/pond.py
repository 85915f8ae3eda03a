"""A Go Fish table as the child sees it, which follows the engine's events one by one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from cardgames.cards import Card, Cards, Rank
from cardgames.rules.game import Event
from cardgames.rules.go_fish import Asked, Drew, LaidDown
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Node
from cardgames.tasks.likeness import corner
from cardgames.tasks.task import YOU, Frame, Voice, player, seat_key

SEA = "sea"
WISH = "wish"
_TIME_TO_READ = 1500
_TIME_TO_GLIDE = 700


class Pond:
    def __init__(
        self, hands: Iterable[str], sea: str, voice: Voice, *, is_open: bool = False
    ) -> None:
        self.hands = [sorted(Cards(hand)) for hand in hands]
        self.sets: list[list[Cards]] = [[] for _ in self.hands]
        self.sea_size = len(Cards(sea))
        self.voice = voice
        self.is_open = is_open
        self.bubbles: dict[int, str] = {}
        self._wish: Rank | None = None
        self._origin = ""
        self._handed = Cards()

    def ask(self, seat: int, rank: Rank) -> None:
        """Show a question, in words and as a picture."""
        self.bubbles, self._wish = {seat: self.voice("fish.question", rank=rank)}, rank

    def follow(self, events: Iterable[Event]) -> list[Frame]:
        """Let the events happen, and return the frames that show them."""
        return [Frame(self.board(), pause, sentence) for pause, sentence in self._moments(events)]

    def after(self, events: Iterable[Event]) -> Self:
        for _ in self._moments(events):
            pass
        return self

    def _moments(self, events: Iterable[Event]) -> Iterator[tuple[int, str]]:
        sentence = ""
        for event in events:
            self._handed = Cards()
            if isinstance(event, Asked):
                rank = event.ask.rank
                who = {"asker": player(event.seat), "asked": player(event.ask.player)}
                self.ask(event.seat, rank)
                yield _TIME_TO_READ, self.voice("fish.asks", rank=rank, **who)
                self._hand_over(event)
                key = "fish.gives" if event.cards else "fish.calls"
                sentence = self.voice(key, cards=event.cards, **who)
            elif isinstance(event, Drew):
                self.bubbles = {}
                self.sea_size -= event.count
                self._receive(event.seat, event.cards, SEA)
            elif isinstance(event, LaidDown):
                self.bubbles = {}
                self._remove(event.seat, event.cards)
                self.sets[event.seat].append(event.cards)
            yield _TIME_TO_READ if isinstance(event, Asked) else _TIME_TO_GLIDE, sentence

    def _hand_over(self, event: Asked) -> None:
        asked = event.ask.player
        self.bubbles = {asked: self.voice("fish.give" if event.cards else "fish.call")}
        self._handed, self._wish = event.cards, None
        self._remove(asked, event.cards)
        self._receive(event.seat, event.cards, seat_key(asked))

    def _remove(self, seat: int, cards: Cards) -> None:
        self.hands[seat] = [card for card in self.hands[seat] if card not in cards]

    def _receive(self, seat: int, cards: Cards, origin: str) -> None:
        self.hands[seat] = sorted([*self.hands[seat], *cards])
        self._origin = origin

    def board(self, *, taps: Sequence[str] = (), raised: Iterable[Card] = ()) -> list[Node]:
        """`taps` says what can be tapped, of "hand", "others" and "sea"."""
        others = [self.seat(seat, "others" in taps) for seat in range(1, len(self.hands))]
        sea = scenes.pile(
            "heap",
            [scenes.back(f"sea-{number}") for number in range(self.sea_size)],
            key=SEA,
            size="small",
            label=self.voice("fish.sea"),
            tap=SEA in taps and SEA,
        )
        hand = self._faces(YOU, "hand" in taps, tuple(raised))
        you = self.voice.seat(YOU, bubble=self.bubbles.get(YOU))
        return [
            scenes.group("seats" if len(others) > 1 else "row", others),
            scenes.group("row", [you, sea, self._beside_the_sea()]),
            scenes.pile("hand", hand, label=self.voice("your_hand"), slots=1),
        ]

    def _beside_the_sea(self) -> Node:
        """The rank that is being asked for, or else your sets."""
        if self._wish:
            question = self.voice("fish.question", rank=self._wish)
            wish = f"{corner(self._wish, self.voice)}?"
            return scenes.text(wish, "card", size="small", key=WISH, label=question)
        laid = self.voice.cards(card for cards in self.sets[YOU] for card in cards)
        return scenes.pile("fan", laid, size="small", slots=1)

    def seat(self, seat: int, tappable: bool, **parts: Any) -> Node:
        """A player with their cards. In an open hand it is the cards that are tapped."""
        if self.is_open:
            hand = scenes.pile("row", self._faces(seat, tappable))
        else:
            # Everyone sees the cards that are handed over.
            cards = [
                self.voice.card(card, origin=self._origin)
                if card in self._handed
                else scenes.back(f"held-{seat}-{place}", origin=self._origin)
                for place, card in enumerate(sorted(self.hands[seat], key=self._handed.count))
            ]
            hand = scenes.pile("fan", cards, size="tiny")
        parts["bubble"] = self.bubbles.get(seat)
        if len(self.hands) > 2:
            sets = [scenes.pile("fan", self.voice.cards(s), size="tiny") for s in self.sets[seat]]
            return self.voice.seat(seat, tappable, children=[hand, *sets], **parts)
        # A lone opponent has room to speak sideways, so that the bubble hides no card.
        return scenes.group("column", [self.voice.seat(seat, area="north", **parts), hand])

    def _faces(self, seat: int, tappable: bool, raised: Sequence[Card] = ()) -> list[Node]:
        return [
            self.voice.card(
                card,
                tap=tappable and card.code,
                origin=self._origin,
                marks=[card in raised and "raised"],
            )
            for card in self.hands[seat]
        ]
