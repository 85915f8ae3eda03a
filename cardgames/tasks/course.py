"""The lessons, as data. Cards are written as codes: rank, then suit."""

from cardgames.rules.go_fish import Ask
from cardgames.tasks.arranging import Ladder, Match, Pairs, Sort
from cardgames.tasks.counting import Count, Score
from cardgames.tasks.find import FindAlike, FindHigher, FindPictures, FindPoints, FindSet
from cardgames.tasks.fishing import Answering, Fishing
from cardgames.tasks.listening import Listening
from cardgames.tasks.passing import Passing
from cardgames.tasks.task import BEAR, FOX, OWL, YOU, Task
from cardgames.tasks.tricks import Legal, PlayOut, Predict
from cardgames.tasks.verdict import WhoWins, WhoWinsHearts

LESSONS: dict[str, dict[str, Task]] = {
    "01-suits": {
        "hearts_or_spades": Sort("3H 4S 5H", "hearts spades"),
        "hearts_or_diamonds": Sort("4D 2H 6H 3D", "hearts diamonds"),
        "all_clubs": FindAlike("4C 3S 5H 2C 6S 5C", "clubs", model="AC"),
        "four_suits": Sort("5S 7D 3C 4H 2D 6C", "spades hearts diamonds clubs"),
        "same_suit": FindAlike("4H 8D 6C 2D 7H 3S", "diamonds", model="5D"),
    },
    "02-same-rank": {
        "two_pairs": Pairs("2H 4H 4C 2S"),
        "another_three": FindAlike("5H 3S 7C", "3", model="3H"),
        "all_fives": FindAlike("5D 4S 5C 7S 2H 5H", "5", model="5S"),
        "six_or_nine": Sort("6D 9C 9D 6C", "6 9", models="6S 9H"),
        "three_pairs": Pairs("7D 8S TD 8H TC 7S"),
    },
    "03-picture-cards": {
        "pictures": FindPictures("QH 4C KD AH 8S JC"),
        "letters": Match("JH KC QD AS", order="Q K A J"),
        "jack_or_king": Sort("KH JS JD KC", "J K", models="JH KS"),
        "all_aces": FindAlike("AD KH 4S AC QS AH", "A", model="AS"),
        "picture_pairs": Pairs("JH KH QC KS QD JC"),
    },
    "04-ask-or-fish": {
        "first_question": Fishing("3H 6C", fox="3S 5D 7C", sea="2C 4D 5S 7H 2H", pairs=True),
        "ask_for_your_own": Fishing(
            "2D 5C 7H", fox="3C 4H 5H 6S", sea="2C 4D 3S 7S 6H", pairs=True
        ),
        "ask_again": Fishing(
            "2S 4H 6D", fox="4C 5S 6H 7D", sea="2C 3D 5H 7H 3S", asks=2, pairs=True
        ),
        "go_fish": Fishing("3D 7S", fox="2H 4S 6C", sea="5H 4D 2S 7H 3C", pairs=True),
        "whole_turn": Fishing("2C 5D 7C", fox="3H 4D 5S", sea="7D 6H 2S 4C 3S", asks=2, pairs=True),
    },
    "05-answering": {
        "give_one": Answering("3C 5H 8D KS", "5"),
        "make_the_call": Answering("4S 7H TC JD", "Q"),
        "give_two": Answering("3D 8C 8H QS KD", "8"),
        "look_closely": Answering("4H 6C 6D TS KH", "9"),
        "give_three": Answering("7S JC JD JH KC", "J"),
    },
    "06-four-of-a-kind": {
        "spot_the_set": FindSet("7H QC 7S QD 7C 3H QH 7D"),
        "after_a_hit": Fishing(
            "4C 4H 9D 9H", fox="4D 4S 6H 9C KD", sea="2C 5D 6S JH KC 3S", asks=2
        ),
        "after_a_miss": Fishing("5C KH KS", fox="3C 3H 8S KD", sea="8D 2C JH 6S 7H TC", asks=2),
        "empty_hand": Fishing("8C 8D 8H", fox="3H 8S QC QD", sea="2S 5D 5H TC KH 3C 7S 4D 9H"),
        "most_sets": WhoWins(
            ["5C 5D 5H 5S 2C 2D 9H 9S JC", "KC KD KH KS", "3C 3D 3H 3S 8C 8D 8H 8S JD"]
        ),
    },
    "07-listening": {
        "one_clue": Listening(
            ["7H 7S KD", "2C 7D JS", "3H 4D QC"],
            heard=[Ask(OWL, "7"), Ask(FOX, "3")],
            sea="9C 5S 6H 8D TC",
        ),
        "which_card": Listening(
            ["4C 9H QH", "2S 6D 6H", "9C TD KS"],
            heard=[Ask(OWL, "6"), Ask(FOX, "9")],
            sea="3C 5S 8D JH 7C",
        ),
        "cards_move": Listening(
            ["5D 8S QS", "3C 8H JD", "2H 8C KD"],
            heard=[Ask(OWL, "J"), Ask(FOX, "8"), Ask(FOX, "2")],
            sea="6C 4H 7D TS 9C",
        ),
        "two_clues": Listening(
            ["3S 6H TC", "2D TH 5C", "4S 7C 9D", "6D JC QS"],
            heard=[Ask(OWL, "T"), Ask(BEAR, "4"), Ask(FOX, "6")],
            sea="8H KS 8C AD KH 2C",
            asks=2,
        ),
    },
    "08-higher-card": {
        "small_ladder": Ladder("7S 2H 4C"),
        "picture_ladder": Ladder("QD TC KS 9H JH"),
        "ace_on_top": Ladder("AD 8S KC 2D QH"),
        "above_the_jack": FindHigher("TD QS 3H AC JC KH", than="JD"),
        "mixed_ladder": Ladder("JS AH 3C KD TH"),
    },
    "09-follow-suit": {
        "follow_clubs": Legal("4C JC 7D 9H 5S", trick="8C"),
        "only_one": Legal("KC 3D QH 8S AS", trick="9D JD"),
        "first_card_counts": Legal("6C TC 5D 2S 7S KS", trick="9S 4S QC"),
        "out_of_suit": Legal("5C 8H 3S JS", trick="6D TD"),
        "three_tricks": PlayOut(["5C 4D 8S", "KD AC QD", "7D 9C 2D", "9D 3C 6D"], leader=FOX),
    },
    "10-tricks": {
        "highest_takes": Predict("5C 9C KC 3C"),
        "ace_takes": Predict("JD AD 4D KD", leader=BEAR),
        "off_suit_ace": Predict("6S TS AD 8S", leader=YOU),
        "two_takes": Predict("2D KC AS QC", leader=OWL),
        "take_them_all": PlayOut(
            ["4C QC AS", "9C 5S 6S", "JC 8S 9S", "6C TS JS"], leader=FOX, goal="every_trick"
        ),
    },
    "11-points": {
        "point_cards": FindPoints("5H KS QS 8D JH QC"),
        "count_hearts": Count("5C 9H KC 3H"),
        "count_queens": Count("4S QH QS AS"),
        "duck": PlayOut(["4D KD", "9D 5C", "7H 8C", "6D JC"], leader=FOX, goal="no_points"),
        "discard_the_queen": PlayOut(
            ["3D QS", "KC 5S", "7C 9S", "4C JS"], leader=FOX, goal="no_points"
        ),
        "fewest_points": WhoWinsHearts([24, 52, 9, 19]),
    },
    "12-point-card-rules": {
        "two_of_clubs": Legal("2C 9C 5D 3H KS"),
        "clean_first_trick": Legal("4D JD 5H QS KS", trick="2C TC"),
        "too_early": Legal("6D 4H 9H 3S QS", after="2C 8C JC AC"),
        "now_it_is_open": Legal("7D 5H QS", after="6C 8H TC AC"),
        "only_points_left": Legal("3H TH QS", after="4C 9C 7C KC"),
        "whole_opening": PlayOut(
            ["2C AD 4H 3S", "9C 8D 9S 8H", "KC 7D 9H JD", "5C 3D 5S 6S"], goal="no_points"
        ),
    },
    "13-passing": {
        "across": Passing("6C 9D JH KS", deal=1, received="4C 8D 3S"),
        "to_the_left": Passing("3C AC 4D KH 2S QS", deal=2, received="7C 9D 5H", highest=True),
        "to_the_right": Passing("5C 2D QD 6H AH KS", deal=3, received="8C 3H 7S", highest=True),
        "no_passing": Passing("4C TD 8H 5S JS", deal=4),
        "shed_the_ace": PlayOut(["3C AC 2D", "2C TC 9D", "9C 8H JD", "KC 6C 7D"], goal="no_points"),
    },
    "14-the-moon": {
        "all_twenty_six": Score(FOX),
        "the_others_pay": Score(BEAR, for_you=True),
        "one_short": Score(OWL, yours="2H"),
        "finish_the_moon": PlayOut(
            ["4C AC AH", "5D KC 6D", "9H 8H 7S", "6S 8D JD"],
            leader=YOU,
            goal="moon",
            points_open=True,
            taken=[23, 0, 0, 0],
        ),
        "stop_the_moon": PlayOut(
            ["2H 9H", "5H KH", "4C 8C", "6D TD"],
            leader=FOX,
            goal="stop_the_moon",
            points_open=True,
            taken=[0, 22, 0, 0],
        ),
    },
}

# Their notebooks go on to a whole game, at the anchor "game".
WITH_A_GAME = ("04-ask-or-fish", "06-four-of-a-kind", "13-passing")


def page_after(name: str) -> str:
    pages = [*LESSONS, "hearts"]
    return pages[pages.index(name) + 1]
