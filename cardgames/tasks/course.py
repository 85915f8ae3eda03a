"""The lessons, as data. Cards are written as codes: rank, then suit."""

from cardgames.cards import Rank, Suit
from cardgames.tasks.answering import Answering
from cardgames.tasks.counting import Count, Score
from cardgames.tasks.find import (
    FindAlike,
    FindHigher,
    FindPictures,
    FindPoints,
    FindSet,
)
from cardgames.tasks.fishing import Fishing
from cardgames.tasks.ladder import Ladder
from cardgames.tasks.legal import Legal
from cardgames.tasks.listening import Listening
from cardgames.tasks.match import Match
from cardgames.tasks.pairs import Pairs
from cardgames.tasks.passing import Passing
from cardgames.tasks.play_out import PlayOut
from cardgames.tasks.predict import Predict
from cardgames.tasks.sort import Sort
from cardgames.tasks.task import YOU, Task
from cardgames.tasks.verdict import WhoWins, WhoWinsHearts

CLUBS, DIAMONDS, HEARTS, SPADES = Suit
FOX, OWL, BEAR = 1, 2, 3

LESSONS: dict[str, tuple[Task, ...]] = {
    "01-suits": (
        Sort("hearts_or_spades", "3H 4S 5H", (HEARTS, SPADES)),
        Sort("hearts_or_diamonds", "4D 2H 6H 3D", (HEARTS, DIAMONDS)),
        FindAlike("all_clubs", "4C 3S 5H 2C 6S 5C", CLUBS, model="AC"),
        Sort("four_suits", "5S 7D 3C 4H 2D 6C", (SPADES, HEARTS, DIAMONDS, CLUBS)),
        FindAlike("same_suit", "4H 8D 6C 2D 7H 3S", DIAMONDS, model="5D"),
    ),
    "02-same-rank": (
        Pairs("two_pairs", "2H 4H 4C 2S"),
        FindAlike("another_three", "5H 3S 7C", Rank.THREE, model="3H"),
        FindAlike("all_fives", "5D 4S 5C 7S 2H 5H", Rank.FIVE, model="5S"),
        Sort("six_or_nine", "6D 9C 9D 6C", (Rank.SIX, Rank.NINE), models="6S 9H"),
        Pairs("three_pairs", "7D 8S TD 8H TC 7S"),
    ),
    "03-picture-cards": (
        FindPictures("pictures", "QH 4C KD AH 8S JC"),
        Match("letters", "JH KC QD AS", "QKAJ"),
        Sort("jack_or_king", "KH JS JD KC", (Rank.JACK, Rank.KING), models="JH KS"),
        FindAlike("all_aces", "AD KH 4S AC QS AH", Rank.ACE, model="AS"),
        Pairs("picture_pairs", "JH KH QC KS QD JC"),
    ),
    "04-ask-or-fish": (
        Fishing("first_question", ("3H 6C", "3S 5D 7C"), "2C 4D 5S 7H 2H", pairs=True),
        Fishing("ask_for_your_own", ("2D 5C 7H", "3C 4H 5H 6S"), "2C 4D 3S 7S 6H", pairs=True),
        Fishing("ask_again", ("2S 4H 6D", "4C 5S 6H 7D"), "2C 3D 5H 7H 3S", asks=2, pairs=True),
        Fishing("go_fish", ("3D 7S", "2H 4S 6C"), "5H 4D 2S 7H 3C", pairs=True),
        Fishing("whole_turn", ("2C 5D 7C", "3H 4D 5S"), "7D 6H 2S 4C 3S", asks=2, pairs=True),
    ),
    "05-answering": (
        Answering("give_one", "3C 5H 8D KS", Rank.FIVE),
        Answering("make_the_call", "4S 7H TC JD", Rank.QUEEN),
        Answering("give_two", "3D 8C 8H QS KD", Rank.EIGHT),
        Answering("look_closely", "4H 6C 6D TS KH", Rank.NINE),
        Answering("give_three", "7S JC JD JH KC", Rank.JACK),
    ),
    "06-four-of-a-kind": (
        FindSet("spot_the_set", "7H QC 7S QD 7C 3H QH 7D"),
        Fishing("after_a_hit", ("4C 4H 9D 9H", "4D 4S 6H 9C KD"), "2C 5D 6S JH KC 3S", asks=2),
        Fishing("after_a_miss", ("5C KH KS", "3C 3H 8S KD"), "8D 2C JH 6S 7H TC", asks=2),
        Fishing("empty_hand", ("8C 8D 8H", "3H 8S QC QD"), "2S 5D 5H TC KH 3C 7S 4D 9H"),
        WhoWins(
            "most_sets", ("5C 5D 5H 5S 2C 2D 9H 9S JC", "KC KD KH KS", "3C 3D 3H 3S 8C 8D 8H 8S JD")
        ),
    ),
    "07-listening": (
        Listening("one_clue", ("7H 7S", "2C 7D JS", "3H 4D QC"), "KD 9C 5S 6H 8D TC", "27 27 13"),
        Listening("which_card", ("4C 9H", "2S 6D 6H", "9C TD KS"), "QH 3C 5S 8D JH 7C", "14 26 19"),
        Listening(
            "cards_move", ("5D 8S", "3C 8H JD", "2H 8C KD"), "QS 6C 4H 7D TS 9C", "15 2J 18 12"
        ),
        Listening(
            "two_clues",
            ("3S 6H", "2D TH 5C", "4S 7C 9D", "6D JC QS"),
            "TC 8H KS 8C AD KH 2C",
            "13 2T 34 16",
            asks=2,
        ),
    ),
    "08-higher-card": (
        Ladder("small_ladder", "7S 2H 4C"),
        Ladder("picture_ladder", "QD TC KS 9H JH"),
        Ladder("ace_on_top", "AD 8S KC 2D QH"),
        FindHigher("above_the_jack", "TD QS 3H AC JC KH", than="JD"),
        Ladder("mixed_ladder", "JS AH 3C KD TH"),
    ),
    "09-follow-suit": (
        Legal("follow_clubs", ("4C JC 7D 9H 5S", "", "", "8C"), leader=BEAR),
        Legal("only_one", ("KC 3D QH 8S AS", "", "9D", "JD"), leader=OWL),
        Legal("first_card_counts", ("6C TC 5D 2S 7S KS", "9S", "4S", "QC"), leader=FOX),
        Legal("out_of_suit", ("5C 8H 3S JS", "", "6D", "TD"), leader=OWL),
        PlayOut("three_tricks", ("5C 4D 8S", "KD AC QD", "7D 9C 2D", "9D 3C 6D"), leader=FOX),
    ),
    "10-tricks": (
        Predict("highest_takes", "5C 9C KC 3C", leader=FOX),
        Predict("ace_takes", "JD AD 4D KD", leader=BEAR),
        Predict("off_suit_ace", "6S TS AD 8S", leader=YOU),
        Predict("two_takes", "2D KC AS QC", leader=OWL),
        PlayOut(
            "take_them_all",
            ("4C QC AS", "9C 5S 6S", "JC 8S 9S", "6C TS JS"),
            leader=FOX,
            goal="every_trick",
        ),
    ),
    "11-points": (
        FindPoints("point_cards", "5H KS QS 8D JH QC"),
        Count("count_hearts", "5C 9H KC 3H", ("every_card", "face_value", "no_hearts")),
        Count("count_queens", "4S QH QS AS", ("queen_as_one", "queen_of_hearts", "no_hearts")),
        PlayOut("duck", ("4D KD", "9D 5C", "7H 8C", "6D JC"), leader=FOX, goal="no_points"),
        PlayOut(
            "discard_the_queen", ("3D QS", "KC 5S", "7C 9S", "4C JS"), leader=FOX, goal="no_points"
        ),
        WhoWinsHearts("fewest_points", (24, 52, 9, 19)),
    ),
    "12-point-card-rules": (
        Legal("two_of_clubs", ("2C 9C 5D 3H KS", "", "", "")),
        Legal("clean_first_trick", ("4D JD 5H QS KS", "", "2C", "TC")),
        Legal("too_early", ("AC 6D 4H 9H 3S QS", "2C", "8C", "JC"), played="AC"),
        Legal("now_it_is_open", ("AC 7D 5H QS", "6C", "8H", "TC"), leader=FOX, played="AC"),
        Legal("only_points_left", ("KC 3H TH QS", "4C", "9C", "7C"), leader=FOX, played="KC"),
        PlayOut(
            "whole_opening",
            ("2C AD 4H 3S", "9C 8D 9S 8H", "KC 7D 9H JD", "5C 3D 5S 6S"),
            goal="no_points",
        ),
    ),
    "13-passing": (
        Passing("across", "6C 9D JH KS", 1, received="4C 8D 3S"),
        Passing("to_the_left", "3C AC 4D KH 2S QS", 2, received="7C 9D 5H", highest=True),
        Passing("to_the_right", "5C 2D QD 6H AH KS", 3, received="8C 3H 7S", highest=True),
        Passing("no_passing", "4C TD 8H 5S JS", 4),
        PlayOut("shed_the_ace", ("3C AC 2D", "2C TC 9D", "9C 8H JD", "KC 6C 7D"), goal="no_points"),
    ),
    "14-the-moon": (
        Score("all_twenty_six", leader=FOX, seat=FOX),
        Score("the_others_pay", leader=BEAR, seat=YOU),
        Score("one_short", leader=OWL, seat=OWL, strays="2H"),
        PlayOut(
            "finish_the_moon",
            ("4C AC AH", "5D KC 6D", "9H 8H 7S", "6S 8D JD"),
            leader=YOU,
            points_open=True,
            taken=(23, 0, 0, 0),
            goal="moon",
        ),
        PlayOut(
            "stop_the_moon",
            ("2H 9H", "5H KH", "4C 8C", "6D TD"),
            leader=FOX,
            points_open=True,
            taken=(0, 22, 0, 0),
            goal="stop_the_moon",
        ),
    ),
}

# Their notebooks go on to a whole game, at the anchor "game".
WITH_A_GAME = ("04-ask-or-fish", "06-four-of-a-kind", "13-passing")


def page_after(name: str) -> str:
    pages = [*LESSONS, "hearts"]
    return pages[pages.index(name) + 1]
