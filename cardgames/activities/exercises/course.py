"""The lessons, as data. Cards are written as codes: rank, then suit."""

from cardgames.activities.exercises.find import FindAlike
from cardgames.activities.exercises.sort import Sort
from cardgames.activities.exercises.task import Task
from cardgames.cards import Suit

CLUBS, DIAMONDS, HEARTS, SPADES = Suit

LESSONS: dict[str, tuple[Task, ...]] = {
    "01-suits": (
        Sort("hearts_or_spades", "3H 4S 5H", (HEARTS, SPADES)),
        Sort("hearts_or_diamonds", "4D 2H 6H 3D", (HEARTS, DIAMONDS)),
        FindAlike("all_clubs", "4C 3S 5H 2C 6S 5C", CLUBS),
        Sort("four_suits", "5S 7D 3C 4H 2D 6C", (SPADES, HEARTS, DIAMONDS, CLUBS)),
        FindAlike("same_suit", "4H 8D 6C 2D 7H 3S", DIAMONDS, model="5D"),
    ),
}


def page_after(name: str) -> str:
    pages = [*LESSONS, "hearts"]
    return pages[pages.index(name) + 1]
