"""Plays bots against each other."""

from cardgames.bots.asking import Bot, ask_bot
from cardgames.rules.hearts import Hearts

Standings = list[float]


def tournament(*bots: Bot, deals: int = 1000) -> Standings:
    totals = [0.0] * 4
    for seed in range(deals):
        game = Hearts(seed=seed)
        while not game.deal_scores and game.turn is not None:
            game.play(ask_bot(bots[game.turn], game.view(game.turn)))
        totals = [total + own / deals for total, own in zip(totals, game.scores, strict=True)]
    return totals
