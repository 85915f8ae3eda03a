"""The tables that the network learns at: cards, rules, scores, and players of many styles."""

from typing import Any

import numpy as np
from numpy.random import randint, random

from cardgames.bots.hearts.features import (
    FAR,
    FOLLOW,
    LEAD,
    NOBODY,
    ONLY_ME,
    SEVERAL,
    Sight,
    action_of,
    collector_of,
    points_in,
    suit_mask,
)
from cardgames.bots.masks import ABOVE_QUEEN, BELOW_QUEEN, HEARTS, QUEEN, SPADES
from training import compiled
from training.simulator import Deal, start

# A record of this type. A seat that `learns` is the network's; the others follow a script.
Player = Any
PLAYER = np.dtype(
    [
        ("learns", np.bool_),
        ("careful", np.bool_),
        ("shoots", np.bool_),  # tries for the moon while it can
        ("counts", np.bool_),  # judges a card by the cards still out, and not by its rank
        ("alarm", np.int64),  # turns on a player who alone has this many points
        ("bold", np.int64),  # plays high in clean tricks: 1 when last, and more early on
        ("slips", np.float64),  # the chance of a random card
        ("short", np.float64),  # how much it likes to empty a suit
        ("spades", np.float64),  # how much it minds the queen
    ],
    align=True,
)
# The sum of a hand's ranks, from 0 for a two, at which it may try for the moon. The mean is 78.
STRONG_HAND = 92


@compiled
def set_table(deal: Deal, players: Any, is_warming_up: bool) -> None:
    """Deals at random. While it warms up, the network is shown the moon by following a script."""
    lot = random()
    learners = 1 if lot < 0.64 else 2 if lot < 0.85 else 4
    is_wary, is_alike, first, step = random() < 0.33, random() < 0.6, randint(4), randint(1, 4)
    deck = np.random.permutation(52)
    for seat in range(4):
        player = players[seat]
        if seat and is_alike:
            players[seat] = players[0]
        else:
            player.counts, player.bold = random() < 0.5, max(0, randint(-1, 5))
            # One who only ever ducks is slow to notice a moon too.
            player.alarm = (
                randint(2, 17) if is_wary else randint(2, 30) if player.bold else randint(12, 60)
            )
            player.slips, player.short = 0.3 * random() ** 4, 4 * random() ** 2
            player.spades = max(0.0, 1.5 * random() - 0.5)
        strength = 0
        for index in deck[13 * seat : 13 * seat + 13]:
            deal.hands[seat] |= 1 << index
            strength += index % 13
        player.learns = learners == 4 or seat in (first, (first + step * (learners - 1)) % 4)
        player.careful = player.learns and is_wary and random() < 0.8
        may_shoot = strength >= STRONG_HAND and (is_warming_up or not player.learns)
        player.shoots = may_shoot and random() < (0.6 if player.learns else 0.25)
    limit = randint(1, 101) if random() < 0.3 and not is_wary else 0
    for seat in range(4):
        deal.room[seat] = randint(max(1, limit - 60), limit + 1) if limit else FAR
    if limit and random() < 0.7:
        deal.room[randint(4)] = randint(1, min(limit + 1, FAR))
    if random() < 0.4:
        deal.queen_leads_freely, deal.queen_opens = random() < 0.7, randint(3)
    deal.direction = randint(4)
    start(deal)


@compiled
def scripted_card(sight: Sight, player: Player) -> int:
    slips = random() < player.slips
    best, most, legal = 0, -np.inf, sight.legal
    while legal:
        card = legal & -legal
        legal ^= card
        appeal = random() if slips else _appeal(sight, card, player)
        if appeal > most:
            best, most = card, appeal
    return best


@compiled
def _appeal(sight: Sight, card: int, player: Player) -> float:
    suit, action, collector = suit_mask(card), action_of(sight), collector_of(sight)
    height = rank = float((card.bit_length() - 1) % 13)
    if player.counts and sight.out & suit:
        lower = (sight.out & suit & card - 1).bit_count()
        height = 12 * lower / (sight.out & suit).bit_count() + rank / 100
    wins = action == LEAD or (action == FOLLOW and card > sight.top)
    if player.shoots and collector <= ONLY_ME:
        return (height if wins else -height) - (4 if card & HEARTS else 0)
    points, is_last = points_in(sight.trick), sight.trick.bit_count() == 3
    is_threat = collector not in (NOBODY, ONLY_ME, SEVERAL) and sum(sight.taken) >= player.alarm
    if is_threat and sight.top and (wins or sight.taker == collector - 1):
        return 20 + height if wins and (points or not is_last) else -height - points_in(card)

    danger = 40.0 if card == QUEEN else 0.0
    if card & ABOVE_QUEEN and sight.out & QUEEN and not (is_last and wins):
        danger = 25 * player.spades
    length: float = player.short * (sight.hand & suit).bit_count()
    if not wins:
        guards: float = 8 * player.spades if card & BELOW_QUEEN and sight.out & QUEEN else 0
        return height + danger + 2 * points_in(card) - (0 if action == FOLLOW else length + guards)
    is_early = sight.hand.bit_count() > 14 - player.bold and not card & (HEARTS | SPADES)
    if not points + points_in(card) and (is_early or (is_last and player.bold)):
        return 15 + height - length
    if action == FOLLOW:
        return (height if is_last and player.bold else -height) - 20 - danger
    hunts = card & BELOW_QUEEN and sight.out & QUEEN and not sight.hand & ABOVE_QUEEN
    chase: float = 8 * player.spades if hunts else 0
    return chase - height - danger - length
