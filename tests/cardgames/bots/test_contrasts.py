"""A correction in Hearts names a true difference, and plays it out in a deal that fits."""

from dataclasses import replace
from random import Random

from cardgames import Card, Cards, Hearts, HeartsRules, Suit, hint, simple_bot
from cardgames.bots import review
from cardgames.bots.hearts.coach import correction
from cardgames.bots.hearts.contrasts import contrasts
from cardgames.bots.hearts.examples import examples, tricks_of
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.masks import QUEEN, cards_in
from cardgames.language import LANGUAGES, Player, entry, say
from tests.cardgames.bots.contrast_oracle import CLAIMS, Known, differs
from tests.cardgames.bots.positions import played_out
from tests.cardgames.bots.sentences import says


def weak_choices(deals):
    """Yields the game, the view and a card picked at random, at each turn of one seat."""
    for seed in range(deals):
        rules = HeartsRules.classic() if seed % 3 == 0 else HeartsRules()
        game, dice = Hearts(rules, seed=seed, deal_number=1 + seed // 4 % 4), Random(seed)
        while not game.deal_scores:
            played = dice.choice(game.legal_moves)
            if game.turn == seed % 4:
                yield game, game.view(game.turn), played
            game.play(played)


def test_in_200_deals_of_weak_play_no_reason_also_fits_the_card_played():
    said = set()
    for game, view, played in weak_choices(200):
        memory, known = HeartsMemory(view), Known(view)
        for better in set(view.legal_moves) - {played}:
            for fact, _ in contrasts(memory, played, better):
                name, values = fact.key, fact.values | {"played": played, "better": better}
                assert differs(name, known, played, better), (name, game.seed, played, better)
                assert values.get("count", 0) in (0, known.higher(better))
                if name == "shown_void":
                    hand = game.hands[Player.ANIMALS.index(values["player"].animal)]
                    assert all(card.suit is not played.suit for card in hand)
                if name not in said:
                    said.add(name)
                    for language in LANGUAGES:
                        assert say(f"coach.contrast.{name}.played", language, **values)
                        assert say(f"coach.contrast.{name}.better", language, **values)
    assert said == set(CLAIMS) == set(entry("coach.contrast"))


def seen_before(example, view):
    """The seat's view in the imagined deal, just before the card in question."""
    cards_since = 52 - 4 * len(view.tricks) - len(view.trick)
    moves = len(example.game.moves) - cards_since
    if view.is_passing:
        moves = 3 * view.seat + len(view.passed)
    assert example.game.moves[moves] is example.card
    return example.game.after(moves).view(view.seat)


def test_every_contrast_is_played_out_as_it_says_in_a_deal_that_fits_what_was_seen():
    shown, passes = dict.fromkeys(CLAIMS, 0), 0
    for _, view, played in weak_choices(150):
        memory, better = HeartsMemory(view), simple_bot(view)
        for fact, feared in contrasts(memory, played, better) if better is not played else ():
            if shown[fact.key]:
                continue
            if pair := examples(memory, played, better, feared):
                worse, wiser = pair
                shown[fact.key] += 1
                passes += view.is_passing
                assert (worse.card, wiser.card) == (played, better)
                assert worse.game.given_hands == wiser.game.given_hands
                for example in worse, wiser:
                    seen = seen_before(example, view)
                    assert replace(seen, history=(), passed=()) == replace(
                        view, history=(), passed=()
                    )
                    assert set(seen.passed) == set(view.passed)
                trick = tricks_of(worse.game)[worse.last]
                assert set(cards_in(feared)) <= set(trick.cards)
                assert (trick.taker == view.seat) == bool(feared)
                gain = worse.game.scores[view.seat] - wiser.game.scores[view.seat]
                assert 0 < gain <= (trick.points if feared else 26)
                instead = tricks_of(wiser.game)[wiser.last]
                assert (instead.taker == view.seat and instead.points > 0) == (not feared)
                if feared & QUEEN:
                    assert Card("QS") in instead.cards
                elif better not in instead.cards:
                    assert instead.cards[0].suit is trick.cards[0].suit
        if all(shown.values()):
            break
    assert passes and all(shown.values()), shown


def against_simple_bot(seed, cards):
    """Seat 0 passes and plays these cards, and stops at its next turn."""
    game, own = Hearts(seed=seed), list(Cards(cards))
    while not game.deal_scores and (own or game.turn):
        game.play(simple_bot(game.view(game.turn)) if game.turn else own.pop(0))
    return game


def test_a_review_corrects_only_by_a_difference():
    games = (played_out(Hearts(HeartsRules(limit=1), seed=seed)) for seed in range(6))
    moments = [moment for game in games for moment in review(game, 0).moments]
    assert moments
    for position, played, warning, better, _, (worse, wiser) in moments:
        (name,) = (name for name in CLAIMS if says(better.reason, f"coach.contrast.{name}.better"))
        assert says(warning, f"coach.contrast.{name}.played")
        assert differs(name, Known(position.view(0)), played, better.move)
        assert (worse.card, wiser.card) == (played, better.move)


def test_the_queen_is_not_advised_in_silence_and_the_safe_card_is_not_corrected_to_her():
    cards = "AS 7C QH KC 5C 8C 9C"
    move, _, _ = hint((game := against_simple_bot(115, cards)).view(0))
    assert Card("QS") in game.legal_moves and move.suit is Suit.SPADES and move < Card("QS")
    assert correction(game, Card("6S"), "nb") is None


def test_a_hint_names_the_four_hearts_that_it_takes_or_ducks():
    game = against_simple_bot(1064, "6C 3D JC 9C 8C JD KD 7S 5H")
    move, reason, _ = hint(game.view(0))
    assert {Card("2H"), Card("AH")} <= {*game.legal_moves} and len(game.view(0).trick) == 3
    took = say("coach.stake.sure.exact", least=4)
    ducked = say("coach.hearts.duck_points", top=Card("QH"), count=4)
    assert reason.endswith(took if move > Card("QH") else ducked)
