"""The Go Fish table: asking, answering and fishing."""

from cardgames.bots import hint
from cardgames.cards import Card, Cards, Rank, Suit
from cardgames.language import entry
from cardgames.rules.go_fish import Ask, Asked, Drew, GoFish, LaidDown
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children, Node, Scene, button, group, pile, text
from cardgames.tables.sitting import Marks, Remark, Sitting, marked

MOST_SEA_BACKS = 12


class GoFishSitting(Sitting[GoFish]):
    def spread_out(self) -> None:
        self.hands = [list(hand) for hand in self.game.hands]
        self.sets = [list(sets) for sets in self.game.sets]
        self.sea_size = len(self.game.sea)
        self.in_turn = self.game.turn
        self.origin = "sea"  # where the newest cards came from
        self.shown: list[Card] = []  # face up in the middle
        self.wish: Ask | None = None
        self.bubbles: dict[int, str] = {}
        self.question: Ask | None = None  # a bot's, which a person is answering
        self._forget_choice()

    def _forget_choice(self) -> None:
        self.rank: Rank | None = None
        self.wanted: Rank | Card | None = None
        self.target: int | None = None

    def deal_out(self) -> list[Scene]:
        laid = [event for event in self.game.history if isinstance(event, LaidDown)]
        for event in laid:
            self.sets[event.seat].remove(event.cards)
            self.hands[event.seat] += event.cards
        self.untold += laid
        return [self.frame(Remark(self.say("fish.dealing")), 1300), *self.tell()]

    @property
    def actor(self) -> int | None:
        if self.question:
            return self.question.player
        return self.in_turn if self.untold else self.game.turn

    def prompt(self) -> str:
        if self.question:
            return f"{self._asking(self.question)} {self.say('fish.answer', call=self._call())}"
        if self.untold:
            return self.say("fish.draw_now")
        if self.wanted:
            return self.say(f"fish.choose_player.{_kind(self.wanted)}", wanted=self.wanted)
        if self.rank:
            return self.say("fish.choose_exact")
        if self.target is not None:
            return self.say("fish.choose_card_for", player=self.player(self.target))
        asks = [event for event in self.game.history if isinstance(event, Asked)]
        again = asks and asks[-1].seat == self.viewer
        return self.say("fish.ask_again" if again else "fish.choose_card")

    def take(self, tap: str, subject: str) -> list[Scene]:
        if self.question:
            return self._answer(self.question, Card(subject) if tap == "card" else None)
        if tap == "sea":
            return self.tell(fished=True)
        if tap == "card":
            self.rank = Card(subject).rank
            self.wanted = None if self.game.rules.exact_card else self.rank
        elif tap == "wish":
            self.wanted = Card(subject)
        else:
            self.target = int(subject)
        if self.wanted is None or self.target is None:
            return []
        ask, self.target = Ask(self.target, self.wanted), None
        self.game.check(ask)
        self._forget_choice()
        return self.play(ask)

    def bot_moves(self, move: Ask) -> list[Scene]:
        # Behind a curtain, handing the tablet over for each answer would spoil the game.
        if move.player not in self.seating.people or self.seating.has_curtain:
            return self.play(move)
        self.question = self.wish = move
        self.in_turn = self.game.turn
        self.bubbles = {self.in_turn or 0: self._question(move)}
        return []

    def _answer(self, ask: Ask, card: Card | None) -> list[Scene]:
        """Hand over `card`, or make the call if it is None."""
        hand = self.hands[ask.player]
        owed = ask.matches(hand)
        if card and card in owed:
            hand.remove(card)
            self.shown.append(card)
            if len(owed) > 1:
                more = self.say("fish.give_all", wanted=ask.wanted)
                self.remark = Remark(more, "", marked("lit", owed) | {card.code: []})
                return []
        elif card or owed:
            advice = self.advise()
            slip = self.say("fish.not_that", card=card) if card else self.say("fish.look_again")
            marks = {**advice.marks, card.code if card else "call": ["wrong"]}
            self.remark = Remark(f"{slip} {advice.sentence}", "oops", marks)
            return []
        return self.play(ask)

    def advise(self) -> Remark:
        if self.question:
            wanted = self.question.wanted
            if owed := self.question.matches(self.hands[self.viewer]):
                marks = marked("lit", owed) | {owed[0].code: ["lit", "pointer"]}
                return Remark(self.say("fish.you_have", cards=owed, count=len(owed)), "", marks)
            sentence = self.say(f"fish.you_lack.{_kind(wanted)}", wanted=wanted, call=self._call())
            return Remark(sentence, "", {"call": ["pointer"]})
        if self.untold:
            return Remark(self.prompt())
        advice = hint(self.game.view(self.viewer), self.language)
        assert isinstance(advice.move, Ask)
        self.rank, self.wanted, self.target = advice.move.rank, advice.move.wanted, None
        pointer = {f"seat-{advice.move.player}": ["pointer"]}
        return Remark(advice.reason, "", marked("lit", advice.cards) | pointer)

    def tell(self, *, fished: bool = False) -> list[Scene]:
        frames: list[Scene] = []
        while self.untold:
            event = self.untold[0]
            if isinstance(event, Asked):
                frames += self._tell_ask(event)
            elif isinstance(event, LaidDown):
                frames.append(self._tell_set(event))
            elif isinstance(event, Drew):
                if event.seat in self.seating.people and not (event.refill or fished):
                    return frames
                frames.append(self._tell_draw(event))
            del self.untold[0]
        self.in_turn, self.bubbles, self.wish = self.game.turn, {}, None
        return frames

    def _tell_ask(self, event: Asked) -> list[Scene]:
        ask, frames = event.ask, []
        self.in_turn, self.wish = event.seat, ask
        if not self.question:
            self.bubbles = {event.seat: self._question(ask)}
            frames.append(self.frame(Remark(self._asking(ask)), 1700))
        self.question = None
        asker, target = self.player(event.seat), self.player(ask.player)
        if not event.cards:
            self.bubbles = {ask.player: self._call()}
            sentence = self.say("fish.says", player=target, call=self._call())
            return [*frames, self.frame(Remark(sentence), 1200)]
        self.bubbles = {ask.player: self.say("fish.yes")}
        sentence = self.say("fish.gives", player=target, asker=asker, cards=event.cards)
        frames.append(self._show(ask.player, event.cards, sentence, event.seat))
        self.hands[event.seat] += event.cards
        return frames

    def _tell_draw(self, event: Drew) -> Scene:
        player = self.player(event.seat)
        self.bubbles, self.wish, self.origin, self.in_turn = {}, None, "sea", event.seat
        self.sea_size -= event.count
        if event.lucky:
            sentence = self.say("fish.lucky", player=player, card=event.cards[0])
            frame = self._show(None, event.cards, sentence, event.seat)
            self.hands[event.seat] += event.cards
            return frame
        self.hands[event.seat] += event.cards
        if event.refill:
            sentence = self.say("fish.refills", player=player, count=event.count)
        elif self.is_private(event.seat):
            sentence = self.say("fish.draws_card", player=player, card=event.cards[0])
        else:
            sentence = self.say("fish.draws", player=player)
        pause = 1700 if event.refill or self.shows(event.seat) else 1000
        return self.frame(Remark(sentence, "", marked("lit", event.cards)), pause)

    def _tell_set(self, event: LaidDown) -> Scene:
        self.bubbles, self.wish = {}, None
        key = "fish.pair" if self.game.rules.pairs else "fish.four"
        sentence = self.say(key, player=self.player(event.seat), rank=event.cards[0].rank)
        frame = self._show(event.seat, event.cards, sentence, event.seat)
        self.sets[event.seat].append(event.cards)
        return frame

    def _show(self, holder: int | None, cards: Cards, sentence: str, gainer: int) -> Scene:
        """A frame with the cards in the middle, on their way from a hand or the sea."""
        if holder is not None:
            self.hands[holder] = [card for card in self.hands[holder] if card not in cards]
            self.origin = f"seat-{holder}"
        self.shown = list(cards)
        frame = self.frame(Remark(sentence, "good" if gainer in self.seating.people else ""), 1600)
        self.shown, self.origin = [], cards[0].code
        return frame

    def _question(self, ask: Ask) -> str:
        return self.say(f"fish.question.{_kind(ask.wanted)}", wanted=ask.wanted)

    def _asking(self, ask: Ask) -> str:
        asker, target = self.player(self.in_turn or 0), self.player(ask.player)
        return self.say("fish.asks", asker=asker, player=target, question=self._question(ask))

    def _call(self) -> str:
        return self.say("fish.call" if self.sea_size else "fish.no")

    def felt(self, marks: Marks, live: bool) -> Children:
        fishing = live and bool(self.untold)
        asking = live and not (self.question or fishing)
        # Until a person has asked once, a pointer shows a child who cannot read what to tap.
        is_first = asking and not (marks or self.judge) and len(self.game.moves) <= self.viewer
        hand = sorted(self.hands[self.viewer])
        if is_first and self.wanted:
            target = self.game.legal_moves[0].player
            marks = {f"seat-{target}": ["pointer"]}
        elif is_first and not self.rank:
            marks = {hand[0].code: ["pointer"]}
        me, *others = (self._seat(seat, marks, asking) for seat in self.around())
        faces = [
            self.card(
                card,
                marks,
                "raised" if card.rank is self.rank else "",
                tap=live and not fishing and f"card:{card.code}",
                origin=self.origin,
            )
            for card in hand
        ]
        call = button(self._call(), "call", "primary", key="call", marks=marks.get("call", ()))
        return [
            group("seats", others),
            group("middle", [self._sea(fishing), self._middle(marks, asking)]),
            group("row", [me, call if live and self.question else None]),
            self.own_hand(faces),
        ]

    def _seat(self, seat: int, marks: Marks, asking: bool) -> Node:
        sets = self.sets[seat]
        label = self.say("fish.has_laid", ranks=[cards[0].rank for cards in sets])
        tops = [self.card(cards[-1], {}, "set", label=None) for cards in sets]
        caption = self.seating.open_hands and self.say("fish.laid")
        laid = pile("fan", tops, size="tiny", caption=caption, label=label) if sets else None
        own = [*marks.get(f"seat-{seat}", ()), "turn" if seat == self.in_turn else ""]
        badges = [self.say("points", count=len(sets))]
        bubble = self.bubbles.get(seat)
        if seat == self.viewer:
            return self.seat(seat, badges, own, area="south", children=[laid], bubble=bubble)
        can_be_asked = asking and self.wanted and Ask(seat, self.wanted) in self.game.legal_moves
        own.append("lit" if seat == self.target or can_be_asked else "")
        children = [self.held(seat, sorted(self.hands[seat]), marks, self.origin), laid]
        return self.seat(
            seat, badges, own, children=children, tap=asking and f"seat:{seat}", bubble=bubble
        )

    def _sea(self, fishing: bool) -> Node:
        backs = [scenes.back(f"sea-{n}") for n in range(min(self.sea_size, MOST_SEA_BACKS))]
        caption = self.say("fish.sea", count=self.sea_size)
        marks = ["lit", "pointer"] if fishing else []
        tap = fishing and "sea"
        return pile("heap", backs, size="small", key="sea", caption=caption, marks=marks, tap=tap)

    def _middle(self, marks: Marks, asking: bool) -> Node:
        if self.shown:
            return pile("fan", [self.card(card, marks, origin=self.origin) for card in self.shown])
        if asking and self.rank and self.game.rules.exact_card:
            legal = {ask.wanted for ask in self.game.legal_moves}
            cards = [card for suit in Suit if (card := Card.of(self.rank, suit)) in legal]
            wishes = [
                self._wished(card, "raised" if card is self.wanted else "", tap=f"wish:{card.code}")
                for card in cards
            ]
            return pile("row", wishes, size="small", label=self.say("fish.choose_exact"))
        wanted = self.wish.wanted if self.wish else self.wanted
        if isinstance(wanted, Card):
            return self._wished(wanted, badge="?")
        if wanted is None:
            return pile("row", [], slots=1)
        letters = entry("cards.corner", self.seating.corners or self.language) | {"T": "10"}
        label = self.say("fish.question.rank", wanted=wanted)
        return text(f"{letters.get(wanted.code, wanted.code)}?", "card", label=label)

    def _wished(self, card: Card, mark: str = "", **parts: str) -> Node:
        return self.card(card, {}, mark, key=f"wish-{card.code}", **parts)

    def results(self) -> Scene | None:
        if self.actor is not None:
            return None
        seats = range(self.game.players)
        row = [
            text(str(self.game.scores[seat]), "big", marks=["lit" * (seat in self.game.winners)])
            for seat in seats
        ]
        table = scenes.table([self.heading(seat) for seat in seats], [row], self.say("scores"))
        why = "fish.all_played" if self.game.rules.play_to_end else "fish.sea_is_empty"
        return self.ending([table], self.say(why))


def _kind(wanted: Rank | Card) -> str:
    return "card" if isinstance(wanted, Card) else "rank"
