"""Go Fish as played in Norway: Hopp i havet, in Swedish Finns i sjön."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Self, cast

from cardgames.cards import Card, Cards, CardsLike, Rank, Suit, as_cards, full_deck
from cardgames.language import PlainError, say
from cardgames.language.card_names import read_wish
from cardgames.rules.game import (
    Event,
    Game,
    IllegalMove,
    check_dealt_once,
    check_flag,
    impossible,
    read_hands,
    shuffled,
    written,
)

REFILL = 5
# `play_to_end` allows endless play, so this many asks without a set end the game.
MOST_IDLE_ASKS = 500


@dataclass(frozen=True, kw_only=True)
class GoFishRules:
    """The house rules of Go Fish. Each is off by default, and any may be combined."""

    five_cards: bool = False
    lucky_draw: bool = False
    play_to_end: bool = False
    pairs: bool = False
    exact_card: bool = False
    small_deck: bool = False

    def __post_init__(self) -> None:
        for field in fields(self):
            check_flag(field.name, getattr(self, field.name))

    @property
    def set_size(self) -> int:
        return 2 if self.pairs else 4

    @property
    def most_players(self) -> int:
        return 3 if self.small_deck else 5

    @property
    def deck(self) -> Cards:
        highest = Rank.SEVEN if self.small_deck else Rank.ACE
        return as_cards(card for card in full_deck() if card.rank <= highest)

    def hand_size(self, players: int) -> int:
        return 5 if self.small_deck or (self.five_cards and players > 2) else 7


@dataclass(frozen=True, slots=True, init=False)
class Ask:
    """Go Fish's only move: ask `player` for a rank, or for one card under `exact_card`."""

    player: int
    wanted: Rank | Card

    def __init__(self, player: int, wanted: Rank | Card | str | int) -> None:
        if type(wanted) is int:
            # Catches swapped arguments, such as Ask("dame", 1) and Ask(7, 1).
            is_a_name = isinstance(player, str | Rank | Card)
            if (is_a_name and wanted < 5) or (wanted < 2 and player in range(2, 15)):
                name = player if isinstance(player, Rank | Card) else str(player)[:30]
                raise impossible("player_first", player=wanted, wanted=name)
            wanted = Rank(cast(str, wanted))
        elif type(wanted) is not Rank and type(wanted) is not Card:
            code = read_wish(str(wanted))
            wanted = Rank(code) if len(code) == 1 else Card(code)
        object.__setattr__(self, "player", player)
        object.__setattr__(self, "wanted", wanted)

    @property
    def rank(self) -> Rank:
        return self.wanted if isinstance(self.wanted, Rank) else self.wanted.rank

    def matches(self, cards: Iterable[Card]) -> Cards:
        """Returns those of `cards` that must be handed over."""
        return as_cards([card for card in cards if self.wanted is card or self.wanted is card.rank])

    def __eq__(self, other: object) -> bool:
        if type(other) is Ask:
            return self.player == other.player and self.wanted is other.wanted
        if isinstance(other, str | Rank):
            raise PlainError(say("cards.compared.ask"))
        return NotImplemented

    def __repr__(self) -> str:
        return f"Ask({self.player!r}, {self.wanted.code!r})"


@dataclass(frozen=True, slots=True)
class Asked(Event):
    """`seat` asked, and was handed `cards`: none if the ask failed."""

    seat: int
    ask: Ask
    cards: Cards


@dataclass(frozen=True, slots=True)
class Drew(Event):
    """`seat` drew `count` cards. Others see `cards` only if the draw was lucky."""

    seat: int
    count: int
    cards: Cards
    refill: bool = False
    lucky: bool = False

    def seen_by(self, seat: int) -> Self:
        return self if self.lucky or seat == self.seat else replace(self, cards=Cards())


@dataclass(frozen=True, slots=True)
class LaidDown(Event):
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class GoFishView:
    """What one seat knows. `legal_moves` is empty when it is not that seat's turn."""

    seat: int
    turn: int | None
    rules: GoFishRules
    hand: Cards
    legal_moves: tuple[Ask, ...]
    history: tuple[Event, ...]
    scores: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    sea_size: int
    sets: tuple[tuple[Cards, ...], ...]


class GoFish(Game[Ask, GoFishView]):
    """One game for two to five players: three, unless `players` or `hands` says otherwise.

    `hands` and `sea` set up any position, also with part of a deck. With `hands` alone, the
    rest of the deck is shuffled into the sea.
    """

    name = "go-fish"
    rules: GoFishRules

    def __init__(
        self,
        players: int | None = None,
        rules: GoFishRules = GoFishRules(),
        *,
        seed: int | None = None,
        hands: Iterable[CardsLike] | None = None,
        sea: CardsLike | None = None,
    ) -> None:
        if not isinstance(rules, GoFishRules):
            raise impossible("wrong_rules", expected="GoFishRules", value=rules)
        self.rules = rules
        self.given_hands = None if hands is None else read_hands(hands)
        self.given_sea = None if sea is None else Cards(sea)
        if players is None:
            players = 3 if self.given_hands is None else len(self.given_hands)
        if type(players) is not int or not 2 <= players <= 5:
            raise impossible("go_fish_players", value=players)
        if players > rules.most_players:
            raise impossible("small_deck_players", value=players)
        self.players = players
        self._check_position()
        super().__init__(seed)

    def _check_position(self) -> None:
        if self.given_hands is None:
            if self.given_sea is not None:
                raise impossible("sea_without_hands")
            return
        if len(self.given_hands) != self.players:
            raise impossible("hand_count", players=self.players, hands=len(self.given_hands))
        piles = (*self.given_hands, self.given_sea or Cards())
        check_dealt_once(piles)
        deck = self.rules.deck
        if outside := [card for pile in piles for card in pile if card not in deck]:
            raise impossible("not_in_small_deck", card=outside[0])

    @property
    def set_up(self) -> dict[str, Any]:
        sea = None if self.given_sea is None else str(self.given_sea)
        return {"players": self.players, "sea": sea, "hands": written(self.given_hands)}

    def move_text(self, move: Ask) -> str:
        return f"{move.player}:{move.wanted.code}"

    def read_move(self, text: str) -> Ask:
        player, _, wanted = text.partition(":")
        return Ask(int(player) if player.isdecimal() else -1, wanted)

    def _start(self) -> None:
        deck = shuffled(self.rules.deck, self.seed)
        if self.given_hands is None:
            dealt = self.players * self.rules.hand_size(self.players)
            self._hands = [deck[seat : dealt : self.players] for seat in range(self.players)]
        else:
            self._hands = [list(hand) for hand in self.given_hands]
        held = {card for hand in self._hands for card in hand}
        sea = deck if self.given_sea is None else self.given_sea
        self._sea = [card for card in sea if card not in held]
        self._sets: list[list[Cards]] = [[] for _ in self._hands]
        self._idle_asks = 0
        for seat in range(self.players):
            self._lay_down(seat)
        self._settle(0)

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(as_cards(hand) for hand in self._hands)

    @property
    def sea(self) -> Cards:
        return as_cards(self._sea)

    @property
    def sets(self) -> tuple[tuple[Cards, ...], ...]:
        return tuple(tuple(sets) for sets in self._sets)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(len(sets) for sets in self._sets)

    @property
    def winners(self) -> tuple[int, ...]:
        return self._seats_with(max(self.scores))

    @property
    def legal_moves(self) -> tuple[Ask, ...]:
        if self.turn is None:
            return ()
        wishes = self._wishes(self.turn)
        return tuple(Ask(player, wish) for player in self._targets(self.turn) for wish in wishes)

    def _targets(self, asker: int) -> list[int]:
        others = [seat for seat in range(self.players) if seat != asker]
        return [seat for seat in others if self._hands[seat]] or others

    def _wishes(self, asker: int) -> list[Rank] | list[Card]:
        hand = self._hands[asker]
        ranks = list(dict.fromkeys(card.rank for card in hand))
        if not self.rules.exact_card:
            return ranks
        taken = {*hand, *(card for sets in self._sets for cards in sets for card in cards)}
        return [card for r in ranks for s in Suit if (card := Card.of(r, s)) not in taken]

    def check(self, move: Any) -> Ask:
        if self.turn is None:
            raise IllegalMove("game_over")
        if not isinstance(move, Ask):
            raise IllegalMove("not_an_ask")
        if type(move.player) is not int or not 0 <= move.player < self.players:
            raise IllegalMove("no_such_player", highest=self.players - 1)
        if move.player == self.turn:
            raise IllegalMove("ask_yourself")
        if move.player not in self._targets(self.turn):
            raise IllegalMove("player_has_no_cards")
        if move.wanted not in set(self._wishes(self.turn)):
            raise self._why_not_wished(self._hands[self.turn], move)
        return move

    def _why_not_wished(self, hand: list[Card], ask: Ask) -> IllegalMove:
        if isinstance(ask.wanted, Card) != self.rules.exact_card:
            return IllegalMove("name_a_card" if self.rules.exact_card else "name_a_rank")
        if all(card.rank is not ask.rank for card in hand):
            return IllegalMove("rank_not_held", hand, rank=ask.rank)
        if own := ask.matches(hand):
            return IllegalMove("own_card", own, card=ask.wanted)
        return IllegalMove("card_laid_down", card=ask.wanted)

    def _apply(self, move: Ask) -> None:
        asker = self.turn
        assert asker is not None
        if not self._sea:
            self._idle_asks += 1
        given = move.matches(self._hands[move.player])
        self._history.append(Asked(asker, move, given))
        goes_again = bool(given)
        if given:
            self._hands[move.player] = [c for c in self._hands[move.player] if c not in given]
            self._hands[asker] += given
        elif self._sea:
            goes_again = self.rules.lucky_draw and self._sea[0].rank is move.rank
            self._draw(asker, 1, lucky=goes_again)
        self._lay_down(asker)
        self._settle(asker if goes_again else (asker + 1) % self.players)

    def _draw(self, seat: int, most: int, *, refill: bool = False, lucky: bool = False) -> None:
        cards, self._sea = as_cards(self._sea[:most]), self._sea[most:]
        self._hands[seat] += cards
        self._history.append(Drew(seat, len(cards), cards, refill, lucky))

    def _lay_down(self, seat: int) -> None:
        hand, size = self._hands[seat], self.rules.set_size
        hand.sort()
        first = 0
        while first + size <= len(hand):
            if hand[first].rank is not hand[first + size - 1].rank:
                first += 1
                continue
            cards = as_cards(hand[first : first + size])
            del hand[first : first + size]
            self._sets[seat].append(cards)
            self._history.append(LaidDown(seat, cards))
            self._idle_asks = 0

    def _settle(self, seat: int) -> None:
        """Gives the turn to `seat`, or to the next player with cards, unless the game is over."""
        if not self._hands[seat] and self._sea:
            self._draw(seat, REFILL, refill=True)
            self._lay_down(seat)
        # With part of a deck, one player can be left with cards and nobody to ask.
        if not self._sea and (
            not self.rules.play_to_end
            or sum(map(bool, self._hands)) < 2
            or self._idle_asks == MOST_IDLE_ASKS
        ):
            self.turn = None
            return
        while not self._hands[seat]:
            seat = (seat + 1) % self.players
        self.turn = seat

    def view(self, seat: int) -> GoFishView:
        return GoFishView(
            history=self._history_for(seat),
            seat=seat,
            turn=self.turn,
            rules=self.rules,
            hand=as_cards(self._hands[seat]),
            legal_moves=self.legal_moves if seat == self.turn else (),
            scores=self.scores,
            hand_sizes=tuple(map(len, self._hands)),
            sea_size=len(self._sea),
            sets=self.sets,
        )
