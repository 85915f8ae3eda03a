"""After a deal of Hearts: all of it with open hands, and the points of the latest matches."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgames.bots.animals import ANIMALS
from cardgames.rules.game import whole_number
from cardgames.rules.hearts import PASS_SIZE, Dealt, Hearts
from cardgames.rules.saving import unreadable
from cardgames.rules.tricks import SEATS, Trick, taking_card
from cardgames.scenes.hearts import HeartsBoard
from cardgames.scenes.nodes import Marks, button, group, mark, picture, table, text
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import seat_key
from cardgames.scenes.types import Node, Scene
from cardgames.tables.seating import LEVEL_ART

TRICKS = 13
MOST_MATCHES = 8


class Match(NamedTuple):
    """The child's `points` in so many `deals`, against a level or an animal."""

    level: str
    deals: int
    points: int

    @classmethod
    def read(cls, level: str, deals: int, points: int) -> "Match":
        if level not in (*LEVEL_ART, *ANIMALS):
            raise unreadable("bad_field", name="past")
        return cls(level, whole_number("deals", deals, 1), whole_number("points", points, 0))


def open_deal(pen: Pen, game: Hearts, page: int) -> Scene:
    """Shows the last finished deal. Page 0 is the deal and the pass; the others are its tricks."""
    deals = [event for event in game.history if isinstance(event, Dealt)][: len(game.deal_scores)]
    passed = [0 if deal.direction == "none" else PASS_SIZE * len(SEATS) for deal in deals]
    first_card = sum(passed) + (len(deals) - 1) * TRICKS * len(SEATS)
    start = first_card + (page - 1) * len(SEATS) if page else first_card - passed[-1]
    position = game.after(start)
    board = HeartsBoard(pen, position.view(0), position.hands)
    marks: Marks = {"raised": game.moves[start:first_card]}
    sentence = pen.say(f"look.dealt.{position.direction}")
    if page:
        trick = next(it for it in game.history[len(position.history) :] if isinstance(it, Trick))
        best, key = taking_card(trick.cards), "takes_points" if trick.points else "takes"
        lead = pen.say("look.lead", player=pen.player(trick.leader), card=trick.cards[0])
        take = pen.say(
            f"hearts.{key}", player=pen.player(trick.taker), card=best, count=trick.points
        )
        sentence, marks = (
            f"{lead} {take}",
            {"raised": trick.cards, "taker": [seat_key(trick.taker)]},
        )
        board.taken[trick.taker] += trick.points
    board.turn = None
    lines = board.lines()
    mark(lines, {**marks, "lit": marks["raised"]})
    earlier = f"look:{page - 1}" if page else "back"
    onward = (pen.say("next"), f"look:{page + 1}") if page < TRICKS else (pen.say("done"), "back")
    top = [
        button(pen.say("setup.go_back"), "back", "icon", icon="close", key="close"),
        button(pen.say("look.before"), earlier, "icon", icon="back", key="earlier"),
        button(*onward, "primary", icon="next", key="onward"),
    ]
    return pen.scene("look", sentence, lines, top=top)


def points_a_deal(pen: Pen, matches: Sequence[Match]) -> Scene:
    """Shows the matches, the newest first, and their mean."""

    def row(level: str, deals: int, points: int) -> list[str | Node]:
        name = pen.say(f"setup.levels.{level}") if level in LEVEL_ART else pen.animal(level)
        against = picture(LEVEL_ART.get(level, level), size="small", label=name)
        return [group("column", [against]), str(deals), text(_mean(points, deals), "heading")]

    label, head = pen.say("past.label"), [pen.say(f"past.{field}") for field in Match._fields]
    sheet = table(head, [row(*each) for each in reversed(matches)], label)
    mean = _mean(sum(each.points for each in matches), sum(each.deals for each in matches))
    panel = group("panel", [sheet, text(pen.say("past.note"), "note")])
    back = button(pen.say("setup.go_back"), "back", "primary", icon="back")
    return pen.scene("past", pen.say("past.say", mean=mean), [panel], buttons=[back])


def _mean(points: int, deals: int) -> str:
    return f"{points / deals:.1f}".replace(".", ",")
