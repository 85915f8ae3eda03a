"""Each sentence of the coach, held against the real game with all its hidden cards."""

import re
from collections import Counter
from itertools import islice
from random import Random
from types import SimpleNamespace

from cardgames import Ask, Card, Hearts, HeartsRules, Rank, Suit, hint, random_bot, simple_bot
from cardgames.bots.go_fish import coach as fish_coach
from cardgames.bots.go_fish.memory import FishMemory
from cardgames.bots.go_fish.tactics import clever_ask
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.hearts.reasons import WORTH_A_RISK, reasons_for
from cardgames.language import LANGUAGES, Player, entry, say
from cardgames.rules.go_fish import Asked, Drew
from cardgames.rules.tricks import points, taking_card
from tests.cardgames.bots.contrast_oracle import Known
from tests.cardgames.bots.positions import EVERY_VARIANT, fish_games, turns
from tests.cardgames.bots.sentences import says

QUEEN = Card("QS")
STAKES = "sure.exact", "sure.range", "maybe.exact", "maybe.range", "worst"


def seat_of(player):
    return Player.ANIMALS.index(player.animal)


def endings(game, card):
    """Every way in which the others can finish the trick, as far as following suit goes."""
    view = game.view(game.turn)
    tricks = [(*view.trick, card)]
    for step in range(1, 4 - len(view.trick)):
        hand = game.hands[(view.seat + step) % 4]
        cards = [c for c in hand if c.suit is tricks[0][0].suit] or hand
        tricks = [(*trick, other) for trick in tricks for other in cards]
    return tricks


def hearts_position(game, view, card, fact):
    others = [c for seat, hand in enumerate(game.hands) if seat != view.seat for c in hand]
    if view.is_passing:
        others += [c for seat in range(view.seat) for c in game.view(seat).passed]
    tricks = [] if view.is_passing else endings(game, card)
    taken = [trick for trick in tricks if taking_card(trick) is card]
    return SimpleNamespace(
        game=game,
        view=view,
        card=card,
        others=others,
        rivals=[c for c in others if c.suit is card.suit],
        own=[c for c in view.hand if c.suit is card.suit],
        taken=taken,
        escapes=bool(tricks) and not taken,
        must_take=bool(tricks) and taken == tricks,
        is_discard=bool(view.trick) and view.trick[0].suit is not card.suit,
        **fact.values,
    )


def higher(p):
    return sum(rival > p.card for rival in p.rivals)


def beats(card, other):
    return card.suit is other.suit and card > other


def kept(p):
    return [card for card in p.view.hand if card is not p.card]


def chosen_of_suit(p):
    """A table still shows the cards chosen to pass in the hand."""
    return [c for c in p.view.passed if p.view.is_passing and c.suit is p.card.suit]


def has_all_points_so_far(p):
    seat = seat_of(p.player)
    return seat != p.view.seat and 0 < p.view.taken[seat] == sum(p.view.taken) < 26


def ducks(p):
    return p.escapes and p.top is taking_card(p.view.trick) and p.card < p.top


def are_alike(p):
    low, *_, high = p.view.legal_moves
    between = [c for c in (*p.rivals, *p.view.trick) if c.suit is low.suit and low < c < high]
    return low.suit is high.suit and not between and QUEEN not in p.view.legal_moves


HEARTS_CLAIMS = {
    "two_of_clubs": lambda p: p.card is Card("2C") and not p.view.tricks,
    "only_card": lambda p: p.game.legal_moves == (p.card,),
    "no_points_left": lambda p: sum(p.view.taken) == 26,
    "all_alike": are_alike,
    "pass_queen": lambda p: p.card is QUEEN and p.view.is_passing,
    "catches_queen": lambda p: (
        p.card.code in ("KS", "AS")
        and QUEEN not in p.view.hand
        and (p.view.is_passing or QUEEN in p.others)
    ),
    "high_heart": lambda p: p.card.suit is Suit.HEARTS and p.card.rank >= Rank.TEN,
    "high_card": lambda p: p.card.rank >= Rank.TEN and p.view.is_passing,
    "short_suit": lambda p: len(p.own) + len(chosen_of_suit(p)) == p.count <= 3,
    "pass_more": lambda p: p.chosen == chosen_of_suit(p) != [] and len(p.own) <= 3,
    "drive_queen": lambda p: (
        not p.view.trick and max(p.own) < QUEEN and HEARTS_CLAIMS["under_queen"](p)
    ),
    "takes_the_rest": lambda p: (
        not p.view.trick and not any(beats(c, own) for c in p.others for own in p.view.hand)
    ),
    "no_more_tricks": lambda p: (
        p.escapes and not any(beats(own, c) for c in p.others for own in kept(p))
    ),
    "alone_in_suit": lambda p: p.is_discard and not p.rivals,
    "keep_low": lambda p: (
        p.low in kept(p)
        and p.low.rank < p.card.rank
        and sum(beats(c, p.low) - beats(p.low, c) for c in p.others) > 0
    ),
    "keep_stopper": lambda p: (
        has_all_points_so_far(p)
        and p.stopper in kept(p)
        and p.stopper.rank > p.card.rank
        and any(beats(p.stopper, c) for c in p.others)
    ),
    "lowest_left": lambda p: p.escapes and higher(p) == len(p.rivals),
    "under_queen": lambda p: (
        p.card < QUEEN and QUEEN in p.rivals and not any(QUEEN in trick for trick in p.taken)
    ),
    "low_lead": lambda p: higher(p) == p.count > 1 and not p.view.trick,
    "high_early": lambda p: len(p.rivals) == p.count > 2 * higher(p),
    "last_of_suit": lambda p: p.own == [p.card],
    "queen_under": lambda p: p.card is QUEEN and ducks(p),
    "duck": ducks,
    "duck_points": lambda p: ducks(p) and points([*p.view.trick, p.card]) == p.count,
    "just_under": lambda p: (
        ducks(p) and p.card is max(c for c in p.own if c < p.top) is not min(p.own)
    ),
    "stop_moon": lambda p: has_all_points_so_far(p) and p.must_take and all(map(points, p.taken)),
    "free_trick": lambda p: len(p.view.trick) == 3 and not points([*p.view.trick, p.card]),
    "first_trick": lambda p: not p.view.tricks and not points([*p.view.trick, p.card]),
    "takes_anyway": lambda p: all(
        taking_card(trick) is card for card in p.own for trick in endings(p.game, card)
    ),
    "lowest_held": lambda p: p.top < min(p.own) is p.card and len(p.view.trick) < 3,
    "discard_queen": lambda p: p.card is QUEEN and p.is_discard and p.escapes,
    "discard_heart": lambda p: p.card.suit is Suit.HEARTS and p.is_discard and p.escapes,
    "discard_high": lambda p: p.is_discard and 2 * higher(p) < len(p.rivals),
    "moon": lambda p: sum(p.view.taken) == p.view.taken[p.view.seat],
    "moon_hand": lambda p: p.view.is_passing,
    "split_points": lambda p: (
        has_all_points_so_far(p) and points([*p.view.trick, p.card]) > 0 and not p.is_discard
    ),
    "keep_lead": lambda p: p.must_take and not any(map(points, p.taken)),
    "pay_now": lambda p: p.low in kept(p) and beats(p.card, p.low) and higher(p) < len(p.rivals),
    "sooner": lambda p: not points([*p.view.trick, p.card]) and higher(p) < len(p.rivals),
    "no_way_out": lambda p: not any(map(Known(p.view).escapes, p.view.legal_moves)),
    "give_up": lambda p: higher(p) < len(p.rivals),
    "shorter": lambda p: higher(p) == len(p.rivals) or not Known(p.view).escapes(p.card),
}
# The sentences that name the move.
NOT_CLAIMS = {"do", "wiser"}


def check_sentences(name, card, fact):
    """The reason, and the praise for having played by it, can be filled in."""
    for language in LANGUAGES:
        assert fact.sentence(language)
        if name in entry("coach.praise"):
            assert say(f"coach.praise.{name}", language, card=card, **fact.values)


def test_every_legal_card_has_a_true_reason():
    said = Counter()
    for seed in range(24):
        rules = HeartsRules.classic() if seed % 3 == 0 else HeartsRules()
        game = Hearts(rules, seed=seed, deal_number=1 + seed % 4)
        for view in turns(game, random_bot, simple_bot, most=64):
            memory = HeartsMemory(view)
            for card in view.legal_moves:
                plain, moon = reasons_for(memory, card), reasons_for(memory, card, memory.may_shoot)
                risky = (fact for fact in reasons_for(memory, card) if fact.key in WORTH_A_RISK)
                for fact in next(plain), next(moon), *islice(risky, 1):
                    name = fact.key.removeprefix("hearts.")
                    assert HEARTS_CLAIMS[name](hearts_position(game, view, card, fact)), (
                        name,
                        seed,
                    )
                    assert fact.values.get("suit", card.suit) is card.suit
                    assert set(fact.lit) <= {*view.hand, *view.trick}
                    said[name] += 1
                    if said[name] == 1:
                        check_sentences(name, card, fact)
    assert set(said) == set(entry("coach.hearts")) - NOT_CLAIMS


def test_in_500_deals_a_hint_that_can_take_points_says_how_many_and_why():
    risks = Counter()
    for seed in range(500):
        rules = HeartsRules.classic() if seed % 3 == 0 else HeartsRules()
        game, dice = Hearts(rules, seed=seed, deal_number=1 + seed // 4 % 4), Random(seed)
        while not game.deal_scores:
            card = dice.choice(game.legal_moves)
            if game.turn == seed % 4:
                card, reason, _ = hint(game.view(game.turn))
                risks.update(check_stake(game, card, reason) if not game.is_passing else ())
            game.play(card)
    assert set(risks) >= {"stop_moon", "pay_now", "low_lead"}


def check_stake(game, card, reason):
    """Returns the reasons given for a card that takes points which another would avoid."""
    view = game.view(game.turn)
    at_once = points([*view.trick, card])
    taken = [points(trick) for trick in endings(game, card) if taking_card(trick) is card]
    if not view.tricks and not at_once:  # `endings` does not keep points out of the first trick
        return []
    if any(taken):
        last = reason.split(". ")[-1]
        assert any(says(last, f"coach.stake.{key}") for key in STAKES), reason
        numbers = [int(number) for number in re.findall(r"\d+", last)]
        assert max(taken) <= numbers[-1] and at_once in (0, numbers[0]), reason
    known = Known(view)
    if not at_once or known.escapes(card) or not any(map(known.escapes, view.legal_moves)):
        return []
    worth = [key.removeprefix("hearts.") for key in WORTH_A_RISK if says(reason, f"coach.{key}")]
    assert worth and (at_once < 13 or {*worth} <= {"moon", "stop_moon", "split_points"}), reason
    return worth


def since_last(history, ask):
    """The events after the latest such ask; None if there was none."""
    asked = [n for n, event in enumerate(history) if isinstance(event, Asked) and event.ask == ask]
    return history[asked[-1] :] if asked else None


def drawn_since(p, seat):
    events = since_last(p.game.history, Ask(seat, p.ask.wanted))
    return sum(event.count for event in events if isinstance(event, Drew) and event.seat == seat)


def asked_and_holds(p):
    asks = [e for e in p.game.history if isinstance(e, Asked) and e.seat == p.ask.player]
    holds = any(card.rank is p.rank for card in p.game.hands[p.ask.player])
    return holds and any(event.ask.rank is p.rank for event in asks)


def was_seen_to_get(p):
    public = [e for e in p.view.history if isinstance(e, Asked | Drew) and e.seat == p.ask.player]
    return set(p.cards) <= {card for event in public for card in event.cards} & set(p.hit)


FISH_CLAIMS = {
    "asked": lambda p: asked_and_holds(p) and p.hit,
    "asked_for_rank": asked_and_holds,
    "got": was_seen_to_get,
    "worked_out": lambda p: p.hit,
    "has_drawn": lambda p: drawn_since(p, p.ask.player) == p.count,
    "three": lambda p: sum(card.rank is p.rank for card in p.view.hand) == 3,
    "two": lambda p: sum(card.rank is p.rank for card in p.view.hand) == 2,
    "other_lacks": lambda p: (
        drawn_since(p, seat_of(p.player)) == 0
        and not p.ask.matches(p.game.hands[seat_of(p.player)])
    ),
    "not_asked": lambda p: since_last(p.game.history, p.ask) is None,
    "hopeless": lambda p: not any(a.matches(p.game.hands[a.player]) for a in p.view.legal_moves),
}


def test_all_that_is_said_for_an_ask_is_true():
    said = set()
    for game in (game for rules in EVERY_VARIANT[::3] for game in fish_games(rules)):
        for view in turns(game, random_bot, simple_bot, most=60):
            memory = FishMemory(view)
            ask = clever_ask(memory)
            fact = fish_coach.reason_for(memory, ask)
            name, hit = fact.key.removeprefix("fish."), ask.matches(game.hands[ask.player])
            position = SimpleNamespace(game=game, view=view, ask=ask, hit=hit, **fact.values)
            assert FISH_CLAIMS[name](position), (name, game.rules)
            assert fact.values.get("rank", ask.rank) is ask.rank
            if "player" in fact.values:
                assert (seat_of(position.player) == ask.player) == (name != "other_lacks")
            assert all(fact.sentence(language) for language in LANGUAGES)
            said.add(name)
    assert said == set(entry("coach.fish")) - {"ask", "wiser", "in_vain", "lucky", "may_have"}
