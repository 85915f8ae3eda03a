"""What to ask for in Go Fish."""

from collections import Counter
from collections.abc import Callable

from cardgames.bots.dice import dice_for, pick
from cardgames.bots.go_fish.memory import FishMemory
from cardgames.rules.go_fish import Ask, Asked, GoFishView

# What a hit is worth with so many of the rank in hand. Tuned against four kinds of opponent.
WORTH_BY_HELD = {1: 1, 2: 2, 3: 8}


def simple_ask(view: GoFishView) -> Ask:
    """Asks a player for the rank that they last asked for, or else tries each own rank in turn."""
    clues, last_asked = {}, {}
    for time, event in enumerate(view.history):
        if isinstance(event, Asked):
            clues[event.seat] = event.ask.rank
            if clues.get(event.ask.player) is event.ask.rank:
                del clues[event.ask.player]
            if event.seat == view.seat:
                last_asked[event.ask.rank] = time
    return _best(
        view, lambda ask: (clues.get(ask.player) is ask.rank, -last_asked.get(ask.rank, -1))
    )


def clever_ask(memory: FishMemory) -> Ask:
    """Picks an ask that must succeed, or else the likeliest, favouring nearly full sets."""
    held = Counter(card.rank for card in memory.view.hand)

    def worth(ask: Ask) -> tuple[float, ...]:
        chance = memory.chance(ask)
        return chance == 1, chance * WORTH_BY_HELD[held[ask.rank]], held[ask.rank]

    return _best(memory.view, worth)


def _best(view: GoFishView, worth: Callable[[Ask], tuple[float, ...]]) -> Ask:
    """Picks the best ask. Ties go by chance, since always asking one seat can go on for ever."""
    worths = {ask: worth(ask) for ask in view.legal_moves}
    most = max(worths.values())
    return pick([ask for ask in worths if worths[ask] == most], dice_for(view))
