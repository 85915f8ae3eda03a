"""The Hearts table: passing, tricks and the score sheet."""

from cardgames.bots import hint
from cardgames.cards import Card, Suit
from cardgames.rules.hearts import PASS_SIZE, Chose, Dealt, Hearts, Passed, Played, Scored
from cardgames.rules.tricks import PASS_OFFSETS, SEATS, Trick, taking_card
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children, Node, Scene, button, group, picture, pile, text
from cardgames.tables.sitting import Marks, Remark, Sitting, marked

MOST_DEALS_SHOWN = 4
AREAS = ("south", "west", "north", "east")
# Black and red take turns, so that the suits are easy to tell apart.
HAND_ORDER = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


class HeartsSitting(Sitting[Hearts]):
    def spread_out(self) -> None:
        view = self.game.view(self.viewer)
        self.hands = [list(hand) for hand in self.game.hands]
        self.trick = [((view.leader or 0) + n, card) for n, card in enumerate(view.trick)]
        self.last_trick = view.tricks[-1] if view.tricks else None
        self.sweeping = False  # the last trick is on its way past its taker
        self.taken = list(view.taken)
        self.totals = view.scores
        self.points_open = view.points_open
        self.passing = view.direction if view.is_passing else None
        self.deal_number = view.deal_number
        self.in_turn = self.game.turn
        self.origin = "middle"
        self.chosen: list[Card] = []
        self.shows_scores = self.game.is_over

    def resume(self) -> None:
        if self.game.deal_scores and isinstance(self.game.history[-1], Dealt):
            self.shows_scores = True

    def deal_out(self) -> list[Scene]:
        key = "hearts.dealing" if self.passing else "hearts.no_passing"
        return [self.frame(Remark(self.say(key, number=self.deal_number)), 1400)]

    def _cards_to_pass(self) -> int:
        return PASS_SIZE - len(self.game.view(self.viewer).passed)

    def _neighbour(self, direction: int) -> int:
        """Who gets the viewer's cards (1), or whose cards the viewer gets (-1)."""
        return (self.viewer + direction * PASS_OFFSETS[self.game.direction]) % 4

    def prompt(self) -> str:
        if self.passing:
            receiver = self.player(self._neighbour(1))
            missing = self._cards_to_pass() - len(self.chosen)
            if missing == PASS_SIZE:
                return self.say(f"hearts.pass.{self.passing}", player=receiver)
            return self.say("hearts.pass_more" if missing else "hearts.pass_now", count=missing)
        view = self.game.view(self.viewer)
        if not view.trick:
            return self.say("hearts.lead" if view.tricks else "hearts.lead_first")
        suit = view.trick[0].suit
        can_follow = view.legal_moves[0].suit is suit
        return self.say("hearts.follow" if can_follow else "hearts.discard", suit=suit)

    def take(self, tap: str, subject: str) -> list[Scene]:
        if tap == "next-deal":
            self.spread_out()
            return self.deal_out()
        if tap == "send":
            return self._send()
        card = Card(subject)
        if not self.passing or self.judge:
            return self.play(card)
        if card in self.chosen:
            self.chosen.remove(card)
        elif len(self.chosen) < self._cards_to_pass():
            self.chosen.append(card)
        else:
            marks = {card.code: ["wrong"]}
            self.remark = Remark(self.say("hearts.only_three"), "oops", marks)
        return []

    def _send(self) -> list[Scene]:
        if missing := self._cards_to_pass() - len(self.chosen):
            self.remark = Remark(self.say("hearts.too_few", count=missing), "oops")
            return []
        cards, self.chosen = self.chosen, []
        return self.play(*cards)

    def bot_moves(self, move: Card) -> list[Scene]:
        return self.play(move)

    def advise(self) -> Remark:
        if self.passing and len(self.chosen) == self._cards_to_pass():
            return Remark(self.prompt())
        game = self.game.after(len(self.game.moves))
        for card in self.chosen:
            game.play(card)
        advice = hint(game.view(self.viewer), self.language)
        marks = marked("lit", advice.cards) | {str(advice.move): ["lit", "pointer"]}
        return Remark(advice.reason, "", marks)

    def tell(self) -> list[Scene]:
        frames: list[Scene] = []
        events, self.untold = self.untold, []
        for event in events:
            if isinstance(event, Chose) and event.card:
                self.hands[event.seat].remove(event.card)
            elif isinstance(event, Played):
                frames.append(self._tell_card(event))
            elif isinstance(event, Trick):
                frames += self._tell_trick(event)
            elif isinstance(event, Scored):
                self.shows_scores = True
        if isinstance(events[0], Chose):
            self.in_turn = None
            frames.append(self.frame(Remark(self.say("hearts.all_choose")), 150))
        if isinstance(events[-1], Passed):
            frames.append(self._tell_received())
        self.in_turn = self.game.turn
        return frames

    def _tell_received(self) -> Scene:
        self.spread_out()
        giver, cards = self._neighbour(-1), self.game.view(self.viewer).received
        self.origin, self.in_turn = f"seat-{giver}", None
        sentence = self.say("hearts.all_received")
        if self.seating.you is not None:
            sentence = self.say("hearts.received", cards=cards, player=self.player(giver))
        return self.frame(Remark(sentence, "", marked("raised", cards)), 3000)

    def _tell_card(self, event: Played) -> Scene:
        self.hands[event.seat].remove(event.card)
        self.trick.append((event.seat, event.card))
        self.in_turn = event.seat
        sentence = self.say("hearts.plays", player=self.player(event.seat), card=event.card)
        next_is_person = self.game.turn in self.seating.people
        return self.frame(Remark(sentence), 550 if next_is_person or len(self.trick) == 4 else 950)

    def _tell_trick(self, trick: Trick) -> list[Scene]:
        key = "hearts.takes_points" if trick.points else "hearts.takes"
        best = taking_card(trick.cards)
        sentence = self.say(key, player=self.player(trick.taker), card=best, count=trick.points)
        self.in_turn = trick.taker
        crowned = self.frame(Remark(sentence, "", {best.code: ["taker", "lit"]}), 1700)
        self.trick, self.last_trick, self.sweeping = [], trick, True
        self.taken[trick.taker] += trick.points
        frames = [
            crowned,
            self.frame(Remark(sentence, "", {f"seat-{trick.taker}": ["taker"]}), 650),
        ]
        self.sweeping = False
        if self.game.view(self.viewer).points_open and not self.points_open and any(self.hands):
            self.points_open = True
            frames.append(self.frame(Remark(self.say("hearts.opened")), 1900))
        return frames

    def status(self) -> Node:
        if self.passing:
            return text(self.say("hearts.deal", number=self.deal_number), "chip")
        closed = "hearts_closed" if self.game.rules.queen_leads_freely else "closed"
        return text(self.say(f"hearts.{'open' if self.points_open else closed}"), "chip")

    def felt(self, marks: Marks, live: bool) -> Children:
        me, *others = (self._seat(seat, marks) for seat in self.around())
        centre = self._pass_arrow(live) if self.passing else self._trick(marks)
        legal = self.game.legal_moves if live else self.hands[self.viewer]
        is_new = not self.passing and not self.last_trick
        received = self.game.view(self.viewer).received if is_new else ()
        faces = [
            self.card(
                card,
                marks,
                "raised" if card in self.chosen else "",
                "" if card in legal else "dim",
                tap=live and f"card:{card.code}",
                label=self.say("hearts.barred", card=card)
                if card not in legal
                else card.name(self.language),
                badge=card in received and self.say("hearts.new"),
                origin=self.origin,
            )
            for card in self._sorted_hand(self.viewer)
        ]
        return [
            group("compass", [*others, centre]),
            group("row", [me, None if self.passing else self._last_trick(marks)]),
            self.own_hand(faces),
        ]

    def _sorted_hand(self, seat: int) -> list[Card]:
        return sorted(self.hands[seat], key=lambda card: (HAND_ORDER.index(card.suit), card.index))

    def _area(self, seat: int) -> str:
        return AREAS[(seat - self.viewer) % 4]

    def _swept_to(self) -> int | None:
        taker = self.last_trick.taker if self.sweeping and self.last_trick else None
        return None if taker == self.viewer else taker

    def _seat(self, seat: int, marks: Marks) -> Node:
        badges = [self.say("points", count=self.taken[seat])]
        if any(self.totals):
            badges.append(self.say("hearts.total_is", count=self.totals[seat]))
        own = [*marks.get(f"seat-{seat}", ()), "turn" if seat == self.in_turn else ""]
        if self.passing and seat == self._neighbour(1):
            own.append("lit")
        children = []
        if seat == self._swept_to() and self.last_trick:
            children.append(
                pile("fan", [self.card(c, {}) for c in self.last_trick.cards], size="tiny")
            )
        if seat != self.viewer and (self.shows(seat) or not children):
            children.append(self.held(seat, self._sorted_hand(seat), marks, self.origin))
        return self.seat(seat, badges, own, area=self._area(seat), children=children)

    def _trick(self, marks: Marks) -> Node:
        cards = [
            self.card(
                card,
                marks,
                area=self._area(seat),
                origin=f"seat-{seat % 4}",
                label=self.say("hearts.plays", player=self.player(seat % 4), card=card),
            )
            for seat, card in self.trick
        ]
        return group("trick", cards, area="centre", key="middle", label=self.say("hearts.trick"))

    def _pass_arrow(self, live: bool) -> Node:
        label = self.say(f"hearts.direction.{self.passing}")
        arrow = scenes.node("arrow", direction=self.passing, label=label)
        sent = self.game.view(self.viewer).passed if self.shows(self.viewer) else ()
        below = pile("fan", [self.card(card, {}) for card in sent], size="small")
        if live and not self.judge:
            is_ready = len(self.chosen) == self._cards_to_pass()
            style, pointer = ("primary", ["pointer"]) if is_ready else ("", [])
            below = button(self.say("hearts.send"), "send", style, key="send", marks=pointer)
        return group("column", [arrow, below], area="centre", key="middle")

    def _last_trick(self, marks: Marks) -> Node:
        trick = self.last_trick if self._swept_to() is None else None
        cards = [self.card(card, marks) for card in trick.cards] if trick else []
        caption = self.say("hearts.last_trick")
        if trick:
            caption = self.say("hearts.last_trick_to", player=self.player(trick.taker))
        return pile("fan", cards, size="tiny", slots=1, caption=caption, label=caption)

    def results(self) -> Scene | None:
        if not self.shows_scores:
            return None
        scored = next(event for event in reversed(self.game.history) if isinstance(event, Scored))
        limit = self.game.rules.limit
        news = self.say("hearts.deal_over", number=scored.deal_number, limit=limit)
        moon = None
        if scored.moon is not None:
            news = self.say("hearts.moon", player=self.player(scored.moon))
            moon = picture("moon", size="large", marks=["won"])
        if self.game.is_over:
            at_limit = [self.player(seat) for seat in SEATS if self.game.scores[seat] >= limit]
            reached = self.say("hearts.reached", players=at_limit, limit=limit)
            return self.ending(self._sheet(), f"{news} {reached}" if moon else reached, moon)
        go_on = button(self.say("hearts.next_deal"), "next-deal", "primary", icon="next")
        return {
            "name": "scores",
            "say": news,
            "celebrate": bool(moon),
            "board": [moon, group("panel", self._sheet())],
            "buttons": [go_on, *self.coach_buttons()],
        }

    def _sheet(self) -> list[Node]:
        """A long sheet is folded, so that the totals and the way on stay on a phone's screen."""
        deals = len(self.game.deal_scores)
        if deals <= MOST_DEALS_SHOWN:
            return [self._score_table(0)]
        whole = scenes.details(self.say("hearts.all_deals"), [self._score_table(0)])
        return [self._score_table(deals - 1), whole]

    def _score_table(self, skipped: int) -> Node:
        game = self.game
        head: list[str | Node] = [self.say("hearts.deal_column"), *map(self.heading, SEATS)]
        rows: list[list[str | Node]] = [
            [str(number), *map(str, scores)]
            for number, scores in enumerate(game.deal_scores, game.first_deal_number)
            if number >= game.first_deal_number + skipped
        ]
        before = [
            sum(own) for own in zip(game.first_scores, *game.deal_scores[:skipped], strict=True)
        ]
        if any(before):
            rows.insert(0, [self.say("hearts.before"), *map(str, before)])
        best = min(game.scores)
        totals = [text(str(n), "heading", marks=["lit" * (n == best)]) for n in game.scores]
        return scenes.table(head, [*rows, [self.say("hearts.total"), *totals]], self.say("scores"))
