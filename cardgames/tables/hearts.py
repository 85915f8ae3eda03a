"""Hearts at a table: passing, tricks and the scores."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from cardgames.bots import hint
from cardgames.bots.animals import ANIMAL_SEAT, CHILD_SEAT, HEARTS_DEALS
from cardgames.cards import Card
from cardgames.language import PlainError
from cardgames.rules.hearts import PASS_SIZE, Chose, Dealt, Hearts, Passed, Played, Scored
from cardgames.rules.tricks import ALL_POINTS, PASS_OFFSETS, SEATS
from cardgames.scenes.board import Beat
from cardgames.scenes.hearts import HeartsBoard
from cardgames.scenes.nodes import amend, button, group, mark, node, picture, table, text
from cardgames.scenes.taps import Tap, card_taps, seat_key, seat_taps
from cardgames.scenes.types import Node, Scene
from cardgames.tables.play_screen import PlayScreen, Remark

MOST_DEALS_SHOWN = 4
SEND = "send"


class HeartsScreen(PlayScreen[Hearts, HeartsBoard]):
    def say(self, key: str, /, **values: object) -> str:
        return self.pen.say(f"hearts.{key}", **values)

    def lay_out(self) -> None:
        view = self.game.view(self.viewer)
        self.board = HeartsBoard(self.pen, view, self.privacy.hands(self.game.hands))
        self.board.origin = "middle"
        # That points are open is told when the trick has been taken.
        before_trick = self.game.after(len(self.game.moves) - len(view.trick)).view(self.viewer)
        self.points_open, self.deal_number = before_trick.points_open, view.deal_number
        self.passing = view.direction if view.is_passing else None

    def forget_choice(self) -> None:
        self.chosen: list[Card] = []
        self.shows_scores = bool(self.winners)

    def choice(self) -> dict[str, Any]:
        return {"chosen": self.chosen, "shows_scores": self.shows_scores}

    def restore_choice(self, step: dict[str, Any]) -> None:
        self.chosen = [*map(self.game.check, step["chosen"])]
        self.shows_scores |= bool(step["shows_scores"] and self.game.deal_scores)

    def retell(self) -> list[Scene]:
        return self.deal_out() if isinstance(self.game.history[-1], Dealt) else super().retell()

    def deal_out(self) -> list[Scene]:
        dealing = self.say("dealing" if self.passing else "no_passing", number=self.deal_number)
        return [self.frame(Remark(dealing), pause=1400)]

    def movers(self) -> list[int | None]:
        """Counts three passed cards as one move, so that undo takes back all three."""
        movers: list[int | None] = []
        for last, move in pairwise(self.game.history):
            if isinstance(move, Chose | Played):
                goes_on = isinstance(last, Chose) and last.seat == move.seat
                movers.append(None if goes_on else move.seat)
        return movers

    def _missing(self) -> int:
        """How many more cards the viewer must choose to pass."""
        return PASS_SIZE - len(self.game.view(self.viewer).passed) - len(self.chosen)

    def _neighbour(self, direction: int) -> int:
        """Who gets the viewer's cards (1), or whose cards the viewer gets (-1)."""
        return (self.viewer + direction * PASS_OFFSETS[self.game.direction]) % 4

    def prompt(self) -> Remark:
        view, missing = self.game.view(self.viewer), self._missing()
        if self.passing and missing == PASS_SIZE:
            receiver = self.pen.player(self._neighbour(1))
            return Remark(self.say(f"pass.{self.passing}", player=receiver), is_public=True)
        if self.passing:
            more = self.say("pass_more" if missing else "pass_now", count=missing)
            return Remark(more, is_public=True)
        if self._is_decided():
            return Remark(self.say("all_taken"), is_public=True)
        if not view.trick:
            return Remark(
                self.say("lead" if view.tricks else "lead_first"), is_public=bool(view.tricks)
            )
        suit = view.trick[0].suit
        key = "follow" if view.legal_moves[0].suit is suit else "discard"
        return Remark(self.say(key, suit=suit))

    def move_taps(self) -> list[Tap]:
        return card_taps(self.board.hands[self.viewer])

    def taps(self) -> list[Tap]:
        if not self.passing:
            return self.move_taps()
        # As in the lesson, three cards can also be given to the player who gets them.
        receiver = [] if self._missing() else [self._neighbour(1)]
        return [*self.move_taps(), Tap(SEND), *seat_taps(receiver)]

    def pick(self, tap: Tap) -> Card:
        return self.game.check(tap.card)

    def describe(self, move: Card) -> tuple[str, object]:
        return self.pen.say("you_passed" if self.passing else "you_played", card=move), move

    def on_card(self, tap: Tap) -> list[Scene]:
        card = self.pick(tap)
        if not self.passing:
            return self.play(card)
        if card in self.chosen:
            self.chosen.remove(card)
        elif self._missing():
            self.chosen.append(card)
        else:
            self.remark = Remark(self.say("only_three"), "oops", {"wrong": [card]})
        return []

    def on_send(self, tap: Tap) -> list[Scene]:
        if missing := self._missing():
            self.remark = Remark(self.say("too_few", count=missing), "oops")
            return []
        cards, self.chosen = self.chosen, []
        return self.play(*cards)

    on_seat = on_send

    def _is_decided(self) -> bool:
        """Checks if all points are taken while there are cards left to play."""
        return sum(self.board.taken) == ALL_POINTS and any(self.board.sizes)

    def on_finish(self, tap: Tap) -> None:
        deals = len(self.game.deal_scores)
        while len(self.game.deal_scores) == deals:
            self.game.play(self.game.legal_moves[0])
        self.shows_scores = True

    def on_undo(self, tap: Tap) -> None:
        deals = len(self.game.deal_scores)
        super().on_undo(tap)
        if len(self.game.deal_scores) < deals:
            self.remark = Remark(self.say("back_in", number=self.deal_number), is_public=True)

    def on_next_deal(self, tap: Tap) -> list[Scene]:
        self.forget_choice()
        self.lay_out()
        return self.deal_out()

    def advise(self) -> Remark:
        if self.passing and not self._missing():
            return self.prompt()
        game = self.game.after(len(self.game.moves))
        for card in self.chosen:
            game.play(card)
        try:
            move, reason, cards = hint(game.view(self.viewer), self.language)
        except PlainError as error:  # in a browser, the network's weights may be out of reach
            return Remark(str(error), "oops")
        return Remark(reason, "", {"lit": [*cards, move], "pointer": [move]})

    def tell(self) -> list[Scene]:
        events, self.untold, board = self.untold, [], self.board
        first, is_watched, frames = events[0], not self.seating.people, []
        if isinstance(first, Chose) and is_watched:
            board.turn = first.seat
            chooses = self.say("chooses", player=self.pen.player(first.seat), card=first.card)
            frames.append(self.frame(Remark(chooses, "", {"raised": [first.card]}), pause=950))
        for event in map(self.privacy.seen, events):
            frames += map(self._frame_of, board.follow(event))
        has_taken, self.shows_scores = board.just_taken, Scored in map(type, events)
        board.calm()
        is_open = self.game.view(self.viewer).points_open
        if has_taken and is_open and not self.points_open and not self.shows_scores:
            self.points_open = True
            frames.append(self.frame(Remark(self.say("opened")), pause=1900))
        if isinstance(first, Chose) and not is_watched:
            board.turn = None
            frames.append(self.frame(Remark(self.say("all_choose")), pause=150))
        if isinstance(events[-1], Passed):
            frames.append(self._received())
        self.board.turn = self.game.turn
        return frames

    def _received(self) -> Scene:
        self.lay_out()
        giver, cards = self._neighbour(-1), self.game.view(self.viewer).received
        self.board.origin, self.board.turn = seat_key(giver), None
        sentence = self.say("all_received")
        if self.seating.you is not None:
            sentence = self.say("received", cards=cards, player=self.pen.player(giver))
        return self.frame(Remark(sentence, "", {"raised": cards}), pause=3000)

    def _frame_of(self, beat: Beat) -> Scene:
        player, card = self.pen.player(beat.seat), beat.cards[0]
        if beat.kind == "plays":
            is_short = self.game.turn in self.seating.people or len(self.board.trick) == 4
            plays = Remark(self.board.pen.say("plays", player=player, card=card))
            return self.frame(plays, pause=550 if is_short else 950)
        key = "takes_points" if beat.amount else "takes"
        takes = self.say(key, player=player, card=card, count=beat.amount)
        if beat.kind == "takes":
            return self.frame(Remark(takes, "", {"taker": [card], "lit": [card]}), pause=1700)
        return self.frame(Remark(takes, "", {"taker": [seat_key(beat.seat)]}), pause=650)

    def status(self) -> Node:
        if self.passing:
            return text(self.say("deal", number=self.deal_number), "chip")
        if self._is_decided():
            return button(self.say("finish"), "finish", "primary", key="finish", anytime=True)
        closed = "hearts_closed" if self.game.rules.queen_leads_freely else "closed"
        return text(self.say("open" if self.points_open else closed), "chip")

    def felt(self, taps: Sequence[Tap]) -> list[Node]:
        felt = self.board.table(self._pass_arrow(self.passing, taps) if self.passing else None)
        hand = self.board.hands.get(self.viewer, [])
        barred = [card for card in hand if taps and card not in self.game.legal_moves]
        receiver = [seat_key(self._neighbour(1))] if self.passing else []
        mark(felt, {"raised": self.chosen, "dim": barred, "lit": receiver})
        amend(felt, {card: {"label": self.say("barred", card=card)} for card in barred})
        if not self.passing and not self.board.tricks:
            new = {*self.game.view(self.viewer).received} & {*hand}
            amend(felt, {card: {"badge": self.say("new")} for card in new})
        return felt

    def _pass_arrow(self, direction: str, taps: Sequence[Tap]) -> Node:
        arrow = node("arrow", direction=direction, label=self.say(f"direction.{direction}"))
        sent = self.game.view(self.viewer).passed if self.privacy.shows(self.viewer) else ()
        below = self.pen.pile("fan", sent, size="small")
        if Tap(SEND) in taps and self._missing():
            below = button(self.say(SEND), SEND, key=SEND)
        elif Tap(SEND) in taps:
            below = button(self.say(SEND), SEND, "primary", key=SEND, marks=["pointer"])
        return group("column", [arrow, below])

    def results(self) -> Scene | None:
        if not self.shows_scores:
            return None
        scored = next(event for event in reversed(self.game.history) if isinstance(event, Scored))
        pen, limit = self.pen, self.game.rules.limit
        told, moon = [], None
        if scored.moon is not None:
            told.append(self.say("moon", player=pen.player(scored.moon)))
            moon = picture("moon", size="large", marks=["won"])
        if at_limit := [pen.player(seat) for seat in SEATS if self.game.scores[seat] >= limit]:
            told.append(self.say("reached", players=at_limit, limit=limit))
        if self.seating.animal:
            own, other = (self.game.scores[seat] for seat in self._rivals)
            told.append(self.say("standing", player=pen.player(ANIMAL_SEAT), own=own, other=other))
        if self.winners:
            return self.ending(self._sheet(), " ".join(told), moon)
        if self.seating.animal:
            told.append(self.say("deals_left", count=HEARTS_DEALS - scored.deal_number))
        news = " ".join(told) or self.say("deal_over", number=scored.deal_number, limit=limit)
        go_on = button(self.say("next_deal"), "next-deal", "primary", icon="next")
        board, buttons = [moon, group("panel", self._sheet())], [go_on, *self.coach_buttons()]
        return pen.scene("scores", news, board, buttons=buttons, celebrate=bool(moon))

    @property
    def _rivals(self) -> Sequence[int]:
        return (CHILD_SEAT, ANIMAL_SEAT) if self.seating.animal else SEATS

    def _sheet(self) -> list[Node]:
        """A long sheet is folded, so that the totals and the way on stay on a phone's screen."""
        deals, say = len(self.game.deal_scores), self.pen.say
        past = self.seating.you is not None and button(say("past.label"), "past")
        look = group("row", [button(say("look.open"), "look:0"), past])
        if deals <= MOST_DEALS_SHOWN:
            return [self._score_table(0), look]
        whole = node("details", label=self.say("all_deals"), children=[self._score_table(0)])
        return [self._score_table(deals - 1), whole, look]

    def _score_table(self, skipped: int) -> Node:
        game = self.game
        head: list[str | Node] = [self.say("deal_column"), *map(self.heading, SEATS)]
        numbered = [*enumerate(game.deal_scores, game.first_deal_number)][skipped:]
        rows: list[list[str | Node]] = [[str(n), *map(str, scores)] for n, scores in numbered]
        before = [*map(sum, zip(game.first_scores, *game.deal_scores[:skipped], strict=True))]
        if any(before):
            rows.insert(0, [self.say("before"), *map(str, before)])
        best = min(game.scores[seat] for seat in self._rivals)
        totals = [
            text(str(n), "heading", marks=[n == best and seat in self._rivals and "lit"])
            for seat, n in enumerate(game.scores)
        ]
        return table(head, [*rows, [self.say("total"), *totals]], self.pen.say("scores"))
