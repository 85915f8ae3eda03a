import re

import pytest

from cardgames import (
    Ask,
    Card,
    Cards,
    GoFish,
    GoFishRules,
    Hearts,
    HeartsRules,
    Rank,
    Suit,
    clever_bot,
    full_deck,
    hint,
    random_bot,
    simple_bot,
)
from cardgames.bots import review
from cardgames.language import PlainError, Player, say
from tests.cardgames.bots.positions import (
    EVERY_VARIANT,
    fish_games,
    played_out,
    turns,
    variant_name,
)
from tests.cardgames.bots.sentences import says

ONE_DEAL = HeartsRules(limit=1)
# Seat 0 leads the two of clubs. Seat 1 takes that trick and leads the king of spades.
HANDS = [
    "2C 3C 4C 2D 3D 4D 2H 3H 4H 5H 2S 3S 4S",
    "AC KC QC 5D 6D 7D 6H 7H 8H 5S 6S 7S KS",
    "5C 6C 7C 8D 9D TD 9H TH JH 8S 9S TS QS",
    "8C 9C TC JC JD QD KD AD QH KH AH JS AS",
]
OPENING = "2C AC 7C JC KS"


def hearts_after(moves, hands=HANDS):
    game = Hearts(ONE_DEAL, hands=hands, deal_number=4)
    for card in Cards(moves):
        game.play(card)
    return game


def test_a_go_fish_hint_names_the_question_that_gave_it_away():
    game = GoFish(hands=["2C 3C", "KS 5D", "KH KD 9C"], sea="7C 8C 9D")
    game.play(Ask(1, "2"))
    game.play(Ask(0, "K"))
    move, reason, cards = hint(game.view(2))
    assert (move, cards) == (Ask(1, "K"), Cards("KD KH"))
    opening = say("coach.fish.ask.rank", player=Player(1), wanted=Rank.KING)
    assert reason == f"{opening} {say('coach.fish.asked', player=Player(1), rank=Rank.KING)}"


def test_a_hearts_hint_lights_the_card_that_proves_it():
    move, reason, cards = hint(hearts_after(OPENING).view(2), "sv")
    assert (move, cards) == (Card("QS"), Cards("QS KS"))
    opening = say("coach.hearts.do.follow", "sv", card=move)
    assert reason == f"{opening} {say('coach.hearts.queen_under', 'sv', top=Card('KS'))}"


def test_every_turn_of_a_deal_has_a_legal_hint_that_lights_only_cards_in_sight():
    game = Hearts(ONE_DEAL, seed=4)
    for view in turns(game, random_bot):
        if view.seat == 1:
            move, reason, cards = hint(view)
            assert move in view.legal_moves
            assert move.name() in reason
            assert {move} <= set(cards) <= {*view.hand, *view.trick}
    assert game.is_over


def test_ducking_with_a_heart_counts_its_point_too():
    game = hearts_after("2C AC 7C JC KC 6C TC 3C QC 5C 9C 4C 5D 8D AD 2D 8C 2H 6H 9H QH")
    move, reason, _ = hint(game.view(0))
    assert move.suit is Suit.HEARTS
    assert reason.endswith(say("coach.hearts.duck_points", top=Card("QH"), count=2))


def test_a_hint_does_not_count_a_suit_without_the_cards_chosen_to_pass():
    deck = Cards("9H 8H 2C 3C 4C 5C 2D 3D 4D 5D 2S 3S 4S")
    rest = [card for card in full_deck() if card not in deck]
    game = Hearts(hands=[deck, rest[::3], rest[1::3], rest[2::3]])
    game.play("9H")
    move, reason, _ = hint(game.view(0))
    assert move is Card("8H")
    assert reason.endswith(say("coach.hearts.pass_more", chosen=Card("9H"), suit=Suit.HEARTS))


def test_a_child_who_follows_the_hints_is_never_corrected():
    game = Hearts(ONE_DEAL, seed=2)
    while not game.is_over:
        game.play(hint(game.view(1)).move if game.turn == 1 else simple_bot(game.view(game.turn)))
    assert review(game, 1).moments == ()


def test_other_hidden_hands_give_the_same_hint():
    swapped = [HANDS[0].replace("2H", "AH"), *HANDS[1:3], HANDS[3].replace("AH", "2H")]
    assert hint(hearts_after("2C AC").view(2)) == hint(hearts_after("2C AC", swapped).view(2))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hint(Hearts(seed=1).view(2)), say("coach.wrong.not_in_turn", turn=0, seat=2)),
        (
            lambda: hint(GoFish(seed=1).view(1), "sv"),
            say("coach.wrong.not_in_turn", "sv", turn=0, seat=1),
        ),
        (lambda: hint(played_out(GoFish(seed=1)).view(0)), say("rules.illegal.game_over")),
        (lambda: hint(Hearts()), say("coach.wrong.not_a_view")),
        (lambda: review(Hearts(), 0), say("coach.wrong.not_finished")),
        (lambda: review(GoFish(), 0), say("coach.wrong.not_finished")),
        (lambda: review(GoFish(), 3), "seat"),
    ],
)
def test_a_call_at_the_wrong_time_says_why(call, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        call()


@pytest.mark.parametrize("bot", [random_bot, simple_bot, clever_bot])
@pytest.mark.parametrize("game", [Hearts(ONE_DEAL, seed=1), GoFish(seed=1)])
def test_a_bot_with_no_move_to_make_says_what_hint_says(bot, game):
    for given in game, None, game.view(1), played_out(game.after(0)).view(0):
        with pytest.raises(PlainError) as from_hint:
            hint(given)
        with pytest.raises(PlainError) as from_bot:
            bot(given)
        assert str(from_bot.value) == str(from_hint.value)


def test_keeping_the_queen_is_a_moment_and_giving_her_away_is_praised():
    kept = review(played_out(hearts_after(f"{OPENING} 8S"), simple_bot), 2)
    (moment,) = (m for m in kept.moments if m.played is Card("8S"))
    assert moment.position.moves == Cards(OPENING)
    assert moment.good == (moment.better.move,) == (Card("QS"),)
    given = review(played_out(hearts_after(f"{OPENING} QS"), simple_bot), 2)
    assert given.praise == say("coach.praise.queen_under", top=Card("KS"))


def test_a_risk_is_a_moment_whether_or_not_it_went_wrong():
    def moment(with_leader, behind):
        swaps = [("", ""), ("KS", with_leader), ("QS", "AS"), ("AS", behind)]
        hands = [hand.replace(*swap) for hand, swap in zip(HANDS, swaps, strict=True)]
        game = played_out(hearts_after("2C AC 7C JC 5S AS", hands), simple_bot)
        (found,) = (m for m in review(game, 2).moments if m.played is Card("AS"))
        return game.view(2).tricks[1], found[1:5]

    (good_luck, judged), (bad_luck, judged_too) = moment("QS", "KS"), moment("KS", "QS")
    assert (good_luck.points, bad_luck.points) == (0, 13)
    assert judged == judged_too
    assert judged[1] == say("coach.contrast.risked_queen.played")


def test_taking_every_point_gets_only_praise():
    suits = [" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDHS"]
    moments, praise, _ = review(played_out(hearts_after("", suits)), 0)
    assert (moments, praise) == ((), say("coach.praise.all_points"))


def check_moments(game, seat):
    moments, praise, _ = review(game, seat)
    assert praise and len(moments) <= 3
    for position, played, _, better, good, _ in moments:
        assert position.turn == seat
        assert better.move in good and played not in good
        assert {played, *good} <= set(position.legal_moves)
    assert sorted(order := [len(moment.position.moves) for moment in moments]) == order
    return moments


def test_only_the_last_finished_deal_is_reviewed_also_when_the_next_has_begun():
    game = played_out(Hearts(HeartsRules(limit=200), seed=5), most=2 * 64 + 20)
    moments = [moment for seat in range(4) for moment in check_moments(game, seat)]
    assert {moment.position.deal_number for moment in moments} == {2}


@pytest.mark.parametrize("order", ["2C KS AS", "AS KS 2C"])
def test_the_three_passed_cards_are_judged_as_one_choice(order):
    hands = [HANDS[0].replace("2S 3S 4S", "QS KS AS")]
    hands += [h.replace("QS", "2S").replace("KS", "3S").replace("AS", "4S") for h in HANDS[1:]]
    game = Hearts(ONE_DEAL, hands=hands)
    for card in Cards(order):
        game.play(card)
    moments = check_moments(played_out(game, simple_bot), 0)
    (moment,) = (moment for moment in moments if moment.position.is_passing)
    assert {*moment.position.view(0).passed, moment.played} == set(Cards(order))
    assert (moment.played, moment.better.move) == Cards("2C QS")
    assert moment.better.reason.startswith(say("coach.hearts.wiser.pass", card=moment.better.move))


@pytest.mark.parametrize("rules", EVERY_VARIANT[::3], ids=variant_name)
def test_what_a_go_fish_moment_calls_sure_or_in_vain_was_so(rules):
    for game in fish_games(rules):
        for moment in check_moments(played_out(game, random_bot, simple_bot), 0):
            hits = [
                ask.matches(moment.position.hands[ask.player])
                for ask in (moment.played, *moment.good)
            ]
            better = moment.better.move
            held = moment.position.hands[better.player]
            assert says(moment.warning, "coach.fish.lucky") == bool(hits[0])
            if says(moment.warning, f"coach.fish.in_vain.{'card' if rules.exact_card else 'rank'}"):
                assert not hits[0]
                # Holding two or three of the rank, say, may be as true of her own question.
                assert says(moment.better.reason, "coach.fish.may_have") or better.matches(held)
            else:
                assert all(hits[1:])


def test_a_missed_clue_is_a_moment_even_after_a_lucky_guess_and_a_used_one_is_praised():
    def looking_back(ask):
        game = GoFish(hands=["KS 9D 3C", "2C 4D", "KH 9C"], sea="7C 8C 6D")
        for move in (Ask(1, "K"), Ask(0, "2"), ask):
            game.play(move)
        return review(played_out(game, lambda view: hint(view).move), 2)

    (moment,) = looking_back(Ask(0, "9")).moments
    assert (moment.played, moment.good) == (Ask(0, "9"), (Ask(0, "K"),))
    assert moment.warning == say("coach.fish.lucky")
    moments, praise, _ = looking_back(Ask(0, "K"))
    assert moments == ()
    assert praise == say("coach.praise.listened", player=Player(0), rank=Rank.KING)


@pytest.mark.parametrize(
    ("hands", "pairs", "seat", "praise"),
    [
        (["KS KH KD 2C", "KC 3C"], False, 0, say("coach.praise.sets", count=1)),
        (["KS 2C 2D 4C", "KC 3C"], True, 0, say("coach.praise.pairs", count=2)),
        (["KS", "3C"], False, 0, say("coach.praise.never_in_vain")),
        (["KS", "3C"], False, 1, say("coach.praise.finished")),
    ],
)
def test_there_is_always_something_true_to_praise(hands, pairs, seat, praise):
    game = GoFish(rules=GoFishRules(pairs=pairs), hands=hands, sea="7C")
    assert review(played_out(game, lambda view: view.legal_moves[-1]), seat).praise == praise
