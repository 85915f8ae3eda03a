"""The rules of Hearts, one by one."""

from random import Random

import pytest

from cardgames import Card, Cards, Hearts, HeartsRules, IllegalMove, full_deck
from cardgames.rules.tricks import Deal, deal_score

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = [full_deck()[n : n + 13] for n in range(0, 52, 13)]
NO_PASSING = 4  # the number of the first deal without it


def match(*some_hands, deal_number=NO_PASSING, scores=(0, 0, 0, 0), **house):
    """The given cards, filled up to thirteen each, seat by seat, from the deck in its order."""
    hands = [Cards(hand) for hand in (*some_hands, "", "", "", "")[:4]]
    rest = (card for card in full_deck() if all(card not in hand for hand in hands))
    full = [hand + [next(rest) for _ in range(13 - len(hand))] for hand in hands]
    return Hearts(HeartsRules(**house), hands=full, deal_number=deal_number, scores=scores, seed=1)


def late(hands, **house):
    """A deal after its first trick, with seat 0 to lead and point leads closed."""
    return Deal(hands.split("|"), HeartsRules(**house), leader=0)


def played(game, cards):
    for card in Cards(cards):
        game.play(card)
    return game


def legal(game):
    return str(game.legal_moves)


def refusal(game, move):
    with pytest.raises(IllegalMove) as refused:
        game.play(move if isinstance(game, Hearts) else Card(move))
    return refused.value.reason


def finish_deal(game):
    deals = len(game.deal_scores)
    while len(game.deal_scores) == deals:
        game.play(game.legal_moves[0])
    return game


def moon_for_seat_zero(**set_up):
    return finish_deal(match(*SUITS, **set_up))


class TestPassing:
    def test_each_deal_gives_four_players_thirteen_new_cards(self):
        game = Hearts(HeartsRules(limit=500), seed=1)
        deals = {game.hands, finish_deal(game).hands, finish_deal(game).hands}
        assert len(deals) == 3
        for hands in deals:
            assert [len(hand) for hand in hands] == [13] * 4
            assert {card for hand in hands for card in hand} == set(full_deck())

    def test_deals_one_to_five_pass_across_left_right_not_at_all_and_across(self):
        game = Hearts(HeartsRules(limit=500), seed=1)
        for direction in "across", "left", "right", "none", "across":
            view = game.view(0)
            assert (view.direction, view.is_passing) == (direction, direction != "none")
            finish_deal(game)

    @pytest.mark.parametrize(("deal_number", "seats_on"), [(1, 2), (2, 1), (3, 3)])
    def test_any_three_cards_go_that_many_seats_clockwise(self, deal_number, seats_on):
        chosen = [Cards(c) for c in ("2C 3C 4C", "2D 3D 4D", "2H 3H AH", "QS KS AS")]
        game = played(match(*SUITS, deal_number=deal_number), sum(chosen, Cards()))
        for giver, cards in enumerate(chosen):
            view = game.view((giver + seats_on) % 4)
            assert view.received == cards
            assert set(view.hand) == {*SUITS[view.seat], *cards} - {*chosen[view.seat]}
        assert (game.turn, legal(game)) == (seats_on, "2C")

    def test_everyone_chooses_before_anyone_receives(self):
        game = played(match(*SUITS, deal_number=1), "2C 3C 4C 2D 3D 4D")
        assert (game.turn, game.legal_moves, game.view(2).received) == (2, HEARTS, ())

    @pytest.mark.parametrize(
        ("move", "reason"),
        [
            (["3C", "4C"], "one_card_at_a_time"),
            ("3C 4C 5C 6C", "one_card_at_a_time"),
            ("2C", "already_chosen"),
            ("2D", "card_not_held"),
            ("klover", "not_a_card"),
            (None, "not_a_card"),
        ],
    )
    def test_two_cards_four_or_one_twice_are_refused_and_nothing_moves(self, move, reason):
        game = played(match(*SUITS, deal_number=1), "2C")
        before = game.view(0)
        assert refusal(game, move) == reason
        assert game.view(0) == before

    def test_the_turn_passes_after_exactly_three_cards(self):
        game = played(match(*SUITS, deal_number=1), "2C 3C")
        assert game.turn == 0
        assert refusal(played(game, "4C"), "5C") == "card_not_held"

    def test_the_order_of_choosing_is_the_givers_secret(self):
        one, other = (
            played(match(*SUITS, deal_number=1), f"{mine} 2D 3D 4D 2H 3H 4H 2S 3S 4S")
            for mine in ("3C 4C 5C", "5C 4C 3C")
        )
        assert one.view(2) == other.view(2)

    def test_only_the_giver_and_the_receiver_see_the_cards(self):
        others = "2D 3D 4D 2H 3H 4H 2S 3S 4S"
        one, other = (
            played(match(*SUITS, deal_number=1), f"{mine} {others}")
            for mine in ("3C 4C 5C", "6C 7C 8C")
        )
        assert [one.view(s) == other.view(s) for s in range(4)] == [False, True, False, True]


class TestTricks:
    def test_the_two_of_clubs_must_be_led(self):
        game = match(DIAMONDS, HEARTS, CLUBS)
        assert (game.turn, legal(game), refusal(game, "3C")) == (2, "2C", "lead_two_of_clubs")

    def test_play_goes_clockwise_and_the_highest_club_leads_next(self):
        game = match("3C", "AC", "2C", "KC")
        for seat, card in [(2, "2C"), (3, "KC"), (0, "3C"), (1, "AC")]:
            assert game.turn == seat
            game.play(card)
        assert game.turn == 1

    def test_one_must_follow_suit_but_need_not_take_the_trick(self):
        deal = played(late("5D 2C 3C|2D AD QS|4C 5C 6C|7C 8C 9C"), "5D")
        assert (legal(deal), refusal(deal, "QS")) == ("2D AD", "follow_suit")

    def test_without_the_suit_any_card_will_do(self):
        assert legal(played(late("5D 2C 3C|4C 2H QS|6C 7C 8C|9C TC JC"), "5D")) == "4C 2H QS"

    @pytest.mark.parametrize(
        ("trick", "taker", "points"),
        [
            ("2D AC AH AS", 0, 1),
            ("KD AD 2D QD", 1, 0),
            ("2S 9H QS QH", 2, 15),
            ("9C 2C 3C TC", 3, 0),
        ],
    )
    def test_the_highest_card_of_the_suit_led_takes_the_points(self, trick, taker, points):
        deal = played(late(trick.replace(" ", "|")), trick)
        assert (deal.turn, deal.taken[taker], sum(deal.taken)) == (taker, points, points)

    def test_no_point_card_goes_on_the_first_trick(self):
        game = played(match(CLUBS, HEARTS[:11] + "QS 4D"), "2C")
        assert legal(game) == "4D"
        assert refusal(game, "QS") == refusal(game, "5H") == "first_trick_points"

    @pytest.mark.parametrize(("card", "points"), [("QS", 13), ("2H", 1)])
    def test_with_only_point_cards_any_goes_scores_and_opens_point_leads(self, card, points):
        game = played(match(CLUBS, HEARTS[:12] + "QS", DIAMONDS), "2C")
        assert game.legal_moves == HEARTS[:12] + "QS"
        view = played(game, f"{card} 2D 2S").view(0)
        assert (view.taken, view.points_open) == ((points, 0, 0, 0), True)

    def test_a_deal_is_thirteen_tricks_and_the_next_starts_closed(self):
        game = moon_for_seat_zero()
        assert len(game.moves) == 13 * 4
        assert not played(game, [game.legal_moves[0]]).view(0).points_open


class TestLeadingPointCards:
    def test_neither_a_heart_nor_the_queen_may_be_led_at_first(self):
        deal = late("2D 2H QS|3C 4C 5C|6C 7C 8C|9C TC JC")
        assert legal(deal) == "2D"
        assert refusal(deal, "2H") == refusal(deal, "QS") == "points_closed"

    @pytest.mark.parametrize(("discard", "kept"), [("QS", "2H"), ("2H", "QS")])
    def test_either_kind_discarded_opens_both_for_the_rest_of_the_deal(self, discard, kept):
        deal = late(f"AD KD QD {kept}|{discard} 2S 3S 4S|3C 4C 5C 6C|7C 8C 9C TC")
        assert kept in played(deal, f"AD {discard} 3C 7C").legal_moves
        assert kept in played(deal, "KD 2S 4C 8C").legal_moves

    @pytest.mark.parametrize("lead", ["2H", "QS"])
    def test_with_only_point_cards_any_may_be_led_and_that_opens(self, lead):
        deal = late("2H QS|3C 4C|5C 6C|7C 8C")
        assert legal(deal) == "2H QS"
        assert played(deal, lead).points_open

    @pytest.mark.parametrize(
        ("queen_opens", "opened"),
        [("discarded", [1, 0, 1, 0, 1]), ("played", [1, 1, 1, 1, 1]), ("never", [0, 0, 0, 0, 1])],
    )
    def test_the_house_decides_when_the_queen_opens(self, queen_opens, opened):
        def opens(cards, **house):
            deal = late(f"{cards.replace(' ', '|')}|3C|4C|5C", queen_opens=queen_opens, **house)
            return played(deal, cards).points_open

        discarded, following, forced, heart = map(opens, ("2D QS", "2S QS", "QS", "2D 2H"))
        assert [discarded, following, forced, opens("QS", queen_leads_freely=True), heart] == opened

    @pytest.mark.parametrize(("hand", "leads"), [("2D 2H QS", "2D QS"), ("2H 3H QS", "QS")])
    def test_a_freely_led_queen_may_be_led_and_must_be_before_hearts(self, hand, leads):
        assert legal(late(f"{hand}|3C|4C|5C", queen_leads_freely=True)) == leads

    def test_when_the_queen_never_opens_the_refusal_asks_for_a_heart(self):
        assert refusal(late("2D 2H|3C|4C|5C", queen_opens="never"), "2H") == "hearts_closed"


class TestScoring:
    def test_the_points_in_ones_tricks_are_added_after_the_last_trick(self):
        game = Hearts(seed=2, scores=(1, 2, 3, 4), deal_number=NO_PASSING)
        for _ in range(51):
            game.play(game.legal_moves[0])
        assert game.scores == (1, 2, 3, 4)
        taken = [0] * 4
        for event in finish_deal(game).history:
            if hasattr(event, "taker"):
                taken[event.taker] += str(event.cards).count("H") + 13 * ("QS" in event.cards)
        assert (game.deal_scores, sum(taken)) == ((tuple(taken),), 26)
        assert game.scores == tuple(points + seat + 1 for seat, points in enumerate(taken))

    @pytest.mark.parametrize("taken", [(0, 9, 16, 1), (25, 1, 0, 0), (13, 0, 13, 0)])
    def test_less_than_all_the_points_is_no_moon(self, taken):
        assert deal_score(taken) == taken

    def test_all_the_points_give_the_others_twenty_six_each(self):
        assert moon_for_seat_zero().deal_scores == ((0, 26, 26, 26),)
        assert deal_score((0, 0, 26, 0)) == (26, 26, 0, 26)

    @pytest.mark.parametrize(
        ("before", "winners", "losers"),
        [
            pytest.param((49, 23, 23, 23), (), (), id="49 plays on"),
            pytest.param((0, 24, 0, 0), (0,), (1,), id="exactly 50 loses"),
            pytest.param((0, 24, 40, 0), (0,), (1, 2), id="all on 50 or more lose"),
            pytest.param((26, 0, 30, 1), (0, 1), (2,), id="the lowest share the win"),
            pytest.param((45, 0, 30, 1), (1,), (2,), id="the moon counts though it does not win"),
        ],
    )
    def test_the_match_ends_at_fifty_or_more(self, before, winners, losers):
        game = moon_for_seat_zero(scores=before)
        assert (game.winners, game.losers, game.is_over) == (winners, losers, bool(winners))

    def test_the_lowest_win_and_do_not_lose_when_all_reach_the_limit(self):
        scores = (50, 55, 50, 60)
        assert (HeartsRules().winners(scores), HeartsRules().losers(scores)) == ((0, 2), (1, 3))

    def test_a_finished_match_has_no_turn_and_no_moves(self):
        game = moon_for_seat_zero(limit=26)
        assert (game.turn, game.legal_moves, refusal(game, "2C")) == (None, (), "game_over")


class TestHouseRules:
    def test_the_limit_can_be_raised(self):
        assert not moon_for_seat_zero(scores=(0, 73, 0, 0), limit=100).is_over

    def test_the_passing_cycle_can_be_changed(self):
        games = [match(deal_number=n, passing=["none", "right"]) for n in (1, 2, 3)]
        assert [game.direction for game in games] == ["none", "right", "none"]

    def test_the_default_and_the_classic_game(self):
        swedish = HeartsRules(50, ("across", "left", "right", "none"), False, "discarded")
        classic = HeartsRules(100, ("left", "right", "across", "none"), True, "never")
        assert (Hearts().rules, HeartsRules.classic()) == (swedish, classic)


@pytest.mark.parametrize("queen_opens", ["played", "never"])
@pytest.mark.parametrize("direction", ["none", "left", "across", "right"])
def test_a_deal_is_open_spiels_move_for_move(direction, queen_opens):
    def action(card):
        return card.rank.index * 4 + card.suit.index

    pyspiel = pytest.importorskip("pyspiel")
    peer = pyspiel.load_game("hearts", {"qs_breaks_hearts": queen_opens == "played"})
    rules = HeartsRules(1, (direction,), queen_leads_freely=True, queen_opens=queen_opens)
    for seed in range(150):
        game, state, dice = Hearts(rules, seed=seed), peer.new_initial_state(), Random(seed)
        state.apply_action(["none", "left", "across", "right"].index(direction))
        for cards in zip(*game.hands, strict=True):
            for card in cards:
                state.apply_action(action(card))
        while not game.is_over:
            assert game.turn == state.current_player()
            assert sorted(map(action, game.legal_moves)) == state.legal_actions()
            card = dice.choice(game.legal_moves)
            game.play(card)
            state.apply_action(action(card))
        assert state.is_terminal()
        assert list(game.scores) == [26 - value for value in state.returns()]
