"""OpenSpiel's Hearts and its C++ ISMCTS, as the peers of the bot benchmark."""

from random import Random
from typing import Any

import pyspiel

from cardgames import Card, Hearts, HeartsRules, full_deck, simple_bot
from cardgames.bots import Bot
from cardgames.rules.hearts import HeartsView

# The house rules under which one deal is OpenSpiel's, move for move.
RULES = HeartsRules(limit=100, queen_leads_freely=True, queen_opens="played")
SIMULATIONS = 1000
EXPLORATION = 10.0
_DIRECTIONS = ("none", "left", "across", "right")
_ACTIONS = {card: card.rank.index * 4 + card.suit.index for card in full_deck()}
_CARDS = {action: card for card, action in _ACTIONS.items()}
_GAME = pyspiel.load_game("hearts")


def ismcts_at(game: Hearts) -> Bot:
    """A bot for the first deal of `game`. The search redeals all that its seat has not seen."""
    dealt = [card for cards in zip(*game.hands, strict=True) for card in cards]
    evaluator = pyspiel.RandomRolloutEvaluator(1, game.seed)
    # By default it draws its move by lot, which is far weaker than playing its best.
    best = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    search = pyspiel.ISMCTSBot(game.seed, evaluator, EXPLORATION, SIMULATIONS, -1, best)

    def ismcts(view: HeartsView) -> Any:
        if view.is_passing:  # It crashes on the first passed card in seats 1 to 3.
            return simple_bot(view)
        return _CARDS[search.step(_state(view.direction, [*dealt, *game.moves]))]

    return ismcts


def _state(direction: str, cards: list[Card]) -> Any:
    state = _GAME.new_initial_state()
    state.apply_action(_DIRECTIONS.index(direction))
    for card in cards:
        state.apply_action(_ACTIONS[card])
    return state


def random_deals(count: int) -> None:
    random, deck = Random(0).random, list(range(52))
    for number in range(count):
        state = _GAME.new_initial_state()
        apply, legal_actions = state.apply_action, state.legal_actions
        apply(number % 4)
        deck.sort(key=lambda _: random())
        for action in deck:
            apply(action)
        for _ in range(64 if number % 4 else 52):
            legal = legal_actions()
            apply(legal[int(random() * len(legal))])
