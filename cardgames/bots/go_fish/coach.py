"""Hints and reviews for Go Fish, based on what the questions so far have given away."""

from collections import deque
from typing import NamedTuple

from cardgames.bots.advice import MOST_MOMENTS, Fact, Hint, Moment, Review, own_turns
from cardgames.bots.go_fish.memory import FishMemory, wanted_by
from cardgames.bots.go_fish.tactics import clever_ask
from cardgames.bots.masks import RANKS, cards_in
from cardgames.cards import Card
from cardgames.language import Player
from cardgames.rules.go_fish import Ask, Asked, Drew, GoFish, GoFishView

# `play_to_end` can run to thousands of asks, and the memory replays them all for each one.
MOST_ASKS_REVIEWED = 60


class Turn(NamedTuple):
    moves_before: int
    memory: FishMemory
    played: Ask


def hint(view: GoFishView, language: str) -> Hint:
    memory = FishMemory(view)
    ask = clever_ask(memory)
    return Hint.of(ask, [_naming("fish.ask", view, ask), reason_for(memory, ask)], language)


def reason_for(memory: FishMemory, ask: Ask) -> Fact:
    """Returns the strongest reason for the best ask."""
    view, hand, chance = memory.view, memory.hands[ask.player], memory.chance(ask)
    player, rank = Player(ask.player), RANKS[ask.rank.index]
    if not chance:
        return Fact("fish.hopeless")
    if hand.asked_for & rank and not view.rules.exact_card:
        return Fact("fish.asked", player=player, rank=ask.rank)
    if shown := cards_in(hand.shown & wanted_by(ask)):
        return Fact("fish.got", shown, player=player, cards=shown)
    if chance == 1:
        return Fact("fish.worked_out", player=player)
    if hand.asked_for & rank and hand.count_certain(rank & ~hand.shown):
        return Fact("fish.asked_for_rank", player=player, rank=ask.rank)
    if drawn := _drawn_since(view, ask):
        return Fact("fish.has_drawn", player=player, count=drawn)
    if (held := view.hand.count(ask.rank)) > 1:
        return Fact("fish.three" if held == 3 else "fish.two", rank=ask.rank)
    for other in (Ask(seat, ask.wanted) for seat in range(len(memory.hands))):
        if other in view.legal_moves and _drawn_since(view, other) == 0 == memory.chance(other):
            return Fact("fish.other_lacks", player=Player(other.player))
    return Fact("fish.not_asked", player=player)


def _drawn_since(view: GoFishView, ask: Ask) -> int | None:
    """Counts the player's draws since anyone made this ask. Returns None if nobody has."""
    drawn = 0
    for event in reversed(view.history):
        if isinstance(event, Drew) and event.seat == ask.player:
            drawn += event.count
        elif isinstance(event, Asked) and event.ask == ask:
            return drawn
    return None


def _naming(key: str, view: GoFishView, ask: Ask) -> Fact:
    kind = "card" if isinstance(ask.wanted, Card) else "rank"
    own = (card for card in view.hand if card.rank is ask.rank)
    return Fact(f"{key}.{kind}", own, player=Player(ask.player), wanted=ask.wanted)


def review(game: GoFish, seat: int, language: str) -> Review | None:
    if not game.is_over:
        return None
    own = deque(own_turns(game, seat), MOST_ASKS_REVIEWED)
    turns = [Turn(number, FishMemory(view), game.moves[number]) for number, view in own]
    # One moment for each clue: the first time that it was missed, when it was freshest.
    missed: dict[Ask, Turn] = {}
    for turn in turns:
        better = clever_ask(turn.memory)
        if _is_better(turn, better):
            missed.setdefault(better, turn)

    def weight(better: Ask) -> tuple[bool, int]:
        memory = missed[better].memory
        return memory.chance(better) == 1, memory.view.hand.count(better.rank)

    worst = sorted(missed, key=weight, reverse=True)[:MOST_MOMENTS]
    moments = (_moment(game, missed[ask], ask, language) for ask in missed if ask in worst)
    return Review(tuple(moments), _praise(game, seat, turns).sentence(language))


def _is_better(turn: Turn, ask: Ask) -> bool:
    """Checks if `ask` was certain to succeed while the move played was not, or had any chance
    while the move played had none.
    """
    played, chance = turn.memory.chance(turn.played), turn.memory.chance(ask)
    if played == 0:
        return chance > 0
    return played < chance == 1


def _moment(game: GoFish, turn: Turn, better: Ask, language: str) -> Moment:
    memory, played, view = turn.memory, turn.played, turn.memory.view
    position, warning = game.after(turn.moves_before), ""
    if not memory.chance(played):
        warning = _naming("fish.in_vain", view, played).sentence(language)
    elif played.matches(position.hands[played.player]):
        warning = Fact("fish.lucky").sentence(language)
    # The reasons for a mere guess, such as holding three, may be true of the child's ask too.
    reason = reason_for(memory, better) if memory.chance(better) == 1 else Fact("fish.may_have")
    advice = Hint.of(better, [_naming("fish.wiser", view, better), reason], language)
    good = tuple(ask for ask in view.legal_moves if _is_better(turn, ask))
    return Moment(position, played, warning, advice, good)


def _praise(game: GoFish, seat: int, turns: list[Turn]) -> Fact:
    for _, memory, played in reversed(turns):
        heard = memory.hands[played.player].asked_for & RANKS[played.rank.index]
        if heard and memory.chance(played) == 1:
            return Fact("praise.listened", player=Player(played.player), rank=played.rank)
    if count := game.scores[seat]:
        return Fact("praise.pairs" if game.rules.pairs else "praise.sets", count=count)
    if 0 < len(turns) < MOST_ASKS_REVIEWED and all(t.memory.chance(t.played) for t in turns):
        return Fact("praise.never_in_vain")
    return Fact("praise.finished")
