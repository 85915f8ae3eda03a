"""What is known about each lesson of the course: its stage, picture and practice tasks."""

from typing import NamedTuple

from cardgames.tasks import dealing as deal
from cardgames.tasks.dealing import Dealer

# The course's stages in order, each with the game that it leads to.
GAME_OF_STAGE = {"cards": "go-fish", "go-fish": "go-fish", "hearts": "hearts"}


class Topic(NamedTuple):
    stage: str
    art: str
    dealers: list[Dealer]


TOPICS = {
    "01-suits": Topic("cards", "suit-H", [deal.sort_suits, deal.find_suit]),
    "02-same-rank": Topic("cards", "7D", [deal.find_rank, deal.six_or_nine, deal.pair_numbers]),
    "03-picture-cards": Topic("cards", "KS", [deal.jack_or_king, deal.match_letters]),
    "04-ask-or-fish": Topic("go-fish", "fish", [deal.ask_openly]),
    "05-answering": Topic("go-fish", "fox", [deal.give_all, deal.make_the_call]),
    "06-four-of-a-kind": Topic(
        "go-fish",
        "AD",
        [deal.after_a_hit, deal.empty_hand, deal.find_set, deal.after_a_miss, deal.most_sets],
    ),
    "07-listening": Topic("go-fish", "owl", [deal.listen]),
    "08-higher-card": Topic("hearts", "AS", [deal.ladder, deal.find_higher]),
    "09-follow-suit": Topic("hearts", "suit-C", [deal.follow_suit, deal.follow_suit, deal.discard]),
    "10-tricks": Topic("hearts", "back", [deal.off_suit_ace, deal.ace_is_high, deal.off_suit_ace]),
    "11-points": Topic(
        "hearts", "QS", [deal.count_points, deal.duck, deal.find_points, deal.fewest_points]
    ),
    "12-point-card-rules": Topic(
        "hearts", "2C", [deal.first_trick, deal.too_early, deal.opened, deal.first_card]
    ),
    "13-passing": Topic("hearts", "bear", [deal.pass_sideways, deal.pass_or_keep]),
    "14-the-moon": Topic("hearts", "moon", [deal.one_short, deal.whole_moon, deal.stop_the_moon]),
}
# Practice has one topic that is no lesson, for a child who has done them all.
BEST_CARD = "best-card"
PRACTICE_TOPICS = TOPICS | {BEST_CARD: Topic("hearts", "crown", [deal.best_card])}


def lessons_for(game: str) -> list[str]:
    """Returns the names of the lessons that lead to a game, in order."""
    return [name for name, topic in TOPICS.items() if GAME_OF_STAGE[topic.stage] == game]
